"""Whisper's lists of timed words, which split and punctuate differently from its text."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, groupby
from typing import Any, TypeGuard

from unfalter.formats.turns import Spoken, Time
from unfalter.text.words import letter_span

Entry = dict[str, Any]


def is_time(value: object) -> TypeGuard[float]:
    """Whether a JSON value is a number of seconds. Aligners write null or NaN for no time."""
    return isinstance(value, int | float) and 0 <= value < 1e12


def text_key(entry: Entry) -> str:
    """The field that holds an entry's word."""
    return "word" if "word" in entry else "text"


class WordList:
    """A list of entries, each tied to the word of the text that it is all or part of."""

    def __init__(self, entries: list[Entry], words: Sequence[Spoken]) -> None:
        self._entries, self._words = entries, words
        texts = [entry[text_key(entry)] for entry in entries]
        self._owners = list(_align(texts, [word.text for word in words]))
        for entry, place in self.placed():
            if is_time(entry.get("start")) and is_time(entry.get("end")):
                words[place].start = words[place].start or Time(entry["start"], True)
                words[place].end = Time(entry["end"], True)

    def placed(self) -> list[tuple[Entry, int]]:
        """The entries that the text has, each with its word's place."""
        pairs = zip(self._entries, self._owners, strict=True)
        return [(entry, place) for entry, place in pairs if place is not None]

    def cut(self) -> None:
        """Drop the removed words' entries, and give the rest their new capitals and marks."""
        kept = []
        pairs = zip(self._entries, self._owners, strict=True)
        punctuated = any(
            _edges(entry[text_key(entry)].strip()) != ("", "") for entry in self._entries
        )
        for owner, group in groupby(pairs, key=lambda pair: pair[1]):
            entries = [entry for entry, _ in group]
            word = None if owner is None else self._words[owner]
            if word and word.written is None:
                continue
            if word and word.written and word.written != word.text:
                _respell(entries, word.text, word.written, punctuated)
            kept += entries
        self._entries[:] = kept


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()


def _edges(text: str) -> tuple[str, str]:
    start, stop = letter_span(text)
    return text[:start], text[stop:]


def _align(entries: list[str], words: list[str]) -> Iterator[int | None]:
    """For each entry, the place of its word; None if the text does not have it."""
    if [entry.strip() for entry in entries] == words:
        yield from range(len(words))
        return
    ours, theirs = list(map(_letters, entries)), list(map(_letters, words))
    blocks = [(0, len(ours), 0, len(theirs))]
    if "".join(ours) != "".join(theirs):
        blocks = [code[1:] for code in SequenceMatcher(None, ours, theirs).get_opcodes()]
    for start, stop, first, last in blocks:
        if "".join(ours[start:stop]) != "".join(theirs[first:last]) or first == last:
            yield from [None] * (stop - start)
            continue
        ends, count = list(accumulate(map(len, theirs[first:last]))), 0
        for letters in ours[start:stop]:
            # An entry of punctuation alone goes with the word before it.
            place = bisect_right(ends, count if letters else count - 1)
            yield first + min(place, len(ends) - 1)
            count += len(letters)


def _respell(entries: list[Entry], old: str, new: str, punctuated: bool) -> None:
    (old_lead, old_trail), (lead, trail) = _edges(old), _edges(new)
    first, last = entries[0], entries[-1]
    text = first[text_key(first)]
    start = letter_span(text)[0]
    if new[len(lead) :][:1] != old[len(old_lead) :][:1]:
        text = text[:start] + text[start : start + 1].title() + text[start + 1 :]
    if punctuated and lead != old_lead:
        text = text[: len(text) - len(text.lstrip())] + lead + text[start:]
    first[text_key(first)] = text
    text = last[text_key(last)]
    body = text.rstrip()
    if punctuated and body.endswith(old_trail):
        last[text_key(last)] = body.removesuffix(old_trail) + trail + text[len(body) :]
