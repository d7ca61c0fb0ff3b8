"""Amazon Transcribe's result. Times are seconds in quotes, and punctuation has items of its own."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

from unfalter.errors import UnfalterError
from unfalter.formats.results.document import ADVICE, About, Document, Entry, seconds
from unfalter.formats.transcript.words import Chunk, Spoken

Span = tuple[float | None, float | None]


def wrote(root: Any) -> bool:
    """Whether the file has Amazon's transcripts."""
    results = root.get("results") if isinstance(root, dict) else None
    return isinstance(results, dict) and "transcripts" in results


def read(document: Document) -> None:
    """The items are the speech. The transcript, the channels and the segments are copies."""
    results, transcript = document.root["results"], document.transcript
    channels = document.entries(document.part(results, "channel_labels"), "channels")
    items = document.entries(results, "items") or [
        item for channel in channels for item in document.entries(channel, "items")
    ]
    whole = [
        chunk
        for entry in document.entries(results, "transcripts")
        for chunk in document.whole(entry, "transcript")
    ]
    chunks = _read_items(document, items)
    labels = _channel_labels(document, items, channels)
    speakers = _read_speaker_labels(document, items)
    for item, chunk, label in zip(items, chunks, labels, strict=True):
        chunk.speaker = chunk.speaker or speakers.get(_span(item)) or label or None
    words = transcript.hear(chunks or whole)
    if chunks:
        transcript.repeat(whole, words)
    by_channel = _by_channel(chunks, labels, words)
    for channel in channels if results.get("items") else []:
        copy = _read_items(document, document.entries(channel, "items"))
        transcript.repeat(copy, by_channel[_channel(channel)])
    _read_audio_segments(document, items, words, by_channel)
    _read_alternatives(document, words)
    rated = document.entries(results, "toxicity_detection")
    transcript.repeat(document.chunks(rated, "text", _about), words)


def _span(entry: Entry) -> Span:
    return seconds(entry.get("start_time")), seconds(entry.get("end_time"))


def _about(entry: Entry) -> About:
    return About(*_span(entry), entry.get("speaker_label"))


def _channel(entry: Entry) -> str:
    return str(entry.get("channel_label") or "")


def _read_items(document: Document, items: list[Entry]) -> list[Chunk]:
    chunks = []
    for item in items:
        guesses = [item] if "content" in item else document.entries(item, "alternatives")
        if not guesses:
            raise UnfalterError(f'{document.source}: an item has no "alternatives"; {ADVICE}')
        chunks.append(document.chunk(guesses[0], "content", _about(item)))
        # The other guesses at a word stay or go with their item, as they are.
        document.chunks(guesses[1:], "content", _about)
        chunks[-1].joins = item.get("type") == "punctuation"
    document.repairs.append(partial(_drop_items, document, items, chunks))
    return chunks


def _drop_items(document: Document, items: list[Entry], chunks: list[Chunk]) -> None:
    for item, chunk in zip(items, chunks, strict=True):
        if chunk.is_emptied:
            document.drop(item)


def _channel_labels(document: Document, items: list[Entry], channels: list[Entry]) -> list[str]:
    """Each item's channel. Older results say it only in the channels' own lists."""
    by_span = {
        _span(item): _channel(channel)
        for channel in channels
        for item in document.entries(channel, "items")
    }
    labels: list[str] = []
    for item in items:
        is_mark = item.get("type") == "punctuation" and labels
        labels.append(labels[-1] if is_mark else _channel(item) or by_span.get(_span(item), ""))
    return labels


def _by_channel(
    chunks: list[Chunk], labels: list[str], words: list[Spoken]
) -> dict[str, list[Spoken]]:
    grouped: dict[str, list[Spoken]] = defaultdict(list)
    stop = 0
    for chunk, label in zip(chunks, labels, strict=True):
        first, stop = stop, stop + max(0, len(chunk.text.split()) - (chunk.joins and stop > 0))
        grouped[label] += words[first:stop]
    return grouped


def _read_speaker_labels(document: Document, items: list[Entry]) -> dict[Span, str]:
    """Who speaks at each word's times. These lists have an entry for each word, but no text."""
    results = document.root["results"]
    is_list = isinstance(results.get("speaker_labels"), list)
    holders = (
        document.entries(results, "speaker_labels")
        if is_list
        else [document.part(results, "speaker_labels")]
    )
    segments = [segment for holder in holders for segment in document.entries(holder, "segments")]
    document.repairs.append(partial(_drop_speaker_labels, document, segments, items))
    return {
        _span(entry): str(entry.get("speaker_label") or segment.get("speaker_label") or "")
        for segment in segments
        for entry in document.entries(segment, "items")
    }


def _drop_speaker_labels(document: Document, segments: list[Entry], items: list[Entry]) -> None:
    kept = {_span(item) for item in items if not document.is_dropped(item)}
    gone = set(map(_span, items)) - kept
    for segment in segments:
        entries = segment.get("items") or []
        cut = [entry for entry in entries if _span(entry) in gone]
        for entry in cut + [segment] * (0 < len(cut) == len(entries)):
            document.drop(entry)


def _read_audio_segments(
    document: Document,
    items: list[Entry],
    words: Sequence[Spoken],
    by_channel: dict[str, list[Spoken]],
) -> None:
    grouped = defaultdict(list)
    for segment in document.entries(document.root["results"], "audio_segments"):
        grouped[_channel(segment)].append(segment)
    for label, segments in grouped.items():
        copy = document.chunks(segments, "transcript", _about)
        document.transcript.repeat(copy, by_channel.get(label) or words)
        document.repairs.append(partial(_drop_ids, document, segments, items))


def _drop_ids(document: Document, segments: list[Entry], items: list[Entry]) -> None:
    """A segment lists its items' ids. An emptied one may hand a full stop to the one before."""
    gone = {str(item.get("id")) for item in items if document.is_dropped(item)}
    before: list[Any] = []
    for segment in segments:
        if isinstance(ids := segment.get("items"), list):
            ids[:] = [each for each in ids if str(each) not in gone]
            if document.is_dropped(segment):
                before += ids
            else:
                before = ids


def _read_alternatives(document: Document, words: Sequence[Spoken]) -> None:
    """With alternatives turned on, each stretch has the best guess again, and then the others."""
    transcript, texts, items = document.transcript, list[Chunk](), list[Chunk]()
    for segment in document.entries(document.root["results"], "segments"):
        for rank, guess in enumerate(document.entries(segment, "alternatives")):
            whole = document.whole(guess, "transcript")
            listed = _read_items(document, document.entries(guess, "items"))
            if rank:
                transcript.repeat(listed, transcript.hear(whole, is_alternative=True))
            else:
                texts += whole
                items += listed
    transcript.repeat(texts, words)
    transcript.repeat(items, words)
