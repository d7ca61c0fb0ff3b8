"""Files that have a cue on each line: Whisper's TSV, and what Whisper prints as it works."""

import re

from unfalter.errors import UnfalterError
from unfalter.formats.subtitles.cues import CLOCK, Cue, seconds, split_lines

# whisper.cpp puts two spaces after the times. A third is the text's own, and opens a word.
_CONSOLE_TIMES = re.compile(rf"[ \t]*+\[({CLOCK}) *+--?> *+({CLOCK})\] {{0,2}}")
# Such as "whisper_init_state: kv self size = 3 MB" and "system_info: n_threads = 4".
_LOG = re.compile(r"(?:[a-z]++_\w++|main) *+:")
_COLUMNS = ["start", "end", "text"]
_MILLISECONDS = re.compile(r" *+\d{1,12} *+")


def is_console(lines: list[str]) -> bool:
    """Whether a third of these lines open with times, once whisper.cpp's log is left out."""
    others = [line for line in lines if not _LOG.match(line)]
    timed = sum(bool(_CONSOLE_TIMES.match(line)) for line in others)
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


def columns(line: str) -> list[str] | None:
    """The names in a header of Whisper's TSV; None if the line is not one."""
    names = [name.strip().strip('"').lower() for name in line.split("\t")]
    return names if set(_COLUMNS) <= set(names) else None


def read_tsv(text: str, source: str) -> tuple[str, list[Cue]]:
    """The header, and the rows as cues. Times are in milliseconds."""
    names = _COLUMNS
    cues: list[Cue] = []
    others: list[list[str]] = [[]]
    for number, line in enumerate(split_lines(text), 1):
        if header := columns(line):
            names = header
        if header or not line.strip():
            others[-1].append(line)
        else:
            cues.append(_row(line, names, f"{source}, line {number}"))
            others.append([])
    return _with_notes(cues, others)


def _with_notes(cues: list[Cue], others: list[list[str]]) -> tuple[str, list[Cue]]:
    """`others` has the lines before the first cue, and then those after each."""
    for cue, notes in zip(cues, others[1:], strict=True):
        cue.notes = "".join(notes)
    return "".join(others[0]), cues


def _row(line: str, names: list[str], where: str) -> Cue:
    cells = line.rstrip("\r\n").split("\t", len(names) - 1)
    row = dict(zip(names, cells, strict=False))
    if not all(_MILLISECONDS.fullmatch(row.get(name, "")) for name in ("start", "end")):
        raise UnfalterError(
            f"{where}: expected a start and an end in whole milliseconds, and a text, with tabs "
            "between them; mend it, or choose another --format"
        )
    before = sum(len(cell) + 1 for cell in cells[: names.index("text")])
    said = row.get("text", "").rstrip()
    start, end = int(row["start"]) / 1000, int(row["end"]) / 1000
    rest = line[before + len(said) :]
    return Cue("", line[:before], said, rest, "", start, end, speaker=row.get("speaker", ""))
