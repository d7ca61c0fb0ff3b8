"""RoBERTa's training batches."""

import math
from functools import cached_property

import numpy as np

from unfalter.model.labels import LABELS
from unfalter_train.data.batches import Batches
from unfalter_train.data.packing import Arrays
from unfalter_train.data.passages import passages
from unfalter_train.roberta.rows import ROW_PIECES, Rows, Speller

# With its punctuation, and its share of the pieces that open and close a text.
_PIECES_A_WORD, _PIECES_A_BARE_WORD = 1.4, 1.35


class RobertaBatches(Batches):
    """Whole examples, and no prefixes. One that finds no room in the rows is passed over."""

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._recipe.start.encoder, self._recipe.model.marks)

    def next(self, step: int) -> Arrays:
        """Draw the batch for `step`."""
        pieces = _PIECES_A_WORD if self._recipe.model.marks else _PIECES_A_BARE_WORD
        count = math.ceil(self._recipe.train.batch_words * pieces / ROW_PIECES)
        rows, size = Rows(count), self._recipe.model.window_words
        targets = np.zeros((count, ROW_PIECES, len(LABELS)), np.float32)
        examples = self._examples(step, np.random.default_rng([self._recipe.train.seed, step]))
        texts = [
            (example.tokens[part], example.targets[part])
            for example in examples
            for part in passages(example.tokens, size)
        ]
        for tokens, labels in sorted(texts, key=lambda text: -len(text[0])):
            if cells := rows.add(*self._speller.spell(tokens)):
                targets[cells] = labels
        return rows.arrays | {"targets": targets}
