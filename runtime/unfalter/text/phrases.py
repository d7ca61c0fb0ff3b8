"""A user's own words and phrases, which match in any case and with any punctuation."""

from collections.abc import Iterable, Sequence

from unfalter.text.words import tokenize


class Phrases:
    """A list such as `keep` or `remove`."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        phrases = (tuple(tokenize(word).key for word in entry.split()) for entry in entries)
        self._phrases = frozenset(filter(any, phrases))
        self._lengths = sorted({len(phrase) for phrase in self._phrases})
        self.longest_words = max(self._lengths, default=0)

    def __bool__(self) -> bool:
        return bool(self._phrases)

    def found_in(self, keys: Sequence[str]) -> list[range]:
        """The places of each match among these normalised words."""
        return [
            range(start, start + length)
            for length in self._lengths
            for start in range(len(keys) + 1 - length)
            if tuple(keys[start : start + length]) in self._phrases
        ]
