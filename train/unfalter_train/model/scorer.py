"""Scoring many windows at once with the training graph."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import keras
import numpy as np
from numpy.typing import NDArray

from unfalter.model.tagger import Scores
from unfalter.text.pieces import Vocabulary
from unfalter.text.words import Token
from unfalter_train.data.packing import Arrays, RowPacker, Span, WordPacker
from unfalter_train.model.encoder import Encoder
from unfalter_train.model.layers import Tensor

_WORDS_AT_ONCE = 2048


class Scorer:
    """Gives what the decode loop would get from the same weights, without its cache."""

    def __init__(self, encoder: Encoder, vocabulary: Vocabulary) -> None:
        self._shape = encoder.shape
        self._packer = WordPacker(vocabulary, encoder.shape)
        self._encode = Compiled(encoder, lambda batch: encoder.encode(**batch))
        self._tag = Compiled(encoder, lambda batch: encoder.probabilities(**batch))

    def score(self, utterances: Sequence[Sequence[Token]], windows: Sequence[Span]) -> list[Scores]:
        """Scores for each window. Windows count words through all the utterances in order."""
        states, links = self._states(utterances)
        scores = []
        for arrays, places in window_rows(windows, self._shape.window_words, _WORDS_AT_ONCE):
            words = arrays.pop("words")
            labels, wait = self._tag.predict_on_batch(
                arrays | {"states": states[words], "links": links[words]}
            )
            scores += [Scores(labels[cells], wait[cells]) for cells in places]
        return scores

    def _states(self, utterances: Sequence[Sequence[Token]]) -> tuple[NDArray[Any], NDArray[Any]]:
        # Each slice starts early by the causal layers' reach, so that cutting changes nothing.
        context = self._shape.context_words
        overlap = self._shape.causal_layers * context
        stride = -(-_WORDS_AT_ONCE // context) * context
        count = sum(map(len, utterances))
        packed = self._packer.pack(utterances, count + overlap + stride)
        parts = []
        for start in range(0, count, stride):
            first = max(0, start - overlap)
            piece = {
                name: array[first : first + overlap + stride] for name, array in packed.items()
            }
            parts.append(self._encode.predict_on_batch(piece)[start - first :][:stride])
        return np.concatenate(parts), packed["links"]


def window_rows(
    windows: Sequence[Span], size: int, words_at_once: int
) -> Iterator[tuple[Arrays, list[tuple[int, slice]]]]:
    """Batches of rows of `size` words, each with the places of its windows, in order."""
    done = 0
    while done < len(windows):
        packer = RowPacker(max(1, words_at_once // size), size)
        places = []
        while done < len(windows) and (cells := packer.place(windows[done])):
            places.append(cells)
            done += 1
        yield packer.arrays, places


class Compiled(keras.Model):
    """One of a network's methods, compiled by whichever backend Keras is on."""

    def __init__(
        self, network: keras.layers.Layer, method: Callable[[dict[str, Tensor]], Any]
    ) -> None:
        super().__init__(name="compiled")
        self.network, self._method = network, method
        self.built = True
        self.compile(jit_compile=True)

    def call(self, batch: dict[str, Tensor]) -> Any:
        return self._method(batch)
