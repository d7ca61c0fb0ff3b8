import numpy as np
import pytest

from unfalter.text.pieces import PADDING, PIECES_PER_WORD, UNKNOWN, Vocabulary
from unfalter.text.repeats import ABSENT, SAME, SIMILAR, UNRELATED, Linker
from unfalter.text.words import Token, ends_sentence, tokenize


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("Hello", Token("hello")),
        ('"Well,"', Token("well", comma=True)),
        ("prin-", Token("prin", cut_off=True)),
        ("prin-,", Token("prin", cut_off=True, comma=True)),
        ("so--", Token("so")),
        ("Don\u2019t", Token("don't")),
        ("uh-huh.", Token("uh-huh")),
        ("cafe\u0301!", Token("caf\u00e9")),
        ("...", Token("")),
        ("-,", Token("", comma=True)),
    ],
)
def test_tokenize(text, token):
    assert tokenize(text) == token


@pytest.mark.parametrize("text", ["done.", "why?", "no!", 'stop."', "(fine.)", "2020.", "what?!"])
def test_sentence_ends(text):
    assert ends_sentence(text)


@pytest.mark.parametrize("text", ["so...", "so\u2026", "so--", "Dr.", "J.", "U.S.", "e.g.", "and,"])
def test_not_sentence_ends(text):
    assert not ends_sentence(text)


@pytest.mark.parametrize(
    ("space", "ends"), [("\n", False), ("\r\n", False), ("\n\n", True), (" \r\n \r\n", True)]
)
def test_a_blank_line_ends_a_sentence(space, ends):
    assert ends_sentence("word", space) == ends


def test_pieces_are_the_longest_matches():
    vocabulary = Vocabulary(["[PAD]", "[UNK]", "p", "play", "##i", "##ing", "##s", "don't"])

    def pieces(key):
        ids = vocabulary.encode(key)
        assert len(ids) == PIECES_PER_WORD
        return [index for index in ids if index != PADDING]

    assert pieces("don't") == [7]
    assert pieces("playings") == [3, 5, 6]
    assert pieces("play\u00e9s") == [3, UNKNOWN, 6]
    assert pieces("piiiiiiiis") == [2, 4, 4, 4, 4, 6]
    assert pieces("") == pieces("p" * 1000) == [UNKNOWN]


def link_row(earlier, key, size):
    """The same whether the linker is given the earlier words or has linked them itself."""
    row, walker = Linker(size, earlier).link(key), Linker(size)
    assert [walker.link(each) for each in [*earlier, key]][-1] == row
    return np.frombuffer(row, "<i4").tolist()


def test_links():
    assert link_row(["it", "is", "it's", "it'll"], "it's", 6) == [
        ABSENT,
        SIMILAR,
        UNRELATED,
        SAME,
        SIMILAR,
        UNRELATED,
    ]
    assert link_row(["a", "b", "re"], "rearrange", 2) == [SIMILAR, UNRELATED]
    assert link_row([""], "", 2) == [UNRELATED, UNRELATED]
