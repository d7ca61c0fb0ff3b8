"""A linear-chain conditional random field over rows that hold several sequences each."""

import keras
import numpy as np
from keras import ops
from numpy.typing import NDArray

from unfalter_train.model.layers import MASKED, Tensor


def edges(windows: Tensor) -> tuple[Tensor, Tensor]:
    """1 where a cell is the first of its run of equal ids, and 1 where it is the last."""
    changes = ops.cast(ops.not_equal(windows[:, 1:], windows[:, :-1]), "float32")
    return tuple(ops.pad(changes, [(0, 0), pad], constant_values=1) for pad in ((1, 0), (0, 1)))


class Crf(keras.layers.Layer):
    """Turns each word's label scores into the potentials that the functions below take."""

    def __init__(self, labels: int) -> None:
        super().__init__(name="crf")
        self.transitions, self.start, self.end = (
            self.add_weight(name=f"{name}_bias", shape=shape, initializer="zeros")
            for name, shape in (
                ("transition", (labels, labels)),
                ("start", (labels,)),
                ("end", (labels,)),
            )
        )
        self._only_the_first_label = np.where(np.arange(labels), MASKED, 0).astype(np.float32)
        self.built = True

    def call(self, emissions: Tensor, windows: Tensor) -> Tensor:
        """[rows, words, previous label, label] scores. Id 0 in `windows` is padding.

        A sequence's first word ignores the label before it, so a row is one chain whose
        probability is the product of its sequences'.
        """
        first, last = (edge[:, :, None, None] for edge in edges(windows))
        moves = first * self.start + (1 - first) * self.transitions + last * self.end
        is_word = (windows > 0)[:, :, None, None]
        return ops.where(is_word, moves + emissions[:, :, None, :], self._only_the_first_label)


def log_likelihood(potentials: Tensor, labels: Tensor) -> Tensor:
    """[rows] log-probabilities of [rows, words] labels, which are 0 on padding."""
    chosen = ops.one_hot(labels, potentials.shape[-1])
    pairs = ops.roll(chosen, 1, axis=1)[:, :, :, None] * chosen[:, :, None, :]
    return ops.sum(potentials * pairs, axis=(1, 2, 3)) - _log_partition(potentials)


def _log_partition(potentials: Tensor) -> Tensor:
    # Neighbours are multiplied in pairs, in log space: five steps for 32 words, and no loop.
    while (count := potentials.shape[1]) > 1:
        left, right = potentials[:, 0 : count - 1 : 2], potentials[:, 1::2]
        joined = ops.logsumexp(left[..., None] + right[:, :, None], axis=3)
        potentials = ops.concatenate([joined, potentials[:, -1:]], 1) if count % 2 else joined
    return ops.logsumexp(potentials[:, 0, 0], axis=-1)


def best_labels(potentials: NDArray[np.float32]) -> NDArray[np.intp]:
    """The likeliest [rows, words] labels, by Viterbi's algorithm."""
    rows, words = potentials.shape[:2]
    best, pointers = potentials[:, 0, 0], []
    for word in range(1, words):
        paths = best[:, :, None] + potentials[:, word]
        pointers.append(paths.argmax(axis=1))
        best = paths.max(axis=1)
    labels = [best.argmax(axis=1)]
    for previous in reversed(pointers):
        labels.append(previous[np.arange(rows), labels[-1]])
    return np.stack(labels[::-1], axis=1)
