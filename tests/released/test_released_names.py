"""Every name and argument of release 0.1.0's library, used as its callers use them."""

import inspect
from collections.abc import Sequence

import pytest

import unfalter
from released.calls import MODEL
from unfalter import Cleaner, Result, Stream, UnfalterError, Word
from unfalter_corpora import excerpt

NEEDED = inspect.Parameter.empty
SIGNATURES = [
    (Cleaner, {"model": "default", "level": "repairs", "patience": None, "keep": ()}),
    (Cleaner.clean, {"text": NEEDED}),
    (Cleaner.stream, {}),
    (Stream.update, {"hypothesis": NEEDED, "final": False}),
    (Stream.append, {"words": NEEDED, "final": False}),
    (Stream.flush, {}),
    (Stream.take_committed, {}),
    (Stream.reset, {}),
    (Result.to_dict, {}),
    (Word, dict.fromkeys(["text", "label", "removed", "state"], NEEDED) | {"guard": None}),
    (Word.to_dict, {}),
]


@pytest.fixture(scope="module")
def tiny():
    return Cleaner(model=MODEL, level="repairs", patience=0, keep=["uh"])


def test_the_names_are_exported():
    names = {"Cleaner", "Result", "Stream", "UnfalterError", "Word"}
    assert names <= set(unfalter.__all__) & set(dir(unfalter))


@pytest.mark.parametrize(
    ("function", "released"), SIGNATURES, ids=[each.__qualname__ for each, _ in SIGNATURES]
)
def test_arguments_keep_their_names_places_and_defaults(function, released):
    now = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    kept, added = now[: len(released)], now[len(released) :]
    assert [(each.name, each.default) for each in kept] == list(released.items())
    assert all(each.kind == each.POSITIONAL_OR_KEYWORD for each in kept)
    assert all(each.default is not NEEDED for each in added)


@pytest.mark.parametrize("model", ["default", "open", MODEL, str(MODEL)], ids=range(4))
def test_a_model_is_a_bundled_name_or_a_path(model):
    assert [word.text for word in Cleaner(model).clean("we left").words] == ["we", "left"]


def test_a_result_and_its_words(tiny):
    result = tiny.clean(text="we we need uh time")
    assert isinstance(result, Result)
    assert (result.text, result.committed) == ("we need uh time", "we need uh time")
    assert (result.final, result.reopened_from) == (True, None)
    assert isinstance(result.words, Sequence)
    assert [(w.text, w.label, w.removed, w.state, w.guard) for w in result.words[::3]] == [
        ("we", "reparandum", True, "committed", None),
        ("uh", "filler", False, "committed", "keep"),
    ]
    assert isinstance(result.words[-1], Word)
    assert result.to_dict()["words"] == [word.to_dict() for word in result.words]
    assert "reopened_from" not in result.to_dict()
    assert "guard" not in result.words[0].to_dict()


def test_results_and_words_are_frozen_values(tiny):
    first, second = tiny.clean("we we left"), tiny.stream().append(words="we we left", final=True)
    assert len({first, second, tiny.clean("we left")}) == 2
    word = Word(text="we", label="fluent", removed=False, state="committed", guard=None)
    assert {word} == {Word("we", "fluent", False, "committed")}
    with pytest.raises(AttributeError):
        first.final = False
    with pytest.raises(AttributeError):
        word.removed = True


def test_a_stream(tiny):
    stream = tiny.stream()
    assert isinstance(stream, Stream)
    stream.update(hypothesis="we left. they", final=False)
    rewritten = stream.update("you left. they")
    assert rewritten.reopened_from == 0
    assert stream.flush() == rewritten
    assert stream.take_committed().text == "you left"
    assert stream.reset() is None
    assert stream.append("we").text == "we"


@pytest.mark.parametrize("options", [{"model": "gone"}, {"level": "most"}, {"patience": -1}])
def test_bad_input_raises_the_one_error(options):
    with pytest.raises(UnfalterError):
        Cleaner(**{"model": MODEL} | options)


def test_the_excerpt_that_the_examples_import():
    assert [token.key for token in excerpt.read().utterances[1].tokens[:3]] == ["you", "said", "uh"]
