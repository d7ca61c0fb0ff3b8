"""Feeding the step graph, which encodes one word and tags the window that ends with it."""

import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from struct import Struct
from typing import Any

import numpy as np

from unfalter.memo import Memo
from unfalter.model.labels import LABELS
from unfalter.model.tagger import Scores
from unfalter.text.pieces import PIECES_PER_WORD, Vocabulary
from unfalter.text.words import Token

# What a word leaves for those after it: the bytes of its `cache_row`, its `state` and its links.
Row = tuple[bytes, bytes, bytes | bytearray]

_PIECES, _FLAGS, _ENDED = Struct(f"{PIECES_PER_WORD}i"), Struct("2f"), Struct("f")
_ENDINGS = (_ENDED.pack(0), _ENDED.pack(1))
_NO_TENSOR = memoryview(bytearray())


class Step:
    """The graph's tensors, as bytes: numpy's indexing runs cold after the model, and is slow."""

    def __init__(
        self,
        invoke: Callable[[], None],
        inputs: Mapping[str, memoryview],
        outputs: Mapping[str, memoryview],
        vocabulary: Vocabulary,
    ) -> None:
        self.invoke = invoke
        self._pieces, self._flags = inputs["pieces"], inputs["flags"]
        self._present, self._ended = inputs["present"], inputs["ended"]
        # The paper's model has no causal layers, and so no cache.
        self._cache_row, self._state = outputs.get("cache_row", _NO_TENSOR), outputs["state"]
        # Untyped, since the stubs say that any view lists integers.
        self._labels: Any = outputs["labels"].cast("f")
        self._wait: Any = outputs["wait"].cast("f")
        window = self._window = len(self._wait)
        link_bytes = len(inputs["links"]) // window
        self._links = inputs["links"][-link_bytes:]
        # Masked rows are still multiplied, so they must be zeros and never uninitialised.
        self.blank: Row = (bytes(len(self._cache_row)), bytes(len(self._state)), bytes(link_bytes))
        """The row of a place before the utterance's start."""
        self._tables = (
            inputs.get("cache", _NO_TENSOR),
            inputs["states"],
            inputs["links"][:-link_bytes],
        )
        # For each table: all but its newest row, all but its oldest, and its newest.
        self._shifts = [
            (part, table[: -len(row)], table[len(row) :], table[-len(row) :])
            for part, (table, row) in enumerate(zip(self._tables, self.blank, strict=True))
            if table
        ]
        # Entry n marks the last n places of the window.
        self._marks = list(map(bytes, np.tri(window + 1, window, -1, np.int32)[:, ::-1].copy()))
        self._word = Memo[Token, tuple[bytes, bytes]](
            lambda token: (
                _PIECES.pack(*vocabulary.encode(token.key)),
                _FLAGS.pack(token.cut_off, token.comma),
            )
        )
        self._newest: Row | None = None  # The row that comes next after those in the tables.
        self._lock = threading.Lock()

    def run(
        self, rows: deque[Row], token: Token, links: bytearray, count: int, ended: bool
    ) -> Scores:
        """Add the row of an utterance's `count`th word to `rows`, and score its window."""
        if count > self._window:
            count = self._window
        # Two threads inside one interpreter get wrong results, with no error.
        with self._lock:
            last, newest_row, self._newest = rows[-1], self._newest, None
            if last is newest_row:
                # The graph has just read these tables, so moving them up is far cheaper than
                # copying a third of a megabyte in from the stream.
                for part, older, newer, newest in self._shifts:
                    older[:] = newer
                    newest[:] = last[part]
            else:
                self._load(rows)
            self._pieces[:], self._flags[:] = self._word[token]
            self._links[:] = links
            self._present[:] = self._marks[count]
            self._ended[:] = _ENDINGS[ended]
            self.invoke()
            self._newest = (self._cache_row.tobytes(), self._state.tobytes(), links)
            rows.append(self._newest)
            labels, wait = self._labels.tolist(), self._wait.tolist()
        if count < self._window:
            return Scores(labels[-count * len(LABELS) :], wait[-count:])
        return Scores(labels, wait)

    def _load(self, rows: Sequence[Row]) -> None:
        for part, table in enumerate(self._tables):
            size = len(self.blank[part])
            for stop, row in zip(range(len(table), 0, -size or 1), reversed(rows), strict=False):
                table[stop - size : stop] = row[part]
