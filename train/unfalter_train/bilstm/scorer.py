"""Scoring many windows at once with the BiLSTM."""

from collections.abc import Sequence

import numpy as np

from unfalter.model.tagger import Scores
from unfalter.text.pieces import Vocabulary
from unfalter.text.words import Token
from unfalter_train.bilstm.crf import best_labels
from unfalter_train.bilstm.network import BiLstm
from unfalter_train.bilstm.spelling import SpellingPacker
from unfalter_train.data.examples import ONE_HOT
from unfalter_train.data.packing import Span
from unfalter_train.model.scorer import Compiled, window_rows

# A call takes as many loop steps for one row as for hundreds.
_WORDS_AT_ONCE = 8192


class BiLstmScorer:
    """Is certain of the CRF's best path, and never waits."""

    def __init__(self, network: BiLstm, vocabulary: Vocabulary) -> None:
        self._size = network.shape.window_words
        self._packer = SpellingPacker(vocabulary)
        self._potentials = Compiled(network, network)

    def score(self, utterances: Sequence[Sequence[Token]], windows: Sequence[Span]) -> list[Scores]:
        """Scores for each window. Windows count words through all the utterances in order."""
        packed = self._packer.pack(utterances, sum(map(len, utterances)))
        scores = []
        for arrays, places in window_rows(windows, self._size, _WORDS_AT_ONCE):
            rows = {name: array[arrays["words"]] for name, array in packed.items()}
            potentials = self._potentials.predict_on_batch(rows | {"windows": arrays["windows"]})
            labels = ONE_HOT[best_labels(potentials)]
            wait = np.zeros(labels.shape[:2], np.float32)
            scores += [Scores(labels[cells], wait[cells]) for cells in places]
        return scores
