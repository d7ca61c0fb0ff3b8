"""A slip is cut whole or not at all. `Marked` explains the notation."""

import pytest

from support import Marked
from unfalter import Cleaner

FILLER_WORDS = " and so on" * 6


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("meet at noon/r no/i one", "meet at one"),
        # Each of these would be half a cut, word by word.
        ("meet at noon/r.45 no/i one", "meet at noon no one"),
        ("meet at noon no/i one", "meet at noon no one"),
        ("meet/r.45 at/r.8 noon/r.8 no/i one", "meet at noon no one"),
        ("meet at noon/r.8 no/i one/r.45 today", "meet at noon no one today"),
        ("send it today, scratch/i that./i", "send it today, scratch that."),
        ("send/r.3 it/r.4 today,/r scratch/i that./i", "send it today, scratch that."),
    ],
)
def test_a_doubtful_word_or_edge_keeps_the_whole_slip(marked, shown):
    assert Marked(marked).clean().text == shown


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("get/r.4 the/r the/r.6 red/r.6 uh/i blue one", "get the red blue one"),
        ("so/r.45 we/r.6 can/r.6 we can go", "so we can go"),
        ("a/r.45 b-/r.6 big/r.6 small dog", "a big small dog"),
    ],
)
def test_hesitations_repeats_and_fragments_still_leave_a_kept_slip(marked, shown):
    assert Marked(marked).clean().text == shown


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("go at/r.6 noon/r no/i at one", "go at one"),
        ("get the/r.6 red/r uh/i the blue", "get the blue"),
        ("get the/r.6 red/r the blue", "get the red the blue"),
        ("get the/r.8 red/r the blue", "get the blue"),
        ("so did/r.8 you/r where is it", "so did you where is it"),
        ("so did/r.9 you/r where is it", "so where is it"),
    ],
)
def test_a_slip_with_fewer_signs_needs_more_confidence(marked, shown):
    assert Marked(marked).clean(caution=0.5).text == shown


def test_caution_is_the_least_confidence_that_is_cut():
    tagger = Marked("meet at noon/r.8 no/i.9 one")
    cut, kept = tagger.clean(caution=0.7), tagger.clean(caution=0.85)
    assert (cut.text, kept.text) == ("meet at one", tagger.text)
    assert [word.label for word in cut.words] == [word.label for word in kept.words]
    assert cut.words[2].confidence == cut.words[3].confidence == pytest.approx(0.8, abs=0.1)
    assert kept.words[2].confidence == pytest.approx(1 - cut.words[2].confidence)
    assert cut.words[0].confidence == 1


@pytest.mark.parametrize(
    ("level", "shown"),
    [
        ("fillers", "we we need s- some red no blue pens you know"),
        ("repeats", "we need some red no blue pens you know"),
        ("repairs", "we need some blue pens you know"),
        ("all", "we need some blue pens"),
    ],
)
def test_each_level_removes_more(level, shown):
    tagger = Marked("um/f we/r we need s-/r some red/r no/i blue pens you/m know/m")
    assert tagger.clean(level=level).text == shown


def test_a_guard_that_keeps_a_word_keeps_its_slip():
    result = Marked("ask uh/f for the/r red/r um/i no/i the blue one").clean(keep=["red"])
    assert result.text == "ask for the red no the blue one"
    assert [word.text for word in result.words if word.guard == "keep"] == ["the", "red", "no"]


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("it is five/r five/r no/i six", "it is six"),
        ("it is five/r five six", "it is five five six"),
        ("open a.example.com/r sorry/i the other", "open the other"),
    ],
)
def test_an_editing_phrase_overrules_the_guards_for_meant_repeats(marked, shown):
    assert Marked(marked).clean().text == shown


def test_a_slip_that_does_not_fit_the_window_is_kept():
    words = [f"word{number}/r" for number in range(20)]
    tagger = Marked(f"so {' '.join(words)} scratch/i that/i go on")
    assert tagger.clean().text == tagger.text


def test_a_slip_is_committed_whole_whatever_the_model_says_later():
    class Wavering(Marked):
        def row(self, key, at, stop):
            return super().row(key, at if stop < 18 else 0, stop)

    tagger = Wavering("meet at/r high/r noon/r no/i at one" + FILLER_WORDS)
    stream = Cleaner(tagger).stream()
    results = [stream.append(word) for word in tagger.text.split()]
    assert results[-1].text == tagger.clean().text == "meet at one" + FILLER_WORDS


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("It is due Monday./r I/i mean/i Friday.", "It is due Friday."),
        ("Take the/r red./r No,/i wait./i The blue.", "Take the blue."),
        ("Paint it green./r Sorry./i Blue, please.", "Paint it blue, please."),
        ("Ask him./r Sorry./i Maria.", "Ask Maria."),
        ("Hello. We/r need/r tea./r Scratch/i that./i Buy milk.", "Hello. Buy milk."),
        ("Take a/r bus,/r or/i rather/i a tram, to the park.", "Take a tram to the park."),
        ("Hello Sam, um,/f are you there?", "Hello Sam, are you there?"),
        ("I was about to, uh.../f", "I was about to..."),
        ("They/r\u2014they/m0 left.", "They left."),
        ("The tide is/m0\u2014uh/f\u2014out./m0", "The tide is out."),
        ("the c/r-c/r-cat/m0 sat", "the cat sat"),
    ],
)
def test_a_cut_leaves_clean_edges(marked, shown):
    assert Marked(marked).clean().text == shown


def test_a_joined_word_stays_one_word_and_lists_its_parts():
    first, _ = Marked("we/r\u2014we/m0 left").clean().words
    assert (first.text, first.removed) == ("we\u2014we", False)
    assert [(part.text, part.removed) for part in first.parts] == [
        ("we\u2014", True),
        ("we", False),
    ]


def test_a_repair_may_start_with_a_symbol():
    assert Marked("it costs twenty,/r no./i $ 30").clean().text == "it costs $ 30"
