"""A transcript's words, and the chunks of a file that they are written in."""

from dataclasses import dataclass, field
from typing import NamedTuple

# No repair spans a silence as long as this.
LONG_SILENCE_SECONDS = 10.0


class Time(NamedTuple):
    """A moment in the recording."""

    seconds: float
    exact: bool = True
    """False if it is only a bound: the start or end of a cue that has other words too."""


@dataclass(slots=True, eq=False)
class Chunk:
    """One place in a file that holds speech: a part of a word, a word, or many words."""

    text: str
    start: Time | None = None
    end: Time | None = None
    speaker: str | None = None
    joins: bool = False
    """Whether it goes on with the last chunk's word, as "er" does after " bank"."""
    opens_line: bool = False
    opens_turn: bool = False
    """Whether someone else speaks now, even if the file does not say who."""
    written: str = field(init=False)
    """What the file should hold here. It is `text` until the transcript is cleaned."""

    def __post_init__(self) -> None:
        self.written = self.text

    @property
    def is_emptied(self) -> bool:
        """Whether all of its words are removed."""
        return bool(self.text) and not self.written


@dataclass(slots=True, eq=False)
class Spoken:
    """One word, however many chunks it is spread over and however many copies the file has."""

    text: str
    opens_line: bool = False
    opens_turn: bool = False
    speaker: str | None = None
    start: Time | None = None
    end: Time | None = None
    written: str | None = None
    """Once it is cleaned: the word with its new capital and punctuation; None if removed."""


def is_long_after(before: Spoken, word: Spoken) -> bool:
    """Whether a long silence parts two words."""
    if before.end is None or word.start is None:
        return False
    return word.start.seconds - before.end.seconds > LONG_SILENCE_SECONDS


def letters(text: str) -> str:
    """What all copies of a word share, whatever their case and punctuation."""
    return "".join(filter(str.isalnum, text)).casefold()
