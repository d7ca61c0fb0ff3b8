"""Cleaning Whisper's JSON, as its own command, its API, WhisperX and its other ports write it."""

import json
import re
from dataclasses import dataclass
from typing import Any

from unfalter.cleaner import Cleaner
from unfalter.errors import UnfalterError
from unfalter.formats import json_text
from unfalter.formats.turns import LONG_SILENCE_SECONDS, Cleaned, Spoken, bound_times, clean_turn
from unfalter.formats.word_lists import Entry, WordList, is_time, text_key
from unfalter.limits import check_words

_SEGMENT_LISTS = ("segments", "transcription", "chunks")
_WORD_LISTS = ("words", "word_segments")
_ADVICE = "give Whisper's JSON, or choose another --format"


@dataclass
class _Segment:
    fields: Entry
    words: list[Spoken]
    speakers: list[str]
    span: tuple[float, float] | None


def clean_whisper(cleaner: Cleaner, text: str, source: str) -> Cleaned:
    """Clean each speaker's words across the segments, and drop those that are left empty."""
    if not text.strip():
        return Cleaned(text, [])
    root = json_text.parse(text, source, _ADVICE)
    listed = _segment_list(root, source)
    lists: list[WordList] = []
    segments = [
        _read_segment(fields, lists, f"{source}, segment {number}")
        for number, fields in enumerate(listed or [root] * _has_text(root), 1)
    ]
    words = [word for segment in segments for word in segment.words]
    if listed and isinstance(root, dict):
        lists += [WordList(entries, words) for entries in _word_lists(root, source)]
    for segment in segments:
        if segment.span:
            bound_times(segment.words, *segment.span)
    turns = [clean_turn(cleaner, spoken, speaker) for speaker, spoken in _speeches(segments)]
    if all(word.written == word.text for word in words):
        return Cleaned(text, turns)
    for word_list in lists:
        word_list.cut()
    kept = [segment.fields for segment in segments if _rewrite(segment)]
    if listed:
        listed[:] = kept
        if _has_text(root):
            whole = " ".join(word.written for word in words if word.written is not None)
            root["text"] = _in_place_of(root["text"], whole)
    return Cleaned(_dump(root, text), turns)


def _has_text(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("text"), str)


def _segment_list(root: Any, source: str) -> list[Any]:
    """The file's own list of segments; empty if it has only a text."""
    holders = [root.get(key) for key in _SEGMENT_LISTS] if isinstance(root, dict) else [root]
    found = [value for value in holders if value is not None]
    if found and isinstance(found[0], list):
        return found[0]
    if found or not _has_text(root):
        raise UnfalterError(f'{source}: JSON with no list of "segments" or "text"; {_ADVICE}')
    return []


def _word_lists(fields: Entry, where: str) -> list[list[Entry]]:
    found = [fields[key] for key in _WORD_LISTS if fields.get(key) is not None]
    for entries in found:
        if not isinstance(entries, list) or not all(
            isinstance(entry, dict) and isinstance(entry.get(text_key(entry)), str)
            for entry in entries
        ):
            raise UnfalterError(f'{where}: each of "words" needs a "word" in quotes; {_ADVICE}')
    return found


def _read_segment(fields: Any, lists: list[WordList], where: str) -> _Segment:
    if not _has_text(fields):
        raise UnfalterError(f'{where}: no "text" in quotes; {_ADVICE}')
    check_words(fields["text"], where=where)
    words = [Spoken(text, opens_line=not at) for at, text in enumerate(fields["text"].split())]
    speakers = [_speaker(fields, "")] * len(words)
    for entries in _word_lists(fields, where):
        lists.append(WordList(entries, words))
        for entry, place in lists[-1].placed():
            speakers[place] = _speaker(entry, speakers[place])
    return _Segment(fields, words, speakers, _span(fields))


def _speaker(fields: Entry, otherwise: str) -> str:
    return otherwise if fields.get("speaker") is None else str(fields["speaker"])


def _span(fields: Entry) -> tuple[float, float] | None:
    start, end, scale = fields.get("start"), fields.get("end"), 1
    if isinstance(offsets := fields.get("offsets"), dict):
        start, end, scale = offsets.get("from"), offsets.get("to"), 1000
    elif isinstance(pair := fields.get("timestamp"), list) and len(pair) == 2:
        start, end = pair
    return (start / scale, end / scale) if is_time(start) and is_time(end) else None


def _speeches(segments: list[_Segment]) -> list[tuple[str, list[Spoken]]]:
    speeches: list[tuple[str, list[Spoken]]] = []
    end = 0.0
    for segment in segments:
        start, stop = segment.span or (end, end)
        parted, end = start - end > LONG_SILENCE_SECONDS, stop
        for word, speaker in zip(segment.words, segment.speakers, strict=True):
            if parted or not speeches or speeches[-1][0] != speaker:
                speeches.append((speaker, []))
            speeches[-1][1].append(word)
            parted = False
    return speeches


def _rewrite(segment: _Segment) -> bool:
    """Put the segment's clean text in it, and say whether it is still wanted."""
    kept = [word.written for word in segment.words if word.written is not None]
    if kept != [word.text for word in segment.words]:
        segment.fields["text"] = _in_place_of(segment.fields["text"], " ".join(kept))
    return bool(kept) or not segment.words


def _in_place_of(old: str, new: str) -> str:
    """Whisper starts a text with a space, and its readers join texts with nothing between."""
    return new and old[: len(old) - len(old.lstrip())] + new + old[len(old.rstrip()) :]


def _dump(root: Any, original: str) -> str:
    """JSON that is indented, escaped and ended as the original was."""
    indent = re.search(r"\n([ \t]*)\S", original.strip())
    escaped = original.isascii()
    text = json.dumps(root, indent=indent and indent[1], ensure_ascii=escaped)
    text = text.replace("\n", "\r\n") if "\r\n" in original else text
    return text + original[len(original.rstrip()) :]
