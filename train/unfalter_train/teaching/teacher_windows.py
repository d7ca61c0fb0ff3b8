"""What a teacher reads: examples of any length, in windows of its own size and vocabulary."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from unfalter.text.pieces import Vocabulary
from unfalter.text.words import Token
from unfalter_train.data.packing import Arrays, RowPacker, Span, WordPacker
from unfalter_train.recipes.schema import EncoderConfig, Recipe
from unfalter_train.roberta.rows import ROW_PIECES, Rows, Speller, rows_for

TEACHER = "teacher_"

# Room for the overlaps, and for rows that windows do not fill.
_SLACK = 1.15
# For the overlaps alone, since `rows_for` has room for the rest.
_OVERLAPS = 1.1


def overlapping(
    utterances: Sequence[Sequence[Token]], size: int, margin: int
) -> Iterator[tuple[Span, int]]:
    """Windows over utterances laid end to end, each with the word from which it is the one to use.

    Taken in order, they give each word `margin` words on either side, if its utterance has them.
    """
    start = 0
    for tokens in utterances:
        end = start + len(tokens)
        for first in [*range(start, end - size, size - 2 * margin), max(start, end - size)]:
            window = Span(first, min(end, first + size), first + size >= end)
            yield window, first if first == start else first + margin
        start = end


class TeacherPacker:
    """Adds a teacher's inputs to the student's batch."""

    def __init__(self, shape: EncoderConfig, vocabulary: Vocabulary) -> None:
        self._shape, self._packer = shape, WordPacker(vocabulary, shape)

    def pack(self, examples: Sequence[Sequence[Token]], words: int) -> Arrays:
        """Its batch, and `cells`: where each word is among its rows, or -1 if there was no room."""
        size, context = self._shape.window_words, self._shape.context_words
        rows = RowPacker(math.ceil(words / size * _SLACK) + 1, size)
        windows = list(overlapping(examples, size, size // 8))
        longest_first = sorted(windows, key=lambda pair: pair[0].start - pair[0].stop)
        places = {window: rows.place(window) for window, _ in longest_first}
        cells = np.full(words, -1, np.int32)
        for window, first in windows:
            if place := places[window]:
                shift = place[0] * size + place[1].start - window.start
                cells[first : window.stop] = range(first + shift, window.stop + shift)
        arrays = self._packer.pack(examples, math.ceil(words / context) * context) | rows.arrays
        return {TEACHER + name: array for name, array in (arrays | {"cells": cells}).items()}


class RobertaPacker:
    """`TeacherPacker` for a RoBERTa. A word's cell is its first piece."""

    def __init__(self, recipe: Recipe) -> None:
        self._shape = recipe.model
        self._speller = Speller(recipe.start.encoder, recipe.model.marks)

    def pack(self, examples: Sequence[Sequence[Token]], words: int) -> Arrays:
        """Its batch, and `cells`."""
        size, tokens = self._shape.window_words, [token for each in examples for token in each]
        windows = list(overlapping(examples, size, size // 8))
        spelled = [self._speller.spell(tokens[span.start : span.stop]) for span, _ in windows]
        rows = Rows(rows_for(words * _OVERLAPS, self._shape.marks))
        cells = np.full(words, -1, np.int32)
        for (window, first), place in zip(windows, rows.add_all(spelled), strict=True):
            if place:
                row, columns = place
                cells[first : window.stop] = row * ROW_PIECES + columns[first - window.start :]
        return {TEACHER + name: array for name, array in (rows.arrays | {"cells": cells}).items()}
