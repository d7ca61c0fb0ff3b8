"""What the `switchboard` recipe adds: a teacher that reads neighbours, and what is kept of it."""

from dataclasses import replace

import numpy as np
import pytest

from support import MODELS
from unfalter import UnfalterError
from unfalter.model.labels import FLUENT, REPARANDUM
from unfalter.text.words import tokenize
from unfalter_corpora.utterance import from_labels
from unfalter_train.data.batches import Batches
from unfalter_train.data.examples import Deck, Example, join, vary
from unfalter_train.data.inputs import gather
from unfalter_train.data.passages import passages, with_neighbours
from unfalter_train.loop.run_folder import RunFolder
from unfalter_train.loop.trainer import Trainer
from unfalter_train.loop.training_step import TrainingStep
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.model.hub import Pretrained
from unfalter_train.model.networks import build_network
from unfalter_train.recipes import recipe_file
from unfalter_train.recipes.schema import Examples
from unfalter_train.teaching.kept_labels import Labeller
from unfalter_train.teaching.live_teacher import LiveTeacher


def said(text, speaker=""):
    tokens = list(map(tokenize, text.split()))
    return from_labels(tokens, [FLUENT] * len(tokens), speaker)


def example(text, speaker=""):
    return Example.of(said(text, speaker))


def written(tokens):
    return " ".join(token.written() for token in tokens)


def test_neighbours_share_a_text_unless_the_speaker_changes_or_it_is_full():
    turns = [("we left", "a"), ("it was late", "a"), ("so", "a"), ("did you", "b")]
    texts = with_neighbours([example(*turn) for turn in turns], 5)
    assert list(map(written, texts)) == ["we left. it was late.", "so.", "did you."]


def test_a_long_run_is_parted_at_a_full_stop_if_it_has_one():
    tokens = said("we left. it was late and dark and cold").tokens
    parts = [written(tokens[part]) for part in passages(tokens, 4)]
    assert parts == ["we left.", "it was late and", "dark and cold"]


def test_a_hint_stays_with_its_word():
    hints = np.arange(1, 4, dtype=np.float16)[:, None].repeat(64, axis=1)
    run = join([example("so"), replace(example("the pr- price"), hints=hints)])
    whole = vary(run, Examples(keep_partial_words=0), np.random.default_rng(0))
    assert whole.hints[:, 0].tolist() == [0, 1, 3]


@pytest.fixture(scope="module")
def teacher_run(toy_corpus, tmp_path_factory):
    settings = ["model.layers=1", "train.frozen_layers=0", "train.batch_words=180"]
    settings += ["train.words=9000", "train.learning_rate=5e-4"]
    recipe = recipe_file.load("switchboard-teacher", settings)
    try:
        Pretrained.fetch(recipe.start.encoder, "roberta")
    except UnfalterError as error:
        pytest.skip(str(error))
    folder = RunFolder(tmp_path_factory.mktemp("teacher"))
    folder.open(recipe, overwrite=False)
    list(Trainer(recipe, gather(recipe, toy_corpus), folder).run())
    return folder.path


@pytest.fixture(scope="module")
def recipe(teacher_run, tiny_recipe):
    settings = [f"teacher.checkpoint={teacher_run}", f"teacher.labels={teacher_run / 'labels'}"]
    settings += ["teacher.int8=true", "teacher.hints=1", "teacher.hint_layer=1"]
    settings += ["data.swda.teacher=1", "data.remixed.teacher=1", "data.remixed.remixed_words=600"]
    return recipe_file.load(str(tiny_recipe), settings)


