"""Deepgram's result for a recording. Times are in seconds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, islice
from typing import Any

from unfalter.formats.results.document import About, Document, Entry, seconds
from unfalter.formats.transcript.words import Chunk, Spoken

_ANALYSES = ("sentiments", "topics", "intents")


def wrote(root: Any) -> bool:
    """Whether the file has Deepgram's channels."""
    results = root.get("results") if isinstance(root, dict) else None
    return isinstance(results, dict) and "channels" in results


def read(document: Document) -> None:
    """Each channel's transcript is the speech. Words, paragraphs and utterances are copies."""
    results = document.root["results"]
    utterances = _by_channel(document.entries(results, "utterances"))
    merged = document.part(results, "paragraphs")
    paragraphs = _by_channel(document.entries(merged, "paragraphs"))
    heard: dict[str, Iterator[Spoken]] = {}
    for number, channel in enumerate(document.entries(results, "channels")):
        for rank, alternative in enumerate(document.entries(channel, "alternatives")):
            words = _read_alternative(document, alternative, is_alternative=rank > 0)
            if rank:
                continue
            said = utterances[str(number)]
            document.transcript.repeat(document.chunks(said, "transcript", _about), words)
            listed = [entry for each in said for entry in document.entries(each, "words")]
            _read_words(document, listed, words)
            _read_paragraphs(document, paragraphs[str(number)], words)
            if not number:
                _read_analyses(document, alternative, words)
            heard[str(number)] = iter(words)
    if whole := document.whole(merged, "transcript"):
        document.transcript.repeat(whole, _in_order(document, heard, merged))


def _channel(entry: Entry) -> str:
    return str(entry.get("channel") or 0)


def _by_channel(entries: list[Entry]) -> dict[str, list[Entry]]:
    grouped = defaultdict(list)
    for entry in entries:
        grouped[_channel(entry)].append(entry)
    return grouped


def _about(entry: Entry) -> About:
    return About(seconds(entry.get("start")), seconds(entry.get("end")), entry.get("speaker"))


def _read_alternative(document: Document, alternative: Entry, is_alternative: bool) -> list[Spoken]:
    transcript = document.transcript
    whole = document.whole(alternative, "transcript")
    listed = document.entries(alternative, "words")
    # The words have the punctuation even where the transcript has none.
    spoken = [
        document.chunk(entry, "punctuated_word" if _has_both(entry) else "word", _about(entry))
        for entry in listed
    ]
    is_punctuated = any(map(_has_both, listed))
    words = transcript.hear(spoken if is_punctuated or not whole else whole, is_alternative)
    if whole:
        transcript.repeat(whole if is_punctuated else spoken, words)
    transcript.repeat(_bare_words(document, listed), words, bare=True)
    paragraphs = document.part(alternative, "paragraphs")
    transcript.repeat(document.whole(paragraphs, "transcript"), words)
    _read_paragraphs(document, document.entries(paragraphs, "paragraphs"), words)
    return words


def _has_both(entry: Entry) -> bool:
    return entry.get("punctuated_word") is not None


def _bare_words(document: Document, listed: list[Entry]) -> list[Chunk]:
    return [document.chunk(entry, "word") for entry in filter(_has_both, listed)]


def _read_words(document: Document, listed: list[Entry], words: Sequence[Spoken]) -> None:
    punctuated = document.chunks(filter(_has_both, listed), "punctuated_word", _about)
    document.transcript.repeat(punctuated, words)
    document.transcript.repeat(document.chunks(listed, "word", _about), words, bare=True)


def _read_paragraphs(document: Document, paragraphs: list[Entry], words: Sequence[Spoken]) -> None:
    chunks = []
    for paragraph in paragraphs:
        sentences = document.chunks(document.entries(paragraph, "sentences"), "text", _about)
        document.repairs.append(partial(_recount, document, paragraph, sentences))
        chunks += sentences
    document.transcript.repeat(chunks, words)


def _recount(document: Document, paragraph: Entry, sentences: list[Chunk]) -> None:
    if sentences and all(sentence.is_emptied for sentence in sentences):
        document.drop(paragraph)
    elif isinstance(paragraph.get("num_words"), int):
        lost = sum(len(each.text.split()) - len(each.written.split()) for each in sentences)
        paragraph["num_words"] -= lost


def _in_order(
    document: Document, heard: dict[str, Iterator[Spoken]], merged: Entry
) -> list[Spoken]:
    """Several channels' words as the merged paragraphs have them: a paragraph at a time."""
    words: list[Spoken] = []
    for paragraph in document.entries(merged, "paragraphs"):
        sentences = document.entries(paragraph, "sentences")
        count = sum(len(str(sentence.get("text")).split()) for sentence in sentences)
        words += islice(heard.get(_channel(paragraph), ()), count)
    return [*words, *chain(*heard.values())]


def _read_analyses(document: Document, alternative: Entry, words: Sequence[Spoken]) -> None:
    """These quote the transcript, and point into its list of words."""
    results = document.root["results"]
    pointing = [
        entry for key in ("entities", "summaries") for entry in document.entries(alternative, key)
    ]
    quoting = [document.entries(document.part(results, key), "segments") for key in _ANALYSES]
    for segments in (*quoting, document.entries(alternative, "topics")):
        pointing += segments
        for segment in segments:
            if isinstance(first := segment.get("start_word"), int):
                quote = document.chunk(segment, "text")
                # A quote has no more words than characters.
                document.transcript.repeat([quote], words[first : first + len(quote.text)])
    listed = document.entries(alternative, "words")
    document.repairs.append(partial(_renumber, document, pointing, listed))


def _renumber(document: Document, pointing: list[Entry], listed: list[Entry]) -> None:
    kept_before = [0, *accumulate(not document.is_dropped(entry) for entry in listed)]
    for entry in pointing:
        for key in ("start_word", "end_word"):
            if isinstance(entry.get(key), int) and 0 <= entry[key] < len(kept_before):
                is_last = entry[key] < len(listed)
                entry[key] = min(kept_before[entry[key]], max(0, kept_before[-1] - is_last))
