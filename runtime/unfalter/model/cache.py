"""One stream's cache: what the causal layers computed for the latest words."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from unfalter.model.step import Row, Step
from unfalter.model.tagger import Scores
from unfalter.text.repeats import Linker
from unfalter.text.words import Token

# A rewrite that goes further back than this replays the words before it.
_REWIND_WORDS = 40


@dataclass(frozen=True)
class Geometry:
    """The sizes that the step graph was built with."""

    causal_layers: int
    width: int
    context_words: int
    window_words: int


class Cache:
    """Holds the rows that the next word needs, and enough older ones to rewind."""

    def __init__(self, step: Step, geometry: Geometry) -> None:
        self._step, self._window = step, geometry.window_words
        self._past = geometry.context_words - 1
        self._rows: deque[Row] = deque(maxlen=self._past + _REWIND_WORDS)
        self._linker = Linker(geometry.context_words)
        # Each layer looks `past` words back, so a replay from that far forgets its cold start.
        self._reach = geometry.causal_layers * self._past
        self._replay_words = self._reach + self._past + _REWIND_WORDS
        self.history_words = self._replay_words + self._past
        self._start = 0  # The first word of the utterance that is cached.
        self._stop = 0  # One past the newest word that is cached.
        self._exact_from = 0  # The first word that a replay's rows can go on from.
        self._goes_on = False  # Whether the rows and the linker are ready for the word at `_stop`.

    def rewind(self, position: int) -> None:
        """Forget the words from `position` on."""
        if position < self._stop:
            for _ in range(min(self._stop - position, len(self._rows))):
                self._rows.pop()
            self._stop, self._goes_on = position, False

    def forget(self, count: int) -> None:
        """Count from `tokens[count]` in future."""
        self._start, self._stop = self._start - count, self._stop - count
        self._exact_from -= count

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        """Score the last window of `tokens[start:stop]`, encoding what is not yet cached."""
        if not self._goes_on or stop <= self._stop or start != self._start:
            self._resume(tokens, start, stop)
        while True:
            token = tokens[self._stop]
            self._stop += 1
            is_last = self._stop == stop
            links, count = self._linker.link(token.key), self._stop - start
            scores = self._step.run(self._rows, token, links, count, ended and is_last)
            if is_last:
                return scores

    def _resume(self, tokens: Sequence[Token], start: int, stop: int) -> None:
        """Go back to the latest word that the rows held can go on from, or else start again."""
        self.rewind(stop - 1)
        if start != self._start or self._stop < self._exact_from or len(self._rows) < self._past:
            first = max(start, stop - 1 - self._replay_words)
            self._start, self._stop = start, first
            self._exact_from = start if first == start else first + self._reach + self._past
            self._rows.clear()
            self._rows.extend([self._step.blank] * self._past)
        earlier = tokens[max(start, self._stop - self._past) : self._stop]
        self._linker = Linker(self._past + 1, [token.key for token in earlier])
        self._goes_on = True
