"""A teacher's states, made small enough to keep for every word of a corpus."""

import numpy as np
from numpy.typing import NDArray

HINT_WIDTH = 64


class Reduction:
    """The top principal components of some states, scaled to a mean variance of 1."""

    def __init__(self, sample: NDArray[np.float32]) -> None:
        # A few dimensions are huge, and would be all that the student learned.
        self._mean, spread = sample.mean(axis=0), sample.std(axis=0) + 1e-6
        even = (sample - self._mean) / spread
        variances, directions = np.linalg.eigh(even.T @ even / len(even))
        top = directions[:, ::-1][:, :HINT_WIDTH]
        # A direction's sign is the library's choice, and kept hints must agree with new ones.
        top = top * np.sign(top.sum(axis=0)) / np.sqrt(variances[-HINT_WIDTH:].mean())
        self._matrix = np.zeros((len(spread), HINT_WIDTH), np.float32)
        self._matrix[:, : top.shape[1]] = top / spread[:, None]

    def __call__(self, states: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.asarray((states - self._mean) @ self._matrix)
