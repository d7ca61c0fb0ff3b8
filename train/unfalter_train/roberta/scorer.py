"""Scoring many windows at once with RoBERTa."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from unfalter.model.labels import LABELS
from unfalter.model.tagger import Scores
from unfalter.text.words import Token
from unfalter_train.data.packing import Span
from unfalter_train.model.layers import uses_xla
from unfalter_train.model.scorer import Compiled
from unfalter_train.roberta.network import Roberta
from unfalter_train.roberta.rows import Rows, Speller

_ROWS_AT_ONCE = 8


class RobertaScorer:
    """Reads each window by itself, and never waits."""

    def __init__(self, network: Roberta, int8: bool = False, hint_layer: int = 0) -> None:
        self._speller = Speller(network.tokenizer_name, network.shape.marks)
        read = partial(network.read, hint_layer=hint_layer)
        self._model: Any
        if int8:
            from unfalter_train.roberta.int8 import Int8Roberta

            self._model = Int8Roberta(network, read, _ROWS_AT_ONCE)
        else:
            self._model = Compiled(
                network, lambda batch: read(network.embed(batch), batch["texts"])
            )
            self._model.jit_compile = uses_xla(network.bfloat16)

    def score(self, utterances: Sequence[Sequence[Token]], windows: Sequence[Span]) -> list[Scores]:
        """Scores for each window. Windows count words through all the utterances in order."""
        return [
            Scores(said[:, : len(LABELS)], np.zeros(len(said), np.float32))
            for said in self.read(utterances, windows)
        ]

    def read(
        self, utterances: Sequence[Sequence[Token]], windows: Sequence[Span]
    ) -> list[NDArray[np.float32]]:
        """For each word of each window, its label probabilities and then its `hint_layer` state."""
        tokens = [token for utterance in utterances for token in utterance]
        spelled = [self._speller.spell(tokens[start:stop]) for start, stop, _ in windows]
        rows = Rows(len(spelled) + _ROWS_AT_ONCE)
        places = rows.add_all(spelled)
        arrays = rows.arrays
        outputs: list[NDArray[np.float32]] = []
        while arrays["texts"][len(outputs)].any():
            part = slice(len(outputs), len(outputs) + _ROWS_AT_ONCE)
            outputs += list(self._model.predict_on_batch({k: v[part] for k, v in arrays.items()}))
        return [outputs[row][columns] for row, columns in filter(None, places)]
