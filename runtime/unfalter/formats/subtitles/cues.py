"""The cues of an SRT or WebVTT file, found so that all else can be written back as it was."""

import re
from dataclasses import dataclass

from unfalter.errors import UnfalterError

CLOCK = r"(?:\d{1,6}:)?[0-5]?\d:[0-5]?\d(?:[.,]\d{1,3})?"
# Each careless conversion to Windows' line ends adds a CR.
LINE_BREAK = r"\r{0,3}\n|\r"

_TIMES = re.compile(rf"\s*+({CLOCK})\s*+-->\s*+({CLOCK})(?:\s.*)?", re.DOTALL)
_LIKE_TIMES = re.compile(r"\s*\d\S*:\S*\s*-->|\s*-->\s*\d|\s*\d+:\d+\S*[.,]\d+\s*[-=>\u2013\u2192]")
_LIKE_TIMES_CHARACTERS = 80
_LINE = re.compile(rf"[^\r\n]*+(?:{LINE_BREAK})|[^\r\n]+")
_NUMBER = re.compile(r"\s*+[0-9]{1,9}\s*+")
# Files that were joined end to end have a header each, and a BOM too.
_HEADER = re.compile(r"\ufeff?WEBVTT(?:\s|$)")
_OTHER_BLOCK = re.compile(rf"(?:NOTE|STYLE|REGION)(?:\s|$)|{_HEADER.pattern}")


@dataclass(slots=True)
class Cue:
    """One cue as it is written. Its parts, in order, are all of the file up to the next cue."""

    name: str
    """Its number or identifier, with the line break; empty if it has none."""
    times: str
    text: str
    space: str
    """The line breaks after the text."""
    notes: str
    """WebVTT's comments and other blocks that follow it."""
    start: float
    end: float
    is_counted: bool = False
    """SRT's numbers are a count. WebVTT's identifiers are names, which a style may refer to."""
    speaker: str = ""


def split_lines(text: str) -> list[str]:
    """Each line with its line break."""
    return _LINE.findall(text)


def seconds(clock: str) -> float:
    """A time such as 01:02:03,450."""
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**power for power, part in enumerate(parts)), 3)


def read_cues(text: str, is_vtt: bool, source: str) -> tuple[str, list[Cue]]:
    """What comes before the first cue, and the cues."""
    return _Reader(text, is_vtt, source).read()


class _Reader:
    """Goes by the lines that have times, since real files have blank lines in any place."""

    def __init__(self, text: str, is_vtt: bool, source: str) -> None:
        self._lines = split_lines(text)
        self._is_vtt, self._source = is_vtt, source
        self._filled = [at for at, line in enumerate(self._lines) if line.strip()]
        self._double_spaced = all(self._is_after_blank(at) for at in self._filled)

    def read(self) -> tuple[str, list[Cue]]:
        lines, filled = self._lines, self._filled
        if self._is_vtt and filled and not lines[filled[0]].lstrip().startswith("WEBVTT"):
            raise self._error(filled[0], "a WebVTT file starts with WEBVTT")
        timed = [rank for rank, at in enumerate(filled) if self._has_times(at)]
        firsts = [rank - self._is_named(rank) for rank in timed]
        if not self._is_vtt and filled and (not firsts or firsts[0]):
            numbered = _NUMBER.fullmatch(lines[filled[0]]) and len(filled) > 1
            raise self._error(filled[bool(numbered)], "expected a cue's times")
        stops = [*firsts[1:], len(filled)] if firsts else []
        head = "".join(lines[: filled[firsts[0]]] if firsts else lines)
        if self._is_vtt:
            self._check_no_stray_text(filled[1 : firsts[0] if firsts else None], in_cue=False)
        return head, [self._cue(*ranks) for ranks in zip(firsts, timed, stops, strict=True)]

    def _has_times(self, at: int) -> bool:
        line = self._lines[at]
        if _TIMES.fullmatch(line):
            return True
        # An arrow in a cue's text is only an arrow.
        is_numbered = "-->" in line and self._is_after_blank(at - 1, _NUMBER)
        if is_numbered or _LIKE_TIMES.match(line[:_LIKE_TIMES_CHARACTERS]):
            example = "00:01:02.500 --> 00:01:04.000".replace(".", "." if self._is_vtt else ",")
            raise self._error(at, f"a cue's times should look like {example}")
        return False

    def _is_after_blank(self, at: int, pattern: re.Pattern[str] | None = None) -> bool:
        matches = at >= 0 and (pattern is None or pattern.fullmatch(self._lines[at]))
        return bool(matches) and (at == 0 or not self._lines[at - 1].strip())

    def _is_named(self, rank: int) -> bool:
        """Whether the line before these times is the cue's number or identifier."""
        if rank <= self._is_vtt or _TIMES.fullmatch(self._lines[self._filled[rank - 1]]):
            return False
        at = self._filled[rank - 1]
        before = at - self._filled[rank - 2] if rank > 1 else 2
        after = self._filled[rank] - at
        if _NUMBER.fullmatch(self._lines[at]):
            return after == 1 or before > 1
        return self._is_vtt and before > after and not _OTHER_BLOCK.match(self._lines[at])

    def _cue(self, first: int, timed: int, stop: int) -> Cue:
        lines, filled = self._lines, self._filled
        at, body = filled[timed], filled[timed + 1 : stop]
        times = _TIMES.fullmatch(lines[at])
        assert times
        notes = self._check_no_stray_text(body, in_cue=True)
        last = filled[stop] if stop < len(filled) else len(lines)
        written = "".join(lines[at + 1 : notes or last])
        text = written.rstrip()
        return Cue(
            "".join(lines[filled[first] : at]),
            lines[at],
            text,
            written[len(text) :],
            "".join(lines[notes or last : last]),
            seconds(times[1]),
            seconds(times[2]),
            is_counted=first < timed and not self._is_vtt,
        )

    def _check_no_stray_text(self, body: list[int], in_cue: bool) -> int | None:
        """Refuse a block that is a cue without its times. Gives the line of the first comment."""
        notes = None
        for rank, at in enumerate(body):
            if not self._is_after_blank(at) and not _HEADER.match(self._lines[at]):
                continue
            if self._is_vtt and _OTHER_BLOCK.match(self._lines[at]):
                notes = notes or at
            elif in_cue and rank == 0:
                continue
            elif _NUMBER.fullmatch(self._lines[at]):
                raise self._error(body[min(rank + 1, len(body) - 1)], "expected a cue's times")
            elif self._is_vtt and not self._double_spaced and not self._lines[at - 1].strip("\r\n"):
                raise self._error(at, "expected a cue's times")
        return notes

    def _error(self, at: int, cause: str) -> UnfalterError:
        return UnfalterError(
            f"{self._source}, line {at + 1}: {cause}; mend it, or choose another --format"
        )
