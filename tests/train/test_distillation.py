"""Pre-trained weights, and a teacher's labels."""

from collections import Counter

import numpy as np
import pytest

from unfalter import UnfalterError
from unfalter.model.labels import REPARANDUM
from unfalter.text.words import Token
from unfalter_corpora.utterance import from_labels
from unfalter_train.data.examples import Example
from unfalter_train.data.inputs import gather
from unfalter_train.data.packing import WordPacker
from unfalter_train.data.vocabulary import build_vocabulary
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.model.encoder import Encoder
from unfalter_train.model.hub import Pretrained
from unfalter_train.recipes import recipe_file
from unfalter_train.teaching import kept_labels as distillation
from unfalter_train.teaching.kept_labels import Labeller


def unlabelled(text):
    tokens = [Token(key) for key in text.split()]
    return Example.of(from_labels(tokens, [0] * len(tokens)))


def test_a_teacher_labels_once_and_its_labels_are_blended(tiny_run, tmp_path, monkeypatch):
    teacher = Checkpoint.load(tiny_run)
    # The second is longer than the teacher's window, with a repeat near each end.
    examples = [
        unlabelled("so so this is"),
        unlabelled("i i can go first with the design of of this"),
    ]
    pure = Labeller(teacher, tmp_path).blend("text", examples, 1.0)
    found = [np.flatnonzero(example.targets[:, REPARANDUM] > 0.5).tolist() for example in pure]
    assert found == [[0], [0, 8]]
    monkeypatch.delattr(distillation, "scorer_of")
    half = Labeller(teacher, tmp_path).blend("text", examples, 0.5)
    assert half[1].targets == pytest.approx((pure[1].targets + examples[1].targets) / 2)


def test_a_student_inherits_its_sources_licences(tiny_run, tiny_recipe, toy_corpus, tmp_path):
    (tmp_path / "swda").symlink_to(toy_corpus)
    (tmp_path / "talk.txt").write_text("So so this is it. <cough>\nGo on.\n")
    settings = [f"teacher.checkpoint={tiny_run}", f"teacher.labels={tmp_path / 'labels'}"]
    settings += ["data.talk.reader=text", "data.talk.path=talk.txt"]
    settings += ["data.talk.teacher=1", "data.talk.licence=CC0-1.0"]
    inputs = gather(recipe_file.load(str(tiny_recipe), settings), tmp_path)
    assert inputs.provenance["licences"] == ["CC-BY-NC-SA-3.0", "CC0-1.0"]
    first, second = inputs.decks["talk"].examples
    assert (first.targets.argmax(axis=1)[0], len(second.tokens)) == (REPARANDUM, 2)


def test_the_hardest_part_is_what_the_starting_model_gets_wrong(
    tiny_run, tiny_recipe, toy_corpus, tmp_path
):
    (tmp_path / "swda").symlink_to(toy_corpus)
    (tmp_path / "prose.txt").write_text("Go on. So so this is it. This is it. I, I can go first.")
    settings = [f"start.checkpoint={tiny_run}", f"teacher.labels={tmp_path / 'labels'}"]
    settings += ["data.prose.reader=text", "data.prose.path=prose.txt", "data.prose.hardest=0.5"]
    inputs = gather(recipe_file.load(str(tiny_recipe), settings), tmp_path)
    first, second = inputs.decks["prose"].examples
    assert (first.tokens[0].key, second.tokens[0].key) == ("so", "i")
    assert not first.targets[:, REPARANDUM].any()


@pytest.fixture(scope="module")
def minilm():
    try:
        return Pretrained.fetch(recipe_file.load("teacher").start.encoder)
    except UnfalterError as error:
        pytest.skip(str(error))


def test_a_hub_encoder_keeps_its_sense_of_meaning(minilm):
    shape = recipe_file.load(
        "teacher", ["model.vocabulary_size=256", "model.repeat_features=false"]
    ).model
    texts = [
        "the doctor treated a sick patient",
        "a nurse cared for people in hospital",
        "the engine of a car needs oil",
    ]
    vocabulary = build_vocabulary(Counter(" ".join(texts).split()), 256)
    encoder = Encoder(shape)
    minilm.copy_encoder(encoder, vocabulary)
    # The label head's input is the encoder's output.
    encoder.label_head = lambda x: states.append(np.asarray(x)) or x[:, :5]
    states, means = [], []
    for text in texts:
        tokens = [Token(key) for key in text.split()]
        batch = WordPacker(vocabulary, shape).pack([tokens], 64)
        present = (np.arange(64) < len(tokens)).astype("int32")[None]
        encoder.tag(
            encoder.encode(**batch)[None],
            batch["links"][None],
            present,
            np.zeros((1, 64), "float32"),
        )
        mean = states[-1][: len(tokens)].mean(axis=0)
        means.append(mean / np.linalg.norm(mean))
    assert means[0] @ means[1] > means[0] @ means[2] + 0.2


def test_a_hub_encoder_of_another_shape_says_what_to_set(minilm):
    with pytest.raises(UnfalterError, match=r"model\.width=384"):
        minilm.check_shape(recipe_file.load("streaming").model)
