"""A language model that writes more of a corpus, and the batches that are made from it."""

import numpy as np
import pytest
from keras import ops
from transformers import AutoConfig
from transformers.utils import cached_file

from unfalter import UnfalterError
from unfalter_train.data.batches import Batches
from unfalter_train.data.inputs import gather
from unfalter_train.imitation.network import PASSAGE_PIECES, Gpt2
from unfalter_train.model.hub import Pretrained
from unfalter_train.model.scorer import Compiled
from unfalter_train.recipes import recipe_file

MODEL = "distilbert/distilgpt2"


@pytest.fixture(scope="module")
def pretrained():
    try:
        return Pretrained.fetch(MODEL, "gpt2")
    except UnfalterError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def network(pretrained):
    known = np.array([pretrained.tokenizer.bos_token_id, *range(900, 960)])
    return Gpt2(pretrained, known, bfloat16=False)


def test_the_pre_trained_weights_foresee_a_list_that_repeats(network):
    ids = np.r_[0, np.resize(np.arange(1, 20), PASSAGE_PIECES - 1)]
    foreseen = np.argmax(network(ids[None]), axis=-1)[0, :-1] == ids[1:]
    assert foreseen[:19].mean() < 0.3
    assert foreseen[40:].all()


def test_writing_with_a_cache_follows_the_whole_network(network):
    chances = np.random.default_rng(0).random((4, PASSAGE_PIECES), np.float32)
    ids = Compiled(network, network.write).predict_on_batch(chances)
    assert len(np.unique(ids)) > 5
    wanted = np.asarray(ops.softmax(network(np.pad(ids[:, :-1], ((0, 0), (1, 0))))))
    own, summed = (
        np.take_along_axis(x, ids[..., None], -1)[..., 0] for x in (wanted, wanted.cumsum(-1))
    )
    assert np.all((summed - own - 0.02 < chances) & (chances < summed + 0.02))


@pytest.fixture(scope="module")
def recipe(pretrained, tiny_recipe, tiny_run, tmp_path_factory):
    """Its writer has only the lowest layer, which is quicker to compile."""
    model = tmp_path_factory.mktemp("writer") / "distilgpt2"
    AutoConfig.from_pretrained(MODEL, n_layer=1).save_pretrained(model)
    pretrained.tokenizer.save_pretrained(model)
    (model / "model.safetensors").symlink_to(cached_file(MODEL, "model.safetensors"))
    settings = [f"teacher.checkpoint={tiny_run}", "teacher.live=true"]
    settings += [f"teacher.labels={tmp_path_factory.mktemp('kept')}"]
    keys = f"model={model} licence=Apache-2.0 share=0.5 words=400 epochs=1"
    keys += " batch_passages=1 learning_rate=1e-3 passages_at_once=4"
    return recipe_file.load(str(tiny_recipe), settings + [f"imitation.{k}" for k in keys.split()])


@pytest.fixture(scope="module")
def inputs(recipe, toy_corpus):
    return gather(recipe, toy_corpus)


def test_the_utterances_are_new_and_in_the_words_of_the_corpus(inputs):
    given = {" ".join(t.key for t in each.tokens) for each in inputs.decks["swda"].examples}
    known = {word for line in given for word in line.split()}
    words = [word for line in inputs.imitated for word in line.split()]
    assert 400 <= len(words) < 800
    assert np.mean([word in known for word in words]) > 0.9
    assert set(inputs.imitated) - given


def test_the_writer_is_credited(inputs):
    assert "Apache-2.0" in inputs.provenance["licences"]
    assert "Pre-trained weights: distilgpt2" in inputs.provenance["credits"]


def test_what_was_written_is_kept(recipe, inputs, toy_corpus, monkeypatch):
    monkeypatch.delattr(Pretrained, "fetch")
    fewer = gather(recipe_file.changed(recipe, ["imitation.words=1"]), toy_corpus).imitated
    assert 0 < len(fewer) < len(inputs.imitated)
    assert fewer == inputs.imitated[: len(fewer)]


def test_imitated_words_leave_their_labels_to_the_teacher(recipe, inputs):
    source = Batches(
        recipe, inputs.vocabulary, inputs.decks, inputs.usage, inputs.live_teacher, ["zebra"] * 99
    )
    batch = source.next(0)
    used = batch["full"] > 0
    is_imitated = (batch["teacher_pieces"] == inputs.vocabulary.encode("zebra")).all(axis=1)
    is_imitated = is_imitated[batch["words"][used]]
    assert 0 < is_imitated.mean() < 1
    assert batch["targets"][used].sum(axis=-1).tolist() == (~is_imitated).tolist()


def test_imitation_needs_a_live_teacher():
    with pytest.raises(UnfalterError, match=r"teacher\.live=true"):
        recipe_file.load("switchboard", ["imitation.share=0.5"])


def test_the_writer_must_be_a_gpt2(pretrained):
    with pytest.raises(UnfalterError, match="name a GPT-2"):
        Pretrained.fetch("sentence-transformers/all-MiniLM-L6-v2", "gpt2")
