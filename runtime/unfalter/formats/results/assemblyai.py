"""AssemblyAI's transcript, and its lists of sentences and paragraphs. Times are in milliseconds."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import Any

from unfalter.formats.results.document import About, Document, Entry, seconds
from unfalter.formats.transcript.words import Spoken

_OWN_KEYS = {"audio_url", "audio_duration", "acoustic_model", "language_model", "speech_model"}
_GROUPS = ("utterances", "sentences", "paragraphs")
_ANALYSES = ("content_safety_labels", "iab_categories_result")
# A word that seems to last longer than this is timed in milliseconds.
_LONGEST_WORD_SECONDS = 60


def wrote(root: Any) -> bool:
    """Whether the file has AssemblyAI's own keys, or its words, with times in whole numbers."""
    if not isinstance(root, dict) or "segments" in root:
        return False
    lists = [root[key] for key in ("words", *_GROUPS) if isinstance(root.get(key), list)]
    entries = [entry for found in lists for entry in found]
    if not all(isinstance(entry, dict) and "text" in entry for entry in entries):
        return False
    if _OWN_KEYS & root.keys() or {"id", "status"} <= root.keys():
        return bool(lists) or isinstance(root.get("text"), str)
    if not entries or not all(type(x.get("start")) is type(x.get("end")) is int for x in entries):
        return False
    longest = max(entry["end"] - entry["start"] for entry in entries)
    return bool(longest > _LONGEST_WORD_SECONDS) or all("confidence" in each for each in entries)


def read(document: Document) -> None:
    """The finest list is the speech, and the others are copies."""
    root, transcript = document.root, document.transcript
    layers = [document.entries(root, "words")]
    for groups in (document.entries(root, key) for key in _GROUPS):
        layers += [entry for group in groups for entry in document.entries(group, "words")], groups
    finest, *others = [layer for layer in layers if layer] or layers
    whole = document.whole(root, "text")
    chunks = document.chunks(finest, "text", _about)
    words = transcript.hear(chunks or whole)
    if chunks:
        transcript.repeat(whole, words)
    # Two channels can speak at once, so their words interleave and their utterances do not.
    channels = [_channel(entry) for entry in finest for _ in entry["text"].split()]
    by_channel = defaultdict(list)
    for channel, word in zip(channels, words, strict=False):
        by_channel[channel].append(word)
    for layer in others:
        grouped = defaultdict(list)
        for entry in layer:
            grouped[_channel(entry) if _channel(entry) in by_channel else None].append(entry)
        for key, entries in grouped.items():
            copy = document.chunks(entries, "text", _about)
            transcript.repeat(copy, words if key is None else by_channel[key])
    _read_quotes(document, words)


def _channel(entry: Entry) -> str:
    return str(entry.get("channel"))


def _about(entry: Entry) -> About:
    start, end = seconds(entry.get("start"), 1000), seconds(entry.get("end"), 1000)
    return About(start, end, entry.get("speaker") or entry.get("channel"))


def _read_quotes(document: Document, words: list[Spoken]) -> None:
    """The analyses quote stretches of the transcript, which their times pick out."""
    root = document.root
    quotes = list(document.entries(root, "sentiment_analysis_results"))
    for key in _ANALYSES:
        quotes += document.entries(document.part(root, key), "results")
    starts = [word.start.seconds if word.start else 0.0 for word in words]
    for quote in quotes:
        start, end, _ = _about(document.part(quote, "timestamp") or quote)
        chunk = document.chunk(quote, "text")
        first = 0 if start is None else bisect_left(starts, start)
        stop = len(words) if end is None else bisect_right(starts, end)
        document.transcript.repeat([chunk], words[first:stop])
