"""Files that have a cue on each line: Whisper's TSV and CSV, and what Whisper prints."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from unfalter.errors import UnfalterError
from unfalter.formats.subtitles.cues import CLOCK, Cue, seconds, split_lines

# faster-whisper's users print seconds.
_TIME = rf"({CLOCK}|\d{{1,6}}\.\d{{1,3}})s?"
# whisper.cpp puts two spaces after the times. A third is the text's own, and opens a word.
_CONSOLE_TIMES = re.compile(rf"(?:[ \t]|\x1b\[[\d;]*+m)*+\[{_TIME}\s*+--?>\s*+{_TIME}\] {{0,2}}")
# Such as "whisper_init_state: kv self size = 3 MB" and "system_info: n_threads = 4".
_LOG = re.compile(r"(?:[a-z]++_\w++|main) *+:")
_MILLISECONDS = re.compile(r'[ "]*+(\d{1,12})(?:\.0++)?[ "]*+')
# A spreadsheet may put a title and notes above the header.
_HEADER_LINES = 8


class _Header(NamedTuple):
    names: Sequence[str] = ("start", "end", "text")
    separator: str = "\t"


def is_console(lines: list[str]) -> bool:
    """Whether a third of these lines are times and a text, leaving out whisper.cpp's log."""
    others = [line for line in lines if not _LOG.match(line)]
    timed = sum(
        bool(line[times.end() :].strip())
        for line in others
        if (times := _CONSOLE_TIMES.match(line))
    )
    return timed > 0 and 3 * timed >= len(others)


def read_console(text: str, source: str) -> tuple[str, list[Cue]]:
    """What comes before the first cue, and the cues. A line with no times is the program's log."""
    cues: list[Cue] = []
    others: list[list[str]] = [[]]
    for line in split_lines(text):
        if times := _CONSOLE_TIMES.match(line):
            said = line[times.end() :].rstrip()
            space = line[times.end() + len(said) :]
            cues.append(Cue("", times[0], said, space, "", seconds(times[1]), seconds(times[2])))
            others.append([])
        else:
            others[-1].append(line)
    if not cues:
        raise UnfalterError(
            f"{source}: no line opens with times such as [00:01.000 --> 00:02.000]; choose another "
            "--format"
        )
    return _with_notes(cues, others)


def _header(line: str) -> _Header | None:
    for separator in "\t,;":
        names = [name.strip().strip('"').lower() for name in line.split(separator)]
        if set(_Header().names) <= set(names):
            return _Header(names, separator)
    return None


def find_header(lines: list[str]) -> int | None:
    """Which line is the header of Whisper's TSV, or of whisper.cpp's CSV, if one is."""
    return next((at for at, line in enumerate(lines[:_HEADER_LINES]) if _header(line)), None)


def read_tsv(text: str, source: str) -> tuple[str, list[Cue]]:
    """What comes before the first row, and the rows as cues. Times are in milliseconds."""
    lines = split_lines(text)
    first, header = find_header(lines) or 0, _Header()
    cues: list[Cue] = []
    others = [lines[:first]]
    for number, line in enumerate(lines[first:], first + 1):
        header = (named := _header(line)) or header
        if named or not line.replace(header.separator, "").strip():
            others[-1].append(line)
        else:
            cues.append(_row(line, header, f"{source}, line {number}"))
            others.append([])
    return _with_notes(cues, others)


def _with_notes(cues: list[Cue], others: list[list[str]]) -> tuple[str, list[Cue]]:
    """`others` has the lines before the first cue, and then those after each."""
    for cue, notes in zip(cues, others[1:], strict=True):
        cue.notes = "".join(notes)
    return "".join(others[0]), cues


def _row(line: str, header: _Header, where: str) -> Cue:
    names, separator = header
    # A cell in quotes can hold a comma. Whisper writes no tab in a text, and quotes none.
    quoted = "" if separator == "\t" else r'"(?:[^"]++|"")*+"|'
    pattern = rf"(?:^|{separator})({quoted}[^{separator}]*+)"
    cells = dict(zip(names, re.finditer(pattern, line.rstrip("\r\n")), strict=False))
    start, end = (
        _MILLISECONDS.fullmatch(cells[name][1]) if name in cells else None
        for name in ("start", "end")
    )
    if not start or not end:
        raise UnfalterError(
            f"{where}: expected a start and an end in whole milliseconds, and a text; mend it, or "
            "choose another --format"
        )
    first, stop = cells["text"].span(1) if "text" in cells else (0, 0)
    if quoted and stop - first > 1 and line[first] == line[stop - 1] == '"':
        first, stop = first + 1, stop - 1
    said = line[first:stop].rstrip()
    times = int(start[1]) / 1000, int(end[1]) / 1000
    speaker = cells["speaker"][1].strip('" ') if "speaker" in cells else ""
    return Cue("", line[:first], said, line[first + len(said) :], "", *times, speaker=speaker)
