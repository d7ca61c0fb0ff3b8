"""The BiLSTM baseline: its layers, and a tiny one through the commands."""

import json

import keras
import numpy as np
import pytest
from keras import ops

from support import MEETING, assert_refused, run
from unfalter import UnfalterError
from unfalter.text.words import Token
from unfalter_train.bilstm.recurrent import BothWays
from unfalter_train.bilstm.spelling import SpellingPacker
from unfalter_train.data.inputs import gather
from unfalter_train.data.vocabulary import build_vocabulary
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.model.networks import build_network
from unfalter_train.recipes import recipe_file

TINY = [
    *("start.embeddings=''", "model.vocabulary_size=256", "model.width=16"),
    *("model.window_words=12", "bilstm.word_units=24", "bilstm.character_units=4"),
    *("bilstm.residual_blocks=1", "train.batch_words=256", "train.epochs=24"),
    *("train.optimizer=adamw", "train.learning_rate=0.02", "train.evaluations=1"),
]
VOCABULARY = build_vocabulary(dict.fromkeys(MEETING, 1), 256)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, toy_corpus):
    folder = tmp_path_factory.mktemp("runs") / "bilstm"
    settings = (f"--set={setting}" for setting in TINY)
    done = run("train", "--recipe", "bilstm", "--data", toy_corpus, "-o", folder, *settings)
    assert done.returncode == 0, done.stderr
    return folder


def test_each_sequence_in_a_row_is_read_as_keras_reads_it_alone():
    ours, random = BothWays("layer", 3, 4), np.random.default_rng(0)
    for weight in ours.weights:
        weight.assign(random.normal(size=weight.shape))
    theirs = keras.layers.Bidirectional(keras.layers.LSTM(4, return_sequences=True))
    theirs.build((None, None, 3))
    kernels, biases = (np.split(w.numpy(), 2, -1) for w in (ours.gates.kernel, ours.gates.bias))
    directions = zip(kernels, np.split(ours.cell.kernel.numpy(), 2), biases, strict=True)
    theirs.set_weights([weight for direction in directions for weight in direction])
    x = random.normal(size=(2, 6, 3)).astype(np.float32)
    found = ops.convert_to_numpy(ours(x, np.array([[1, 1, 1, 1, 5, 5], [1, 2, 2, 2, 0, 0]])))
    for row, words in ((0, slice(4)), (0, slice(4, 6)), (1, slice(1)), (1, slice(1, 4))):
        assert np.allclose(found[row, words], theirs(x[None, row, words])[0], atol=1e-5)


def test_a_window_is_not_changed_by_the_others_in_its_row():
    network = build_network(recipe_file.load("bilstm", TINY))
    packer, tokens = SpellingPacker(VOCABULARY), [Token(key) for key in MEETING[:12]]

    def potentials(words, windows):
        rows = {name: array[None] for name, array in packer.pack([words], 12).items()}
        return ops.convert_to_numpy(network(rows | {"windows": np.array([windows])}))[0]

    alone = potentials(tokens[4:9], [1] * 5 + [0] * 7)[:5]
    assert np.allclose(potentials(tokens, [1] * 4 + [5] * 5 + [10] * 3)[4:9], alone, atol=1e-5)
    assert not np.allclose(potentials(tokens, [1] * 12)[4:9], alone, atol=1e-3)


def test_a_long_word_keeps_its_ends():
    words = [Token("internationalisation"), Token("café", comma=True), Token("")]
    packed = SpellingPacker(VOCABULARY).pack([words], 4)
    spelled = [bytes(row.tolist()).rstrip(b"\0").decode() for row in packed["letters"]]
    assert spelled == ["internsation", "café", "", ""]
    assert packed["flags"].tolist() == [[0, 0], [0, 1], [0, 0], [0, 0]]


@pytest.mark.parametrize(("blocks", "heads"), [(0, 0), (6, 4)])
def test_a_checkpoint_holds_every_weight(blocks, heads):
    settings = [*TINY, f"bilstm.residual_blocks={blocks}", f"bilstm.attention_heads={heads}"]
    network = build_network(recipe_file.load("bilstm", settings))
    named = network.named_weights()
    assert sorted(map(id, named.values())) == sorted(map(id, network.trainable_weights))
    assert sum(name.endswith("cell.kernel") for name in named) == 2 + blocks
    assert ("attention.merge.kernel" in named) == bool(heads)


def test_it_learns_and_evaluate_gives_the_score_that_training_did(trained, toy_corpus):
    done = run("evaluate", "--model", trained, "--data", toy_corpus, "--json")
    report = json.loads(done.stdout)
    assert report["final_f1"] == Checkpoint.load(trained).about["scores"]["final_f1"] > 0.5
    assert report["waiting_time"] == 0


def test_it_is_not_converted(trained, tmp_path):
    assert_refused(run("convert", trained, "-o", tmp_path / "m.tflite"), "BiLSTM", "baseline")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("recipe", "settings", "cause"),
    [
        ("bilstm", ["loss.prefixes=1"], "does not learn to stream"),
        ("bilstm", ["start.embeddings=''", "start.encoder=bert"], "as start.embeddings"),
        ("bilstm", ["teacher.checkpoint=default", "teacher.live=true"], "fixed labels"),
        ("bilstm", ["bilstm.attention_heads=3"], "multiple of bilstm.attention_heads"),
        ("bilstm", ["model.feed_forward=64"], "no effect"),
        ("streaming", ["bilstm.residual_blocks=0"], "no effect"),
    ],
)
def test_settings_that_cannot_apply_are_refused(recipe, settings, cause):
    with pytest.raises(UnfalterError, match=cause):
        recipe_file.load(recipe, settings)


@pytest.mark.parametrize(
    ("recipe", "settings", "cause"),
    [
        ("streaming", ["teacher.checkpoint={}", "data.swda.teacher=1"], "BiLSTM .* cannot teach"),
        ("bilstm", [*TINY, "start.checkpoint={}", "bilstm.residual_blocks=2"], "another shape"),
    ],
)
def test_its_checkpoint_is_refused_where_it_does_not_fit(
    trained, toy_corpus, recipe, settings, cause
):
    with pytest.raises(UnfalterError, match=cause):
        gather(recipe_file.load(recipe, [each.format(trained) for each in settings]), toy_corpus)
