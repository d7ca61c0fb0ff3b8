"""Words as the BiLSTM reads them: their pieces, their flags and their letters."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from unfalter.text.pieces import PIECES_PER_WORD, Vocabulary
from unfalter.text.words import Token
from unfalter_train.data.batches import Batches
from unfalter_train.data.packing import Arrays, WordPacker

# Bytes of UTF-8. A longer word keeps its two ends, which say the most about it.
LETTERS = 12


class SpellingPacker(WordPacker):
    """Packs letters in place of the links between repeated words."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._row = lru_cache(maxsize=100_000)(self._spell)

    def pack(self, utterances: Iterable[Sequence[Token]], size: int) -> Arrays:
        """`pieces`, `letters` and `flags`, padded to `size` words."""
        rows = [self._row(token) for tokens in utterances for token in tokens]
        table = np.zeros((size, PIECES_PER_WORD + LETTERS + 2), np.int32)
        table[: len(rows)] = rows
        pieces, letters, flags = np.split(table, [PIECES_PER_WORD, -2], axis=1)
        return {"pieces": pieces, "letters": letters, "flags": flags.astype(np.float32)}

    def _spell(self, token: Token) -> NDArray[np.int32]:
        letters = token.key.encode()
        if len(letters) > LETTERS:
            letters = letters[: LETTERS // 2] + letters[-LETTERS // 2 :]
        pieces = self._vocabulary.encode(token.key)
        return np.array(
            [*pieces, *letters.ljust(LETTERS, b"\0"), token.cut_off, token.comma], np.int32
        )


class SpelledBatches(Batches):
    """The BiLSTM's training batches."""

    @cached_property
    def _packer(self) -> WordPacker:
        return SpellingPacker(self._vocabulary)
