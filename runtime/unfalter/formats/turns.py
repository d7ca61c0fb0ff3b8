"""What every format comes down to: runs of one speaker's words, cleaned apart from each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from unfalter.cleaner import Cleaner
from unfalter.rendering.joining import write_word
from unfalter.rendering.seam import Seam
from unfalter.results import Result

# No repair spans a silence as long as this.
LONG_SILENCE_SECONDS = 10.0


class Time(NamedTuple):
    """A moment in the recording."""

    seconds: float
    exact: bool
    """False if it is only a bound: the start or end of a cue that has other words too."""


@dataclass(slots=True)
class Spoken:
    """One word of a timed transcript."""

    text: str
    opens_line: bool = False
    start: Time | None = None
    end: Time | None = None
    written: str | None = None
    """Once its turn is cleaned: the word with its new capital and punctuation; None if removed."""


class Turn(NamedTuple):
    """One speaker's words, cleaned."""

    heard: str
    result: Result
    speaker: str = ""
    spoken: Sequence[Spoken] = ()
    """Empty for plain text."""


class Cleaned(NamedTuple):
    """A file, cleaned."""

    text: str
    """In the format that it came in."""
    turns: Sequence[Turn]


def clean_turn(cleaner: Cleaner, spoken: Sequence[Spoken], speaker: str) -> Turn:
    """Clean the words as one text, whatever cues they are in, and fill in how each is written."""
    spaces = ["\n" if word.opens_line else " " for word in spoken]
    heard = "".join(space + word.text for space, word in zip(spaces, spoken, strict=True))[1:]
    result = cleaner.clean(heard)
    seam, last = Seam(), None
    for space, word, decided in zip(spaces, spoken, result.words, strict=True):
        (trail, _, body), seam = write_word(seam, space, decided)
        if decided.removed:
            continue
        word.written = body
        if last:
            last.written = f"{last.written}{trail}"
        last = word
    if last:
        last.written = f"{last.written}{seam.close()}"
    return Turn(heard, result, speaker, spoken)


def bound_times(words: Sequence[Spoken], start: float, end: float) -> None:
    """Give the words of a cue that have no times of their own the nearest that are known."""
    before, after = Time(start, True), Time(end, True)
    for word in words:
        word.start = word.start or before
        before = (word.end or word.start)._replace(exact=False)
    for word in reversed(words):
        word.end = word.end or after
        assert word.start
        after = word.start if word.start.exact else word.end._replace(exact=False)
