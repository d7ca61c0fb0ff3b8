"""Cleaning SRT and WebVTT."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from unfalter.cleaner import Cleaner
from unfalter.formats import markup
from unfalter.formats.cues import LINE_BREAK, Cue, read_cues
from unfalter.formats.markup import Line
from unfalter.formats.turns import LONG_SILENCE_SECONDS, Cleaned, bound_times, clean_turn

# A line break, with any blank lines after it.
_BREAKS = re.compile(rf"((?:{LINE_BREAK})(?:[ \t]*(?:{LINE_BREAK}))*)")
# Rolling captions hold the finished line on its own for a moment, before the next is typed.
_HOLD_SECONDS = 0.05


@dataclass
class _Shown:
    """A cue's lines, each with the line break before it."""

    cue: Cue
    lines: list[tuple[str, Line]]
    echo: Line | None = None
    """Its first line, if that only shows the last cue's last line again."""


@dataclass
class _Speech:
    speaker: str
    lines: list[Line] = field(default_factory=list)


def clean_subtitles(cleaner: Cleaner, text: str, source: str, is_vtt: bool) -> Cleaned:
    """Clean each speaker's words across the cues, and drop the cues that are left empty."""
    head, cues = read_cues(text, is_vtt, source)
    shown: list[_Shown] = []
    for cue in cues:
        shown.append(_read(cue, shown[-1] if shown else None))
    turns = []
    for speech in _speeches(shown):
        spoken = [word.spoken for line in speech.lines for word in line.words]
        turns.append(clean_turn(cleaner, spoken, speech.speaker))
        _pass_on_label(speech.lines)
    written = (head + "".join(_write(shown, is_vtt))).rstrip()
    # The file ends as it did, whichever cue is now the last.
    return Cleaned(written + text[len(text.rstrip()) :] if written or not cues else "", turns)


def _read(cue: Cue, before: _Shown | None) -> _Shown:
    parts = ["", *_BREAKS.split(cue.text)]
    lines = [
        ("" if count else line_break, markup.read_line(voice))
        for line_break, text in zip(parts[::2], parts[1::2], strict=True)
        for count, voice in enumerate(markup.split_voices(text))
    ]
    shown, spoken = _Shown(cue, lines), [line for _, line in lines if line.words]
    rolls = len(spoken) > 1 or cue.end - cue.start <= _HOLD_SECONDS
    if before and spoken and rolls and cue.start - before.cue.end <= _HOLD_SECONDS:
        last = next((line for _, line in reversed(before.lines) if line.words), Line())
        if _said(last) == _said(spoken[0]) and not spoken[0].changes_speaker:
            shown.echo = spoken.pop(0)
            for word, original in zip(shown.echo.words, last.words, strict=True):
                word.spoken = original.spoken
    bound_times([word.spoken for line in spoken for word in line.words], cue.start, cue.end)
    return shown


def _said(line: Line) -> tuple[str, ...]:
    return line.speaker, *(word.spoken.text for word in line.words)


def _speeches(shown: list[_Shown]) -> list[_Speech]:
    """A line with no label goes on from the last, unless a long silence parts them."""
    speeches, end = [_Speech("")], 0.0
    for each in shown:
        if abs(each.cue.start - end) > LONG_SILENCE_SECONDS:
            speeches.append(_Speech(speeches[-1].speaker))
        end = each.cue.end
        for _, line in each.lines:
            if line is each.echo:
                continue
            if line.changes_speaker or line.speaker not in ("", speeches[-1].speaker):
                speeches.append(_Speech(line.speaker))
            speeches[-1].lines += [line] * bool(line.words)
    return [speech for speech in speeches if speech.lines]


def _pass_on_label(lines: list[Line]) -> None:
    """If the line that names a speaker is emptied, the next of that speaker's takes the name."""
    orphan: list[str] = []
    for line in lines:
        if markup.is_emptied(line):
            orphan = markup.naming(line) or orphan
        else:
            if not line.label and not line.speaker:
                line.label = orphan
            orphan = []


def _write(shown: list[_Shown], is_vtt: bool) -> Iterator[str]:
    dropped = 0
    for each in shown:
        cue, spoken = each.cue, [line for _, line in each.lines if line.words]
        if spoken and all(map(markup.is_emptied, spoken)):
            dropped += 1
            yield cue.notes
            continue
        # SRT's numbers are a count. WebVTT's identifiers are names, which a style may refer to.
        name, number = cue.name, cue.name.strip()
        if dropped and number and not is_vtt:
            name = name.replace(number, str(max(1, int(number) - dropped)))
        yield name + cue.times + _write_text(each.lines, is_vtt) + cue.space + cue.notes


def _write_text(lines: list[tuple[str, Line]], is_vtt: bool) -> str:
    text, started = "", False
    for line_break, line in lines:
        emptied = markup.is_emptied(line)
        text += line_break * (started and not emptied) + markup.write_line(line, is_vtt)
        started = started or not emptied
    return text
