"""The paper's BERT_SV with random weights, which take as long as trained ones."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LAYERS, WIDTH, HEADS, FEED_FORWARD = 12, 128, 4, 512
HEAD_WIDTH = WIDTH // HEADS
LOOP_WORDS, PADDED_WORDS = 32, 128
OUTPUTS = 6  # Five labels and the wait head.
NORM_EPSILON = 1e-6

# Seven bits, with which the fastest int8 kernels for x86 cannot overflow.
_LARGEST_WEIGHT = 63

Floats = NDArray[np.float32]


class Dense(NamedTuple):
    """`x @ (kernel * scale) + bias`."""

    kernel: NDArray[np.int8]
    scale: float
    bias: Floats


class Norm(NamedTuple):
    """Layer normalisation."""

    gain: Floats
    bias: Floats


class Layer(NamedTuple):
    """One post-norm layer."""

    project: Dense
    """Queries, keys and values, side by side."""
    merge: Dense
    attention_norm: Norm
    expand: Dense
    contract: Dense
    feed_forward_norm: Norm


class Bert:
    """The same weights each time, for any runtime."""

    def __init__(self, vocabulary_size: int) -> None:
        self._random = np.random.default_rng(0)
        self.pieces = self._normal(1.0, vocabulary_size, WIDTH)
        self.places = self._normal(1.0, PADDED_WORDS, WIDTH)
        self.norm = self._norm()
        self.layers = [self._layer() for _ in range(LAYERS)]
        self.heads = self.dense(WIDTH, OUTPUTS)

    def dense(self, inputs: int, outputs: int, gain: float = 1.0) -> Dense:
        """One more linear layer, whose outputs are about `gain` times the size of its inputs."""
        kernel = self._random.integers(-_LARGEST_WEIGHT, _LARGEST_WEIGHT + 1, (inputs, outputs))
        scale = gain * (3 / inputs) ** 0.5 / _LARGEST_WEIGHT
        return Dense(kernel.astype(np.int8), scale, self._normal(0.1, outputs))

    def _layer(self) -> Layer:
        return Layer(
            self.dense(WIDTH, 3 * WIDTH),
            self.dense(WIDTH, WIDTH, 0.3),
            self._norm(),
            self.dense(WIDTH, FEED_FORWARD),
            self.dense(FEED_FORWARD, WIDTH, 0.3),
            self._norm(),
        )

    def _norm(self) -> Norm:
        return Norm(1 + self._normal(0.1, WIDTH), self._normal(0.1, WIDTH))

    def _normal(self, size: float, *shape: int) -> Floats:
        return self._random.normal(0, size, shape).astype(np.float32)
