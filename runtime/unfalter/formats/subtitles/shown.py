"""What a cue shows: its lines, and the times of their words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from unfalter.formats.subtitles import markup
from unfalter.formats.subtitles.cues import LINE_BREAK, Cue
from unfalter.formats.subtitles.labels import Place, are_all_named
from unfalter.formats.subtitles.markup import Line, MarkedWord
from unfalter.formats.transcript.words import Chunk, Time

# A line break, with any blank lines after it.
_BREAKS = re.compile(rf"((?:{LINE_BREAK})(?:[ \t]*+(?:{LINE_BREAK}))*+)")


@dataclass(slots=True)
class Shown:
    """A cue, taken apart."""

    cue: Cue
    breaks: list[str]
    """The line break before each line. There is none before a second voice on one line."""
    lines: list[Line]
    words: list[MarkedWord]
    again: int = 0
    """How many of the words, from the first, the last cue has shown already."""


def read_shown(cues: Sequence[Cue]) -> list[Shown]:
    """Each cue's lines."""
    split = [["", *_BREAKS.split(cue.text)] for cue in cues]
    is_meeting = are_all_named(markup.visible(parts[1]).strip() for parts in split)
    first: Place = "first line in a meeting" if is_meeting else "first line"
    shown = []
    for cue, parts in zip(cues, split, strict=True):
        breaks, lines = [], list[Line]()
        for line_break, text in zip(parts[::2], parts[1::2], strict=True):
            for count, voice in enumerate(markup.split_voices(text)):
                breaks.append("" if count else line_break)
                lines.append(markup.read_line(voice, "later line" if lines else first))
        shown.append(Shown(cue, breaks, lines, [word for line in lines for word in line.words]))
    return shown


def bound_times(chunks: Sequence[Chunk], start: float, end: float) -> None:
    """Give the words of a cue that have no times of their own the nearest that are known."""
    before, after = Time(start, start <= end), Time(max(start, end), start <= end)
    for chunk in chunks:
        chunk.start = chunk.start or before
        before = (chunk.end or chunk.start)._replace(exact=False)
    for chunk in reversed(chunks):
        chunk.end = chunk.end or after
        assert chunk.start
        after = chunk.start if chunk.start.exact else chunk.end._replace(exact=False)
