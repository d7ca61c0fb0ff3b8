"""RoBERTa's training batches."""

import math
from functools import cached_property

import numpy as np

from unfalter.model.labels import LABELS
from unfalter_train.data.batches import Batches
from unfalter_train.data.packing import Arrays
from unfalter_train.roberta.rows import ROW_PIECES, Rows, Speller

# With its punctuation, and its share of the pieces that open and close a text.
_PIECES_A_WORD = 1.4


class RobertaBatches(Batches):
    """Whole examples, and no prefixes. One that finds no room in the rows is passed over."""

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._recipe.start.encoder)

    def next(self, step: int) -> Arrays:
        """Draw the batch for `step`."""
        count = math.ceil(self._recipe.train.batch_words * _PIECES_A_WORD / ROW_PIECES)
        rows, size = Rows(count), self._recipe.model.window_words
        targets = np.zeros((count, ROW_PIECES, len(LABELS)), np.float32)
        examples = self._examples(step, np.random.default_rng([self._recipe.train.seed, step]))
        for example in sorted(examples, key=lambda example: -len(example.tokens)):
            for start in range(0, len(example.tokens), size):
                if cells := rows.add(*self._speller.spell(example.tokens[start : start + size])):
                    targets[cells] = example.targets[start : start + size]
        return rows.arrays | {"targets": targets}
