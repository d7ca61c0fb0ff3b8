"""The words of a segment as they were written, and what a new hypothesis changes in them."""

import math
import re
from collections.abc import Sequence
from itertools import chain, repeat
from numbers import Real
from typing import NamedTuple

from unfalter.errors import UnfalterError
from unfalter.limits import check_words

_SPACE_AND_WORD = re.compile(r"(\s*+)(\S+)")


class TimedWord(NamedTuple):
    """A word with its times in seconds, as a recogniser gives it."""

    text: str
    start: float | None = None
    end: float | None = None


Speech = str | Sequence[TimedWord]
Times = tuple[float | None, float | None]


class Heard(NamedTuple):
    """A word with the whitespace before it, so that untouched text comes back the same."""

    space: str
    text: str
    start: float | None = None
    end: float | None = None


def text_and_times(speech: Speech) -> tuple[str, list[Times]]:
    """Speech as one text, and the times of each of its words if it has any."""
    if isinstance(speech, str):
        return speech, []
    if not isinstance(speech, list | tuple) or not all(isinstance(w, TimedWord) for w in speech):
        raise TypeError(
            f"expected the words as one str or a list of TimedWord, not {type(speech).__name__}"
        )
    texts: list[str] = []
    times: list[Times] = []
    for text, start, end in speech:
        if not isinstance(text, str):
            raise TypeError(f"expected a timed word's text as a str, not {type(text).__name__}")
        for time in (start, end):
            if time is not None and not (isinstance(time, Real) and math.isfinite(time)):
                raise UnfalterError(f"{text!r} has the time {time!r}; give seconds, or None")
        if words := text.split():
            texts.append(text.strip(" "))
            times += [(_seconds(start), _seconds(end))] * len(words)
    return " ".join(texts), times


def _seconds(time: float | None) -> float | None:
    return None if time is None else float(time)


class Hypothesis:
    """The words of a segment that have not been handed over."""

    def __init__(self) -> None:
        self.words: list[Heard] = []
        self.trailing_space = ""
        self._has_begun = False
        # The last whole hypothesis, and where each of its words ends. `extend` outdates both.
        self._text: str | None = ""
        self._ends = [0]

    def text(self, count: int) -> str:
        """The first few words, each with the whitespace before it."""
        return "".join(word.space + word.text for word in self.words[:count])

    def replace(self, text: str, times: Sequence[Times]) -> int:
        """Hold this text instead, and say how many of the first words are as they were."""
        shared = self._shared_words(text)
        for at, word in enumerate(self.words[:shared] if times else ()):
            if (word.start, word.end) != times[at]:
                shared = at
                break
        check_words(text, self._ends[shared])
        del self.words[shared:], self._ends[shared + 1 :]
        self._take(text[self._ends[-1] :], times[shared:])
        self._text = text
        self._measure()
        return shared

    def extend(self, text: str, times: Sequence[Times]) -> None:
        """Add words after those held, with a space if nothing else parts them."""
        check_words(text)
        text, self._text = self.trailing_space + text, None
        follows = self.words or self._has_begun
        self._take(" " + text if follows and text[:1].strip() else text, times)

    def drop(self, count: int) -> None:
        """Let go of the first few words."""
        del self.words[:count]
        self._text, self._has_begun = None, True

    def _shared_words(self, text: str) -> int:
        if self._text is None:
            self._text, self._ends = self.text(len(self.words)), [0]
            self._measure()
        held = self._text

        def holds(count: int) -> bool:
            end = self._ends[count]
            return text.startswith(held[:end]) and text[end : end + 1].strip() == ""

        # Recognisers rewrite the end, so gallop back from there and then close in.
        low, high, stride = len(self.words), len(self.words) + 1, 1
        while low > 0 and not holds(low):
            low, high, stride = max(0, low - stride), low, stride * 2
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if holds(middle) else (low, middle)
        return low

    def _take(self, text: str, times: Sequence[Times]) -> None:
        body = text.rstrip()
        self.trailing_space = text[len(body) :]
        timed = zip(_SPACE_AND_WORD.findall(body), chain(times, repeat(())), strict=False)
        self.words += [Heard(*written, *when) for written, when in timed]

    def _measure(self) -> None:
        for word in self.words[len(self._ends) - 1 :]:
            self._ends.append(self._ends[-1] + len(word.space) + len(word.text))
