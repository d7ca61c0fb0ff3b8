"""One stream's cache: what the causal layers computed for the latest words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from unfalter.pieces import Vocabulary
from unfalter.repeats import link_row
from unfalter.tagger import Scores
from unfalter.words import Token

Tensors = dict[str, NDArray[Any]]

# A rewrite that goes further back than this replays the words before it.
_REWIND_WORDS = 48
# The rows slide back to the start of their arrays once in this many words.
_SPARE_ROWS = 12


@dataclass(frozen=True)
class Geometry:
    """The sizes that the step graph was built with."""

    causal_layers: int
    width: int
    context_words: int
    window_words: int


class Cache:
    """Feeds the step graph, which encodes one word and tags the window that ends with it."""

    def __init__(
        self, step: Callable[[Tensors], Tensors], vocabulary: Vocabulary, geometry: Geometry
    ) -> None:
        self._step, self._vocabulary, self._geometry = step, vocabulary, geometry
        self._past = geometry.context_words - 1
        rows = self._past + _REWIND_WORDS + _SPARE_ROWS
        # Masked rows are still multiplied, so they must be zeros and never uninitialised.
        self._keys_values = np.zeros((rows, 2 * geometry.causal_layers, geometry.width), np.float32)
        self._states = np.zeros((rows, geometry.width), np.float32)
        self._links = np.zeros((rows, geometry.context_words), np.int32)
        # Row n of this marks the last n places of the window.
        self._present = np.tri(geometry.window_words + 1, geometry.window_words, -1, np.int32)
        self._present = np.ascontiguousarray(self._present[:, ::-1])
        self._ended = np.array([[0], [1]], np.float32)
        # Each layer looks `past` words back, so a replay from that far forgets its cold start.
        self._reach = geometry.causal_layers * self._past
        self._replay_words = self._reach + self._past + _REWIND_WORDS
        self.history_words = self._replay_words + self._past
        self._start = 0  # The first word of the utterance that is cached.
        self._base = 0  # The word in row 0.
        self._stop = 0  # One past the newest word that is cached.
        self._exact_from = 1  # The first word that the rows still held can go on from.

    def rewind(self, position: int) -> None:
        """Forget the words from `position` on."""
        self._stop = min(self._stop, position)

    def forget(self, count: int) -> None:
        """Count from `tokens[count]` in future."""
        self._start, self._base = self._start - count, self._base - count
        self._stop, self._exact_from = self._stop - count, self._exact_from - count

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        """Score the last window of `tokens[start:stop]`, encoding what is not yet cached."""
        resume = min(self._stop, stop - 1)
        if start != self._start or resume < self._exact_from:
            resume = self._restart(start, stop)
        for position in range(resume, stop):
            outputs = self._encode(tokens, position, ended and position == stop - 1)
        count = min(stop - start, self._geometry.window_words)
        return Scores(outputs["labels"][-count:], outputs["wait"][-count:])

    def _restart(self, start: int, stop: int) -> int:
        """Empty the cache, and say from which word to fill it again."""
        first = max(start, stop - 1 - self._replay_words)
        self._start, self._base = start, first - self._past
        self._exact_from = start if first == start else first + self._reach + self._past
        for rows in (self._keys_values, self._states, self._links):
            rows[: self._past] = 0
        return first

    def _encode(self, tokens: Sequence[Token], position: int, ended: bool) -> Tensors:
        if position - self._base == len(self._states):
            self._slide()
        geometry, token, row = self._geometry, tokens[position], position - self._base
        earlier = [
            other.key for other in tokens[max(self._start, position - self._past) : position]
        ]
        self._links[row] = link_row(earlier, token.key, geometry.context_words)
        first = row + 1 - geometry.window_words
        inputs: Tensors = {
            "pieces": np.array(self._vocabulary.encode(token.key), np.int32),
            "flags": np.array((token.cut_off, token.comma), np.float32),
            "links": self._links[first : row + 1],
            "states": self._states[first:row],
            "present": self._present[min(len(earlier) + 1, geometry.window_words)],
            "ended": self._ended[int(ended)],
        }
        if geometry.causal_layers:
            inputs["cache"] = self._keys_values[row - self._past : row]
        outputs = self._step(inputs)
        self._states[row] = outputs["state"]
        if geometry.causal_layers:
            self._keys_values[row] = outputs["cache_row"]
        self._stop = position + 1
        return outputs

    def _slide(self) -> None:
        for rows in (self._keys_values, self._states, self._links):
            rows[:-_SPARE_ROWS] = rows[_SPARE_ROWS:]
        self._base += _SPARE_ROWS
        self._exact_from = max(self._exact_from, self._base + self._past)
