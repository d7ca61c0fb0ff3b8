"""The words of a segment as they were written, and what a new hypothesis changes in them."""

import re
from array import array

from unfalter.limits import WORD_CHARACTERS, check_words

_SPACE_AND_WORD = re.compile(r"(\s*+)(\S+)")


class Hypothesis:
    """Words, each with the whitespace before it, so that untouched text comes back the same."""

    def __init__(self) -> None:
        self.spaces: list[str] = []
        self.words: list[str] = []
        self.trailing_space = ""
        # The words as one text, and where each ends in it. Only whole hypotheses need these.
        self._text: str | None = ""
        self._ends = array("q", [0])

    def __len__(self) -> int:
        return len(self.words)

    def text(self, start: int, stop: int) -> str:
        """Some of the words, each with the whitespace before it."""
        return "".join(map(str.__add__, self.spaces[start:stop], self.words[start:stop]))

    def shared_words(self, text: str) -> int:
        """How many words at the start of `text` are the ones held, spacing included."""
        if self._text is None:
            self._text = self.text(0, len(self))
            self._measure()
        held = self._text

        def holds(count: int) -> bool:
            end = self._ends[count]
            return text.startswith(held[:end]) and text[end : end + 1].strip() == ""

        # Recognisers rewrite the end, so gallop back from there and then close in.
        low, high, stride = len(self), len(self) + 1, 1
        while low > 0 and not holds(low):
            low, high, stride = max(0, low - stride), low, stride * 2
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if holds(middle) else (low, middle)
        return low

    def replace(self, text: str, shared: int) -> None:
        """Hold `text`, whose first `shared` words are held already, as `shared_words` says."""
        check_words(text, self._ends[shared])
        del self.spaces[shared:], self.words[shared:], self._ends[shared + 1 :]
        self._take(text[self._ends[-1] :])
        self._text = text
        self._measure()

    def extend(self, text: str) -> None:
        """Add words after those held, with a space if nothing else parts them."""
        self._text = None
        is_one_word = text.isprintable() and " " not in text and 0 < len(text) <= WORD_CHARACTERS
        if is_one_word and self.words and not self.trailing_space:
            # As most calls are, and it needs no regular expression.
            self.spaces.append(" ")
            self.words.append(text)
            return
        check_words(text)
        text = self.trailing_space + text
        self._take(" " + text if self.words and text[:1].strip() else text)

    def forget(self, count: int) -> None:
        """Drop the oldest words, and count from the next."""
        del self.spaces[:count], self.words[:count], self._ends[1:]
        self._text = None

    def _take(self, text: str) -> None:
        body = text.rstrip()
        self.trailing_space = text[len(body) :]
        for space, word in _SPACE_AND_WORD.findall(body):
            self.spaces.append(space)
            self.words.append(word)

    def _measure(self) -> None:
        for at in range(len(self._ends) - 1, len(self.words)):
            self._ends.append(self._ends[-1] + len(self.spaces[at]) + len(self.words[at]))
