"""Runs of one speaker's words, which are cleaned apart from each other."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from unfalter.cleaner import Cleaner
from unfalter.formats.transcript.words import Spoken, Time, is_long_after
from unfalter.rendering.joining import write_word
from unfalter.rendering.seam import Seam
from unfalter.results import Result


class Turn(NamedTuple):
    """One speaker's words, cleaned."""

    heard: str
    result: Result
    speaker: str = ""
    spoken: Sequence[Spoken] = ()
    """Empty for plain text."""


def clean_turns(cleaner: Cleaner, words: Iterable[Spoken]) -> Iterator[Turn]:
    """Clean each turn as one text, whatever chunks it is in, and fill in each word's `written`."""
    turn: list[Spoken] = []
    speaker = ""
    for word in words:
        next_speaker = speaker if word.speaker is None else word.speaker
        if turn and (word.opens_turn or next_speaker != speaker or is_long_after(turn[-1], word)):
            yield _clean(cleaner, turn, speaker)
            turn = []
        turn.append(word)
        speaker = next_speaker
    if turn:
        yield _clean(cleaner, turn, speaker)


def _clean(cleaner: Cleaner, turn: list[Spoken], speaker: str) -> Turn:
    spaces = ["", *("\n" if word.opens_line else " " for word in turn[1:])]
    heard = "".join(space + word.text for space, word in zip(spaces, turn, strict=True))
    result = cleaner.clean(heard)
    seam, last = Seam(), None
    for space, word, decided in zip(spaces, turn, result.words, strict=True):
        written, seam = write_word(seam, space, decided)
        if not decided.removed:
            if last:
                last.written = f"{last.written}{written.trail}"
            word.written, last = written.body, word
    if last:
        last.written = f"{last.written}{seam.close()}"
    _narrow_times(turn)
    return Turn(heard, result, speaker, turn)


def _narrow_times(turn: list[Spoken]) -> None:
    """A word with no times of its own lies between its neighbours'."""
    for before, word in pairwise(turn):
        known = before.end if before.end and before.end.exact else before.start
        if known and (not word.start or (not word.start.exact and known > word.start)):
            word.start = Time(known.seconds, False)
    for after, word in pairwise(reversed(turn)):
        known = after.start if after.start and after.start.exact else after.end
        if known and (not word.end or (not word.end.exact and known < word.end)):
            word.end = Time(known.seconds, False)
