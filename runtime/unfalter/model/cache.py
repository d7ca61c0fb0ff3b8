"""One stream's cache: what the causal layers computed for the latest words."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from unfalter.model.model_file import ModelFile
from unfalter.model.step import Tensors
from unfalter.model.tagger import Scores
from unfalter.text.repeats import links_of
from unfalter.text.words import FLAGS, Token

# A rewrite that goes further back than this replays the words before it.
_REWIND_WORDS = 40
# The tables move up only once in this many words. Each row costs a stream about 11 KB.
_SPARE_ROWS = 4


class Cache:
    """Holds the rows that the next word needs, and enough older ones to rewind."""

    def __init__(self, run: Callable[[Tensors], Tensors], model: ModelFile) -> None:
        shape = model.geometry
        self._run, self._vocabulary = run, model.vocabulary
        self._flags, self._window = FLAGS[model.format_version], shape.window_words
        self._past = shape.context_words - 1
        # Each layer looks `past` words back, so a replay from that far forgets its cold start.
        self._reach = shape.causal_layers * self._past
        self._replay_words = self._reach + self._past + _REWIND_WORDS
        self.history_words = self._replay_words + self._past

        # A row for each word, oldest first. Masked rows are still multiplied, so they hold zeros.
        rows = self._past + _REWIND_WORDS + _SPARE_ROWS
        self._cache = np.zeros((rows, 2 * shape.causal_layers, shape.width), np.float32)
        self._states = np.zeros((rows, shape.width), np.float32)
        self._links = np.zeros((rows, shape.context_words), np.int32)
        # Row n marks the last n places of the window.
        self._present = np.tri(self._window + 1, self._window, -1, np.int32)[:, ::-1].copy()
        self._rows = 0  # How many rows are in use.
        self._start = 0  # The first word of the utterance that is cached.
        self._stop = 0  # One past the newest word that is cached.
        self._exact_from = 0  # The first word that a replay's rows can go on from.

    def rewind(self, position: int) -> None:
        """Forget the words from `position` on."""
        if position < self._stop:
            self._rows, self._stop = max(0, self._rows - (self._stop - position)), position

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        """Score the last window of `tokens[start:stop]`, encoding what is not yet cached."""
        self.rewind(stop - 1)
        if start != self._start or self._stop < self._exact_from or self._rows < self._past:
            self._start_again(start, max(start, stop - 1 - self._replay_words))
        while self._stop < stop - 1:
            self._step(tokens, False)
        return self._step(tokens, ended)

    def _start_again(self, start: int, first: int) -> None:
        self._start, self._stop, self._rows = start, first, self._past
        self._exact_from = start if first == start else first + self._reach + self._past
        for table in self._tables():
            table[: self._past] = 0

    def _step(self, tokens: Sequence[Token], ended: bool) -> Scores:
        """Encode the next word, and score the window that ends with it."""
        if self._rows == len(self._links):
            self._rows -= _SPARE_ROWS
            for table in self._tables():
                table[: self._rows] = table[_SPARE_ROWS:]
        row, window = self._rows, self._window
        *earlier, token = tokens[max(self._start, self._stop - self._past) : self._stop + 1]
        count = min(window, len(earlier) + 1)
        self._links[row] = links_of(token, earlier, self._past + 1)
        inputs = {
            "pieces": np.array(self._vocabulary.encode(token.key), np.int32),
            "flags": np.array(token[1 : 1 + self._flags], np.float32),
            "links": self._links[row + 1 - window : row + 1],
            "states": self._states[row + 1 - window : row],
            "present": self._present[count],
            "ended": np.array([ended], np.float32),
        }
        if self._reach:  # The paper's model has no causal layers.
            inputs["cache"] = self._cache[row - self._past : row]
        outputs = self._run(inputs)
        if self._reach:
            self._cache[row] = outputs["cache_row"]
        self._states[row] = outputs["state"]
        self._rows, self._stop = row + 1, self._stop + 1
        return Scores(outputs["labels"][-count:], outputs["wait"][-count:])

    def _tables(self) -> tuple[NDArray[Any], ...]:
        return self._cache, self._states, self._links
