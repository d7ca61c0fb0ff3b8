"""The loop's rules, with a tagger whose answers are spelled out in the words themselves."""

from dataclasses import replace

import numpy as np
import pytest

from support import Spelled, sure
from unfalter import Cleaner
from unfalter.decoding.labelling import choose_labels
from unfalter.model.labels import LABELS

SCRIPT = {"oops": "reparandum", "um": "filler", "oh": "filler", "like": "marker"}
SCRIPT |= {"goin": "reparandum", "cause": "reparandum"}


class Scripted(Spelled):
    policy = replace(Spelled.policy, window_words=4)

    def __init__(self, format_version=1):
        self.seen, self.format_version = [], format_version

    def tag(self, tokens, start, stop, ended):
        self.seen.append((" ".join(token.key for token in tokens[start:stop]), ended))
        return super().tag(tokens, start, stop, ended)

    def row(self, key, at, stop):
        return sure(SCRIPT.get(key, "fluent"))

    def waits(self, key, at, stop):
        return key == "wait"


@pytest.fixture
def stream():
    return Cleaner(Scripted()).stream()


def states(result):
    return "".join(word.state[0] for word in result.words)


@pytest.mark.parametrize(
    ("probabilities", "label"),
    [
        ([0.4, 0.3, 0.25, 0.05, 0], "reparandum"),
        ([0.4, 0.25, 0.3, 0.05, 0], "interregnum"),
        ([0.2, 0.45, 0, 0.25, 0.1], "filler"),
        ([0.3, 0.45, 0, 0.05, 0.2], "fluent"),
        ([0.2, 0.1, 0, 0.1, 0.6], "marker"),
    ],
)
def test_the_positive_class_is_decided_by_its_sum(probabilities, label):
    (chosen,) = choose_labels([probabilities], 0.5)
    assert LABELS[chosen] == label


@pytest.mark.parametrize("threshold", [0.05, 0.3, 0.5, 0.9])
def test_a_likely_fluent_word_follows_the_same_rule_at_any_threshold(threshold):
    rows = np.random.default_rng(0).dirichlet([2, 0.5, 0.2, 0.4, 0.4], 2000)
    is_disfluent = rows[:, 1] + rows[:, 2] > threshold
    eligible = np.where(is_disfluent[:, None], [0, 1, 1, 0, 0], [1, 0, 0, 1, 1])
    expected = (rows * eligible).argmax(axis=1).tolist()
    assert choose_labels(rows.tolist(), threshold) == expected


def test_all_after_a_waiting_word_wait_until_enough_follow_it(stream):
    stream.append("a")
    assert states(stream.append("wait")) == "tw"
    result = stream.append("b")
    assert (states(result), result.text) == ("tww", "a")
    assert [word.label for word in result.words] == ["fluent", None, None]
    assert states(stream.append("c")) == "tttt"


def test_flush_lasts_until_the_words_change(stream):
    stream.update("a wait")
    assert stream.flush().text == "a wait"
    assert states(stream.update("a wait")) == "tt"
    assert states(stream.update("a wait b")) == "tww"


def test_words_are_committed_as_they_leave_the_window(stream):
    result = stream.update("a b, c d e f")
    assert (states(result), result.committed) == ("cctttt", "a b")


def test_a_final_hypothesis_commits_all_and_the_next_call_starts_afresh(stream):
    result = stream.update("a wait.", final=True)
    assert (states(result), result.committed, result.final) == ("cc", "a wait.", True)
    assert stream.append("b").text == "b"


def test_reset_drops_the_segment(stream):
    stream.append("a b c d e")
    stream.reset()
    assert stream.append("f").text == "f"


def test_in_format_1_a_sentence_closes_only_once_a_word_follows_it():
    tagger = Scripted()
    stream = Cleaner(tagger).stream()
    assert states(stream.append("a done.")) == "tt"
    assert states(stream.append("next")) == "cct"
    assert tagger.seen == [("a done", False), ("a done", True), ("next", False)]


@pytest.mark.parametrize(
    ("heard", "seen"),
    [
        ("a done. next", [("a done next", True)]),
        ("a done\n\nnext", [("a done", True), ("next", True)]),
        ("a done. Ann: next", [("a done ann", True), ("next", True)]),
    ],
)
def test_in_format_2_only_a_blank_line_or_a_speaker_is_a_wall(heard, seen):
    tagger = Scripted(format_version=2)
    Cleaner(tagger).clean(heard)
    assert tagger.seen == seen


@pytest.mark.parametrize(
    ("before", "after", "reopened_from"),
    [
        ("a b c d e f g h", "a b c d e f g h i", None),
        ("a b c d e f g h", "a b c d e f g x", None),
        ("a b c d e f g h", "a b c d e x g h", 2),
        ("a b c d e f g h", "a b c d e f", 2),
        ("a b c d e f g h", "x b c d e f g h", 0),
        ("a b end. d e", "a b end. x e", None),
        ("a b end. d e", "a b end.", 0),
        ("a b end. d e", "a b end d e", 0),
        ("a b c d e\n\nf", "a b c d e f", 1),
    ],
)
def test_a_rewrite_reopens_the_words_whose_window_held_it(stream, before, after, reopened_from):
    stream.update(before)
    assert stream.update(after).reopened_from == reopened_from


@pytest.mark.parametrize(
    ("level", "text"), [("fillers", "oh oops a like b"), ("repairs", "a like b"), ("all", "a b")]
)
def test_levels(level, text):
    assert Cleaner(Scripted(), level).clean("oh oops a um like b").text == text


@pytest.mark.parametrize(
    ("heard", "shown"),
    [
        ("Um, we left.", "We left."),
        ("Um, iPhones sell.", "iPhones sell."),
        ("We left, um.", "We left."),
        ("It is, um, late.", "It is late."),
        ("Fine. Um. Um, go on?", "Fine. Go on?"),
        ("Is it, um? Yes.", "Is it? Yes."),
        ('He said "um, go home."', 'He said "go home."'),
        ('He said "go home, um."', 'He said "go home."'),
        ("It (um) works.", "It works."),
        ("Hello, um\n\nbye", "Hello,\n\nbye"),
        ("one\r\num two\r\n", "one\r\ntwo\r\n"),
        ("  um indented", "  indented"),
        ("Um, um.", ""),
        ("we were goin' 'cause leaving", "we were leaving"),
        ("He said 'um, go.'", "He said 'go.'"),
        ("**um go** on", "**go** on"),
        ("Yes, um, we can.", "Yes, we can."),
        ("If it rains, um, we stay.", "If it rains, we stay."),
        ("I think, um, we stay.", "I think we stay."),
        ("Get eggs, milk, um, bread.", "Get eggs, milk, bread."),
        ("If you go, oops, take it.", "If you go, take it."),
        ("It is, um late.", "It is late."),
        ('She said, "Um, go."', 'She said, "Go."'),
        ("We left, um; they stayed.", "We left; they stayed."),
        ("We left... um.", "We left."),
        ("Um - we left \u2014 um \u2014 late", "We left \u2014 late"),
        ("- Um, eggs\n- um milk", "- Eggs\n- milk"),
        ("At 5 p.m. Um, we left.", "At 5 p.m. We left."),
        ("Ann: Um, we left.", "Ann: We left."),
    ],
)
def test_cuts_leave_no_stray_punctuation(stream, heard, shown):
    assert stream.update(heard, final=True).text == shown


def test_append_parts_words_once(stream):
    for words in ("a", "b c ", "d", "", " e", "\nf"):
        result = stream.append(words)
    assert result.text == "a b c d e\nf"
