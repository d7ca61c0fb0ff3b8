"""RoBERTa's training batches."""

from functools import cached_property

import numpy as np

from unfalter.model.labels import LABELS
from unfalter_train.data.batches import Batches
from unfalter_train.data.packing import Arrays
from unfalter_train.data.passages import passages
from unfalter_train.roberta.rows import ROW_PIECES, Rows, Speller, rows_for


class RobertaBatches(Batches):
    """Whole examples, and no prefixes. One that finds no room in the rows is passed over."""

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._recipe.start.encoder, self._recipe.model.marks)

    def next(self, step: int) -> Arrays:
        """Draw the batch for `step`."""
        count = rows_for(self._recipe.train.batch_words, self._recipe.model.marks)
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
