"""Scoring many windows at once with RoBERTa."""

from collections.abc import Sequence

import numpy as np
from keras import ops

from unfalter.model.tagger import Scores
from unfalter.text.words import Token
from unfalter_train.data.packing import Span
from unfalter_train.model.scorer import Compiled
from unfalter_train.roberta.network import Roberta
from unfalter_train.roberta.rows import Rows, Speller

_ROWS_AT_ONCE = 8


class RobertaScorer:
    """Reads each window by itself, and never waits."""

    def __init__(self, network: Roberta) -> None:
        self._speller = Speller(network.tokenizer_name, network.shape.marks)
        self._probabilities = Compiled(network, lambda batch: ops.softmax(network(batch)))
        self._probabilities.jit_compile = not network.bfloat16

    def score(self, utterances: Sequence[Sequence[Token]], windows: Sequence[Span]) -> list[Scores]:
        """Scores for each window. Windows count words through all the utterances in order."""
        tokens = [token for utterance in utterances for token in utterance]
        spelled = [self._speller.spell(tokens[start:stop]) for start, stop, _ in windows]
        scores: list[Scores] = []
        while len(scores) < len(spelled):
            rows, places = Rows(_ROWS_AT_ONCE), []
            for index in range(len(scores), len(spelled)):
                if not (cells := rows.add(*spelled[index])):
                    break
                places.append(cells)
            labels = self._probabilities.predict_on_batch(rows.arrays)
            scores += [Scores(labels[at], np.zeros(len(at[1]), np.float32)) for at in places]
        return scores
