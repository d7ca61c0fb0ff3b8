"""Which format a file is in, and cleaning it as that."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import Literal, NamedTuple, get_args

from unfalter.cleaner import Cleaner
from unfalter.errors import UnfalterError
from unfalter.formats import json_text
from unfalter.formats.subtitles import cues, timed_lines
from unfalter.formats.transcript.turns import Turn
from unfalter.limits import check_words

# "whisper" is another name for "json".
Format = Literal["text", "srt", "vtt", "json", "tsv", "console", "whisper"]
FORMATS: tuple[Format, ...] = get_args(Format)

_BY_EXTENSION: dict[str, Format] = {".srt": "srt", ".vtt": "vtt", ".json": "json"}
_BY_OPENING: dict[Format, re.Pattern[str]] = {
    # JSON under a comment or in a fence is refused as JSON, since cleaning it as text breaks it.
    "json": re.compile(r'(?:(?://|/\*|#|```).*+\s*+)?(?:\[\s*+)?\{\s*+["}]'),
    "vtt": re.compile(r"WEBVTT(?:\s|$)"),
    "srt": re.compile(rf"(?:\d++\s++)?{cues.CLOCK} *+--> *+{cues.CLOCK}[^\S\r\n]*+(?:[\r\nX]|$)"),
    "tsv": re.compile(r"\d++\t\d++\t"),
}


class Cleaned(NamedTuple):
    """A file, cleaned."""

    text: str
    """In the format that it came in."""
    turns: Sequence[Turn]
    form: Format


def format_of(name: str) -> Format:
    """The format that a file's extension stands for."""
    return _BY_EXTENSION.get(PurePath(name).suffix.lower(), "text")


def detect(text: str, name: str) -> Format:
    """The format that a file's content shows; failing that, the one that its name stands for."""
    body = text.lstrip()
    for form, opening in _BY_OPENING.items():
        if opening.match(body):
            return form
    if (named := format_of(name)) != "text":
        return named
    if body.startswith("[") and json_text.is_json(body):
        return "json"
    lines = [line for line in cues.split_lines(body) if line.strip()]
    if timed_lines.find_header(lines) is not None:
        return "tsv"
    return "console" if timed_lines.is_console(lines) else "text"


def clean_as(form: Format | None, cleaner: Cleaner, text: str, source: str) -> Cleaned:
    """Clean a file's text; with no format, as the one that it has. `source` is the file's name."""
    if form is not None and form not in FORMATS:
        raise UnfalterError(f"unknown format {form!r}; choose from {', '.join(FORMATS)}")
    form = "json" if form == "whisper" else form or detect(text, source)
    if form != "text" and not text.strip():
        return Cleaned(text, [], form)
    # A reader is loaded only when it is needed, since start-up is most of a short job.
    if form == "json":
        from unfalter.formats.results.makers import read_results

        document = read_results(text, source)
        turns = document.transcript.clean(cleaner)
        return Cleaned(document.write(text, turns) if document.is_changed else text, turns, form)
    for number, line in enumerate(text.split("\n"), 1):
        check_words(line, where=f"{source}, line {number}")
    if form == "text":
        result = cleaner.clean(text)
        return Cleaned(result.text, [Turn(text, result)], form)
    from unfalter.formats.subtitles.captions import Captions

    head, found = _read_cues(form, text, source)
    captions = Captions(head, found, source, rolls=form in ("srt", "vtt"), loops=cleaner.cuts_loops)
    turns = captions.transcript.clean(cleaner)
    return Cleaned(captions.write(text) if _has_cuts(turns) else text, turns, form)


def _read_cues(form: Format, text: str, source: str) -> tuple[str, list[cues.Cue]]:
    if form == "tsv":
        return timed_lines.read_tsv(text, source)
    if form == "console":
        return timed_lines.read_console(text, source)
    return cues.read_cues(text, form == "vtt", source)


def _has_cuts(turns: Sequence[Turn]) -> bool:
    return any(word.written != word.text for turn in turns for word in turn.spoken)
