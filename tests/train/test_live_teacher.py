"""A teacher inside the training step, remixed sentences, and batches made in lanes."""

from random import Random

import numpy as np
import pytest

from unfalter.model.labels import REPARANDUM
from unfalter.text.words import Token
from unfalter_corpora.generation.remix import Remixer
from unfalter_train.data.batches import Batches
from unfalter_train.data.examples import Deck
from unfalter_train.data.inputs import gather
from unfalter_train.data.lanes import Lanes
from unfalter_train.loop.run_folder import RunFolder
from unfalter_train.loop.trainer import Trainer
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.recipes import recipe_file
from unfalter_train.teaching.live_teacher import LiveTeacher
from unfalter_train.teaching.teacher_windows import overlapping


def tokens(text):
    return tuple(Token(key) for key in text.split())


@pytest.fixture(scope="module")
def recipe(tiny_recipe, tiny_run):
    """No target comes from the corpus, so all that a student learns is the teacher's."""
    settings = [f"teacher.checkpoint={tiny_run}", "teacher.live=true", "teacher.hints=1"]
    settings += ["teacher.hint_layer=1", "data.swda.teacher=1", "data.swda.remixed=0.3"]
    settings += ["train.lanes=2", "train.epochs=25", "train.evaluations=1"]
    return recipe_file.load(str(tiny_recipe), settings)


@pytest.fixture(scope="module")
def inputs(recipe, toy_corpus):
    return gather(recipe, toy_corpus)


def batches(recipe, inputs):
    return Batches(recipe, inputs.vocabulary, inputs.decks, inputs.usage, inputs.live_teacher)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_student_learns_from_its_teacher_alone(recipe, inputs, tmp_path):
    assert not batches(recipe, inputs).next(0)["targets"].any()
    folder = RunFolder(tmp_path)
    folder.open(recipe, overwrite=False)
    *_, last = Trainer(recipe, inputs, folder).run()
    assert last.dev["final_f1"] > 0.85
    assert Checkpoint.load(tmp_path).weights.keys() == inputs.live_teacher.weights.keys()


def test_the_teacher_fills_the_share_that_is_left_open(recipe, inputs):
    half = recipe_file.changed(
        recipe, ["data.swda.teacher=0.5", "data.swda.remixed=0", "teacher.hints=0"]
    )
    batch = batches(half, inputs).next(0)
    targets = np.asarray(LiveTeacher(inputs.live_teacher, half)(batch, np.zeros(1))[0])
    used = batch["full"] > 0
    gold, taught = batch["targets"][used], (targets - batch["targets"])[used]
    assert np.median(taught.sum(axis=-1)) == pytest.approx(0.5)
    repeated = gold[:, REPARANDUM] > 0
    assert taught[repeated, REPARANDUM].mean() > 10 * taught[~repeated, REPARANDUM].mean()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_lanes_resume_with_the_same_batches(recipe, inputs):
    short = recipe_file.changed(recipe, ["train.epochs=0.5"])
    source = batches(short, inputs)
    lanes, resumed = Lanes(source, 2), Lanes(source, 2)
    for step in range(3):
        lanes.next(step)
    resumed.state = list(lanes.state)
    assert source.steps > 5
    for step in range(3, source.steps):
        np.testing.assert_equal(resumed.next(step), lanes.next(step))


def test_lanes_share_a_corpus_without_overlap(recipe, inputs):
    examples = inputs.decks["swda"].examples
    deck, drawn = Deck(examples, recipe.examples, (1, 0)), []
    for lane in range(3):
        deck.dealt = (0, lane)
        while deck.dealt[0] == 0:
            drawn += deck.draw(3)
    assert sorted(map(id, drawn)) == sorted(map(id, examples))


@pytest.mark.parametrize("length", [1, 8, 9, 12, 13, 30])
def test_a_teacher_sees_each_word_with_a_margin(length):
    source = {}
    for window, first in overlapping([tokens("x " * 3), tokens("x " * length)], 8, 2):
        source |= dict.fromkeys(range(first, window.stop), window)
    assert sorted(source) == list(range(3 + length))
    for word in range(3, 3 + length):
        assert 3 <= source[word].start <= max(3, word - 2)
        assert source[word].stop >= min(3 + length, word + 3)


def test_a_remix_is_new_but_made_of_the_corpus():
    sentences = [tokens("we saw the red car today"), tokens("they sold the blue car twice")]
    remixer, random = Remixer(sentences), Random(0)
    made = {remixer.remix(sentences[0], random) for _ in range(200)}
    assert {tokens("we saw the blue car today"), tokens("we saw the red car twice")} <= made
    assert {token for each in made for token in each} <= {*sentences[0], *sentences[1]}
