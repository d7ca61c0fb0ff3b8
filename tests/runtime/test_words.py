import pytest

from unfalter.text.joined_words import split_joined
from unfalter.text.pieces import PADDING, PIECES_PER_WORD, UNKNOWN, Vocabulary
from unfalter.text.repeats import ABSENT, SAME, SIMILAR, UNRELATED, links_of
from unfalter.text.words import Token, ends_sentence, is_wall, tokenize


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("Hello", Token("hello", capital=True)),
        ('"Well,"', Token("well", comma=True, capital=True)),
        ("prin-", Token("prin", cut_off=True)),
        ("prin-,", Token("prin", cut_off=True, comma=True)),
        ("so--", Token("so", dash=True)),
        ("Don\u2019t", Token("don't", capital=True)),
        ("uh-huh.", Token("uh-huh", full_stop=True)),
        ("cafe\u0301!", Token("caf\u00e9", full_stop=True)),
        ("...", Token("", dash=True)),
        ("OK?", Token("ok", question=True, capital=True, capitals=True)),
        ("-,", Token("", comma=True, dash=True)),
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
    ("space", "ends"),
    [("\n", False), ("\r\n", False), ("\n\n", True), ("\r\r", True), (" \r\n \r\n", True)],
)
def test_a_blank_line_is_a_wall(space, ends):
    assert is_wall("word", space) == ends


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
    return links_of(Token(key), list(map(Token, earlier))[1 - size :], size)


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


@pytest.mark.parametrize(
    "parts",
    [
        "We\u2014 we",
        "is\u2014 uh\u2014 out.",
        "b- b- bridge",
        "th- think,",
        "I- I'm",
        "so... so",
        "the-- the",
        "is- uh- out",
    ],
)
def test_a_stutter_or_a_dash_parts_a_word(parts):
    assert split_joined(parts.replace(" ", "")) == parts.split()


@pytest.mark.parametrize(
    "word",
    ["re-read", "t-test", "so-so", "ha-ha-ha", "uh-huh", "well-known", "10\u201320", "a--b@c.org"],
)
def test_other_hyphens_make_one_word(word):
    assert split_joined(word) == [word]