@pytest.fixture(scope="module")
def inputs(recipe, toy_corpus, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    (data / "swda").symlink_to(toy_corpus)
    return gather(recipe, data)


def test_labels_in_int8_are_those_of_the_teacher(teacher_run, inputs, tmp_path):
    examples = inputs.decks["swda"].examples
    exact = Labeller(Checkpoint.load(teacher_run), tmp_path).blend("swda", examples, 1.0)
    wanted, found = (np.concatenate([e.targets for e in each]) for each in (exact, examples))
    assert wanted[:, REPARANDUM].std() > 0.05
    assert 0 < np.abs(found - wanted).max() < 0.1


def test_the_teacher_reads_a_neighbour_of_the_same_speaker_alone(teacher_run, tmp_path):
    teacher = Labeller(Checkpoint.load(teacher_run), tmp_path)

    def first(*others):
        return teacher.blend("text", [example("so this is", "a"), *others], 1.0)[0].targets

    assert first(example("this is it", "b")) == pytest.approx(first(), abs=1e-3)
    assert first(example("this is it", "a")) != pytest.approx(first(), abs=1e-3)


def test_a_live_roberta_gives_each_word_the_label_that_it_would_keep(
    teacher_run, tiny_recipe, inputs, tmp_path
):
    settings = [f"teacher.checkpoint={teacher_run}", "teacher.live=true", "data.swda.teacher=1"]
    settings += ["examples.run_together=0", "examples.keep_flags=0"]
    recipe, teacher = recipe_file.load(str(tiny_recipe), settings), Checkpoint.load(teacher_run)
    one = max(inputs.decks["swda"].examples, key=lambda each: each.targets[:, REPARANDUM].max())
    decks = {"swda": Deck([one], recipe.examples, (1, 0))}
    batch = Batches(recipe, inputs.vocabulary, decks, inputs.usage, teacher).next(0)
    whole = (batch["full"] > 0) & (batch["ended"] > 0)
    found = np.asarray(LiveTeacher(teacher, recipe)(batch, np.zeros(1))[0])[whole]
    kept = Labeller(teacher, tmp_path).blend("text", [one], 1.0)[0].targets
    assert kept[:, REPARANDUM].std() > 0.02
    places = batch["words"][whole] % len(one.tokens)
    assert found == pytest.approx(kept[places], abs=0.01)


def test_a_live_roberta_says_that_it_cannot_run_in_int8(teacher_run, tiny_recipe, toy_corpus):
    settings = [f"teacher.checkpoint={teacher_run}", "teacher.live=true", "teacher.int8=true"]
    with pytest.raises(UnfalterError, match=r"teacher\.int8=false"):
        gather(recipe_file.load(str(tiny_recipe), settings), toy_corpus)


def test_remixed_runs_are_new_and_are_joined_to_no_other(inputs):
    made, given = (inputs.decks[name] for name in ("remixed", "swda"))
    assert made.words == pytest.approx(600, abs=100)
    spellings = {tuple(token.key for token in each.tokens) for each in given.examples}
    new = [tuple(t.key for t in each.tokens) not in spellings for each in made.examples]
    assert np.mean(new) > 0.5
    assert {len(made.draw()) for _ in made.examples} == {1}


def test_a_student_learns_kept_hints_until_they_fade(recipe, inputs):
    batch = Batches(recipe, inputs.vocabulary, inputs.decks, inputs.usage).next(0)
    assert batch["hints"][batch["full"] > 0].var() == pytest.approx(1, abs=0.3)
    training = TrainingStep(build_network(recipe), recipe, 40)

    def hint_term():
        return float(training(batch) - training(batch | {"progress": np.ones(1, np.float32)}))

    before = hint_term()
    for _ in range(40):
        training.take(batch)
    assert 0 < hint_term() < 0.85 * before


@pytest.mark.parametrize(
    ("name", "setting", "cause"),
    [
        ("switchboard", "data.remixed.teacher=0.5", "data.remixed.teacher=1"),
        ("switchboard", "data.swda.remixed=0.3", "remixed_words"),
        ("switchboard", "model.marks=true", "teacher.live=true"),
        ("switchboard", "train.bfloat16=true", "architecture='roberta'"),
        ("streaming", "teacher.hints=1", "data.NAME.teacher"),
    ],
)
def test_a_setting_that_cannot_work_is_refused(name, setting, cause):
    with pytest.raises(UnfalterError, match=cause):
        recipe_file.load(name, [setting])


def test_the_shipped_checkpoint_is_what_its_recipe_makes():
    shipped = Checkpoint.load(MODELS / "switchboard.safetensors")
    assert shipped.recipe == recipe_file.load("switchboard-doubts")
    assert {"CC-BY-NC-SA-3.0", "MIT"} <= set(shipped.about["licences"])


def test_a_bert_says_that_it_cannot_run_in_int8(tiny_recipe, tiny_run, toy_corpus):
    settings = [f"teacher.checkpoint={tiny_run}", "data.swda.teacher=1", "teacher.int8=true"]
    with pytest.raises(UnfalterError, match="is not a RoBERTa"):
        gather(recipe_file.load(str(tiny_recipe), settings), toy_corpus)
