"""Dictations rewritten as a speaker with a habit of their own would say them.

Pairs are made from the training dictations and new lines from dev, so they share no sentence.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from random import Random

from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, REPARANDUM
from unfalter_bench.dictation.outcomes import plain_words
from unfalter_corpora import dictations
from unfalter_corpora.dictations import Dictation

Habit = Callable[[Dictation, Random], Dictation | None]

_SHORTEST_WORDS = 6


@dataclass(frozen=True)
class EditingPhrase:
    """The speaker corrects themselves with these words, in place of "sorry" or "I mean"."""

    phrase: str

    def __call__(self, line: Dictation, random: Random) -> Dictation | None:
        if line.kind != "correction" or len(line.slips) != 1:
            return None
        (slip,) = line.slips
        start = slip.stop
        while longer := [at for at in range(slip.start + 1, start) if _is_phrase(line, at, start)]:
            start = longer[0]
        if start == slip.stop:
            return None
        said = f"{self.phrase},".split()
        if line.words[start - 1].endswith((".", "?", "!")):
            said[0] = said[0].capitalize()
        labels = [REPARANDUM] * (start - slip.start) + [INTERREGNUM] * len(said)
        return _replaced(line, slip, [*line.words[slip.start : start], *said], labels)


@dataclass(frozen=True)
class Tic:
    """The speaker drops these words into a sentence, and their editor cuts them."""

    phrase: str

    def __call__(self, line: Dictation, random: Random) -> Dictation | None:
        if any(label != FLUENT for label in line.labels) or len(line.words) < _SHORTEST_WORDS:
            return None
        at, said = random.randrange(2, len(line.words) - 1), f"{self.phrase},".split()
        return _replaced(line, range(at, at), said, [FILLER] * len(said))


# The recipe's settings were chosen on the first two. The third is there to confirm them.
HABITS: dict[str, Habit] = {
    "belay-that": EditingPhrase("belay that"),
    "as-you-were": EditingPhrase("as you were"),
    "you-get-me": Tic("you get me"),
}


def pairs(habit: Habit, count: int, seed: int) -> list[tuple[str, str]]:
    """Verbatim and edited text. Half have the habit, and half are any other dictation."""
    lines = dictations.read_split(dictations.FOLDER, "train")
    random = Random(seed)
    random.shuffle(lines)
    others = count // 2
    drawn = lines[:others] + _with(habit, lines[others:], random)[: count - others]
    random.shuffle(drawn)
    return [(" ".join(line.words), " ".join(_meant(line))) for line in drawn]


def new_lines(habit: Habit) -> list[Dictation]:
    """Each dev dictation that can have the habit, with it."""
    return _with(habit, dictations.read_split(dictations.FOLDER, "dev"), Random(0))


def _with(habit: Habit, lines: Iterable[Dictation], random: Random) -> list[Dictation]:
    return [changed for line in lines if (changed := habit(line, random))]


def _meant(line: Dictation) -> list[str]:
    return [word for at, word in enumerate(line.words) if not any(at in s for s in line.slips)]


def _replaced(line: Dictation, old: range, words: list[str], labels: list[int]) -> Dictation:
    """The line with these words, as its one slip, in place of the `old`."""
    return Dictation(
        line.kind,
        (*line.words[: old.start], *words, *line.words[old.stop :]),
        (*line.labels[: old.start], *labels, *line.labels[old.stop :]),
        (range(old.start, old.start + len(words)),),
    )


def _is_phrase(line: Dictation, start: int, stop: int) -> bool:
    return tuple(plain_words(" ".join(line.words[start:stop]))) in _editing_phrases()


@cache
def _editing_phrases() -> set[tuple[str, ...]]:
    """Dev does not mark where an editing phrase starts, so it is found by those that train has."""
    found = set()
    for line in dictations.read_split(dictations.FOLDER, "train"):
        for slip in line.slips:
            said = " ".join(line.words[at] for at in slip if line.labels[at] == INTERREGNUM)
            found.add(tuple(plain_words(said)))
    return found - {()}
