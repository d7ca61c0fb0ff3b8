"""A stream that keeps what it worked out for earlier words shows what a fresh one would."""

from dataclasses import replace
from random import Random

import pytest

from support import MEETING, Spelled, sure
from unfalter import Cleaner
from unfalter_bench.vectors.scripts import tricky_text

DRAWN = (
    "fluent",
    "fluent",
    "fluent",
    "reparandum",
    "reparandum",
    "interregnum",
    "filler",
    "marker",
)


class Fickle(Spelled):
    """Gives random labels that mostly last, and random waits, by the words' places alone."""

    policy = replace(Spelled.policy, window_words=8, max_wait_words=3)
    vocabulary = frozenset(MEETING)

    def row(self, key, at, stop):
        random = Random(at * 1000 + (stop + at) // 6)
        return sure(random.choice(DRAWN), random.choice((1, 1, 0.9, 0.6, 0.3)))

    def waits(self, key, at, stop):
        return (at * 3 + stop) % 13 == 0


class MarksAll(Spelled):
    vocabulary = frozenset(MEETING)

    def row(self, key, at, stop):
        return sure("marker")


def said(random):
    plain = random.choice(("the", "so", "uh", "meeting"))
    return " " + (plain if random.random() < 0.5 else tricky_text(random, 1))


@pytest.mark.parametrize(
    "options", [{}, {"keep": ["the so the"], "remove": ["so uh"]}, {"loops": True, "level": "all"}]
)
def test_word_by_word_is_the_same_as_all_at_once_and_committed_text_only_grows(options):
    random, cleaner = Random(0), Cleaner(Fickle(), **options)
    for _ in range(60):
        stream, heard, committed = cleaner.stream(), "", ""
        for _ in range(24):
            heard += (word := said(random))
            result = stream.append(word)
            assert result == cleaner.stream().update(heard)
            assert result.committed.startswith(committed)
            committed = result.committed
        assert stream.append("", final=True) == cleaner.clean(heard)


@pytest.mark.parametrize(
    ("heard", "guard"),
    [
        ("`x so so so so`", "code"),
        ("[x so so so so]", "note"),
        ("x So So So:", "note"),
        ("x xx xx nous nous vous avec", "language"),
    ],
)
def test_a_later_word_brings_a_removed_one_back(heard, guard):
    stream = Cleaner(MarksAll(), "all").stream()
    seconds = [stream.append(word).words[1:2] for word in heard.split()]
    assert seconds[2][0].removed
    assert seconds[-1][0].guard == guard
