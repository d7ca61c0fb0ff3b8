"""Whisper's JSON, as its command, OpenAI's API, whisper.cpp, WhisperX and transformers write it."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from unfalter.errors import UnfalterError
from unfalter.formats.results.document import ADVICE, About, Document, Entry, seconds
from unfalter.formats.transcript.copies import joining
from unfalter.formats.transcript.words import Chunk, Spoken
from unfalter.limits import check_words

_SEGMENT_LISTS = ("segments", "transcription", "chunks")
_WORD_LISTS = ("words", "word_segments")
# Such as [_BEG_], [_TT_150] and <|endoftext|>.
_SPECIAL_TOKEN = re.compile(r"\[_\w+\]|<\|[^|]*\|>")


def wrote(root: Any) -> bool:
    """Whether the file has segments, or a text."""
    if isinstance(root, dict):
        return _has_text(root) or any(isinstance(root.get(key), list) for key in _SEGMENT_LISTS)
    return isinstance(root, list)


def read(document: Document) -> None:
    """The segments are the speech. The lists of words and the whole text are copies."""
    root, transcript = document.root, document.transcript
    top = root if isinstance(root, dict) else {"segments": root}
    key = next((key for key in _SEGMENT_LISTS if top.get(key)), "segments")
    for number, segment in enumerate(top[key] if isinstance(top.get(key), list) else [], 1):
        _check(segment, f"{document.source}, segment {number}")
    segments = document.entries(top, key)
    whole = document.whole(top, "text")
    chunks = document.chunks(segments, "text", _about)
    _mark_breaks(segments, chunks, whole)
    words = transcript.hear(chunks or whole)
    first = 0
    for segment, chunk in zip(segments, chunks, strict=True):
        first -= chunk.joins
        stop = first + len(chunk.text.split())
        _read_word_lists(document, segment, words[first:stop])
        first = stop
    _read_word_lists(document, top, words)
    if chunks:
        transcript.repeat(whole, words)
    document.repairs.append(partial(_keep_turns, document, segments))


def _has_text(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("text"), str)


def _check(segment: Any, where: str) -> None:
    if not _has_text(segment):
        raise UnfalterError(f'{where}: no "text" in quotes; {ADVICE}')
    check_words(segment["text"], where=where)
    for entries in (segment[key] for key in _WORD_LISTS if segment.get(key) is not None):
        if not isinstance(entries, list) or not all(
            isinstance(entry, dict) and isinstance(entry.get(_text_key(entry)), str)
            for entry in entries
        ):
            raise UnfalterError(f'{where}: each of "words" needs a "word" in quotes; {ADVICE}')


def _text_key(entry: Entry) -> str:
    return "word" if "word" in entry else "text"


def _about(entry: Entry) -> About:
    start, end, per_second = entry.get("start"), entry.get("end"), 1
    if isinstance(offsets := entry.get("offsets"), dict):
        start, end, per_second = offsets.get("from"), offsets.get("to"), 1000
    elif isinstance(pair := entry.get("timestamp"), list) and len(pair) == 2:
        start, end = pair
    speaker = entry.get("speaker", entry.get("speaker_id"))
    return About(seconds(start, per_second), seconds(end, per_second), speaker)


def _mark_breaks(segments: list[Entry], chunks: list[Chunk], whole: list[Chunk]) -> None:
    """Say of each segment whether it opens a line or a turn, or goes on with a word."""
    texts = [chunk.text for chunk in chunks]
    are_apart = any(chunk.text.split() == " ".join(texts).split() for chunk in whole)
    opens_turn, speaker = False, None
    for segment, chunk, joins in zip(segments, chunks, joining(texts), strict=True):
        if chunk.text.strip():
            chunk.joins = joins and not (are_apart or opens_turn) and chunk.speaker == speaker
            chunk.opens_line, chunk.opens_turn = True, opens_turn
            opens_turn, speaker = False, chunk.speaker
        opens_turn |= segment.get("speaker_turn_next") is True


def _read_word_lists(document: Document, holder: Entry, words: Sequence[Spoken]) -> None:
    lists = [document.entries(holder, key) for key in _WORD_LISTS]
    # Vosk's result has this shape too, with its words under another name.
    if isinstance(holder.get("result"), list):
        lists.append(document.entries(holder, "result"))
    # whisper.cpp's tokens have their text and times. Whisper's own are only numbers.
    if isinstance(tokens := holder.get("tokens"), list) and all(map(_has_text, tokens)):
        tokens = document.entries(holder, "tokens")
        lists.append([token for token in tokens if not _SPECIAL_TOKEN.fullmatch(token["text"])])
    for entries in filter(None, lists):
        chunks = [document.chunk(entry, _text_key(entry), _about(entry)) for entry in entries]
        document.transcript.repeat(chunks, words)
        both = [entry for entry in entries if "word" in entry and _has_text(entry)]
        document.transcript.repeat(document.chunks(both, "text", _about), words)


def _keep_turns(document: Document, segments: list[Entry]) -> None:
    """If the segment that ends a speaker's turn goes, the one before it ends the turn."""
    for after, segment in pairwise(reversed(segments)):
        if document.is_dropped(after) and after.get("speaker_turn_next") is True:
            segment["speaker_turn_next"] = True
