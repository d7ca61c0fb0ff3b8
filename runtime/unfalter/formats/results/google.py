"""Google Speech-to-Text's result, from version 1 or 2, in camelCase or snake_case."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from unfalter.formats.results.document import About, Document, Entry, seconds
from unfalter.formats.transcript.words import Chunk, Spoken, Time, letters

# An operation holds its result in "response", and a batch holds one for each recording.
_WRAPPERS = ("response", "inlineResult", "inline_result", "transcript")
_CAPITAL = re.compile("[A-Z]")


def wrote(root: Any) -> bool:
    """Whether the file has Google's list of results."""
    return any(_holders(root))


def _holders(value: Any) -> Iterator[Entry]:
    if not isinstance(value, dict):
        return
    results = value.get("results")
    if isinstance(results, list) and "text" not in value:
        if not results or any(
            isinstance(each, dict) and "alternatives" in each for each in results
        ):
            yield value
        return
    inner = [value.get(key) for key in _WRAPPERS]
    for member in [*inner, *(results.values() if isinstance(results, dict) else ())]:
        yield from _holders(member)


def read(document: Document) -> None:
    """Each result's best transcript is the speech, and its words are a copy."""
    for holder in _holders(document.root):
        channels = defaultdict(list)
        for result in document.entries(holder, "results"):
            channels[str(_get(result, "channelTag") or 1)].append(result)
        for results in channels.values():
            _read_channel(document, results)


def _get(entry: Entry, *names: str) -> Any:
    keys = [*names, *(_CAPITAL.sub(lambda letter: "_" + letter[0].lower(), name) for name in names)]
    return next((entry[key] for key in keys if key in entry), None)


def _duration(value: Any) -> float | None:
    """A time is "1.400s", or an object of seconds and nanoseconds that leaves out what is 0."""
    if isinstance(value, dict):
        return (seconds(value.get("seconds")) or 0) + (seconds(value.get("nanos"), 10**9) or 0)
    return seconds(value.removesuffix("s") if isinstance(value, str) else value)


def _about(word: Entry) -> About:
    start = _duration(_get(word, "startTime", "startOffset"))
    end = _duration(_get(word, "endTime", "endOffset"))
    speaker = _get(word, "speakerTag") or _get(word, "speakerLabel") or None
    return About(0.0 if start is None and end is not None else start, end, speaker)


def _read_channel(document: Document, results: list[Entry]) -> None:
    transcript = document.transcript
    best: list[tuple[Chunk, list[Chunk]]] = []
    start: float | None = 0.0
    for result in results:
        end = _duration(_get(result, "resultEndTime", "resultEndOffset"))
        for rank, guess in enumerate(document.entries(result, "alternatives")):
            listed = document.chunks(document.entries(guess, "words"), "word", _about)
            (whole,) = document.whole(guess, "transcript") or [Chunk("")]
            if rank:
                transcript.repeat(listed, transcript.hear([whole], is_alternative=True))
                continue
            # A result reaches from the end of the last one, silence and all.
            whole.start, whole.end, whole.opens_line = _bound(start), _bound(end), True
            best.append((whole, listed))
            document.repairs.append(partial(_drop_if_emptied, document, result, whole, listed))
        start = end
    if not any(whole.text.strip() for whole, _ in best):
        transcript.hear(chunk for _, listed in best for chunk in listed)
        return
    words, stop = transcript.hear(whole for whole, _ in best), 0
    for whole, listed in best:
        first, stop = stop, stop + len(whole.text.split())
        transcript.repeat(listed, _listed_words(words, first, stop, listed))


def _bound(time: float | None) -> Time | None:
    return None if time is None else Time(time, exact=False)


def _listed_words(words: list[Spoken], first: int, stop: int, listed: list[Chunk]) -> list[Spoken]:
    """With speakers turned on, a result lists every word since the start of the recording."""
    own = words[first:stop]
    is_longer = sum(len(letters(each.text)) for each in listed) > sum(
        len(letters(word.text)) for word in own
    )
    return words[:stop] if is_longer and any(each.speaker for each in listed) else own


def _drop_if_emptied(document: Document, result: Entry, whole: Chunk, listed: list[Chunk]) -> None:
    if whole.is_emptied and all(chunk.is_emptied for chunk in listed):
        document.drop(result)
