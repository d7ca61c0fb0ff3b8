"""Words and windows as arrays of fixed shape, since each new shape is compiled afresh."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unfalter.text.pieces import PIECES_PER_WORD, Vocabulary
from unfalter.text.repeats import UNRELATED, links_of
from unfalter.text.words import Token
from unfalter_train.recipes.schema import EncoderConfig

Arrays = dict[str, NDArray[Any]]


class Span(NamedTuple):
    """Words `start:stop` of the packed sequence, as the top layers see them at one step."""

    start: int
    stop: int
    ended: bool


class WordPacker:
    """Lays utterances end to end, as the inputs of the causal layers."""

    def __init__(self, vocabulary: Vocabulary, shape: EncoderConfig) -> None:
        self._encode = lru_cache(maxsize=100_000)(vocabulary.encode)
        self._shape = shape

    def pack(self, utterances: Iterable[Sequence[Token]], size: int) -> Arrays:
        """`pieces`, `flags` and `links`, padded to `size` words."""
        context, count = self._shape.context_words, self._shape.flags
        pieces = np.zeros((size, PIECES_PER_WORD), np.int32)
        flags = np.zeros((size, count), np.float32)
        links = np.zeros((size, context), np.int32)
        links[:, -1] = UNRELATED
        start = 0
        for tokens in utterances:
            keys = [token.key for token in tokens]
            rows = slice(start, start + len(keys))
            pieces[rows] = [self._encode(key) for key in keys]
            flags[rows] = [token[1 : 1 + count] for token in tokens]
            links[rows] = [
                links_of(token, tokens[max(0, at + 1 - context) : at], context)
                for at, token in enumerate(tokens)
            ]
            start = rows.stop
        return {"pieces": pieces, "flags": flags, "links": links}


class RowPacker:
    """Fits windows into the rows that the top layers take, several short ones to a row."""

    def __init__(self, rows: int, window_words: int) -> None:
        shape = (rows, window_words)
        self.arrays: Arrays = {
            "words": np.zeros(shape, np.int32),
            "windows": np.zeros(shape, np.int32),
            "ended": np.zeros(shape, np.float32),
        }
        self._size = window_words
        self._rows_by_room: list[list[int]] = [[] for _ in range(window_words)]
        self._rows_by_room.append(list(reversed(range(rows))))

    def place(self, window: Span) -> tuple[int, slice] | None:
        """Put a window in the fullest row that takes it, and say where; None if none does."""
        length = window.stop - window.start
        for room in range(length, self._size + 1):
            if self._rows_by_room[room]:
                row, first = self._rows_by_room[room].pop(), self._size - room
                self._rows_by_room[room - length].append(row)
                cells = row, slice(first, first + length)
                self.arrays["words"][cells] = np.arange(window.start, window.stop)
                self.arrays["windows"][cells] = first + 1
                self.arrays["ended"][cells] = window.ended
                return cells
        return None
