"""Rounding a matrix to four bits, with one scale for each row and no zero point."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

_LOWEST, _HIGHEST = -8, 7
# The shares of a row's largest weight that are tried as the end of its range.
_CLIPS = np.linspace(0.4, 1.0, 25, dtype=np.float32)


class Rounded(NamedTuple):
    """`steps * scales[:, None]` is close to the matrix."""

    steps: NDArray[np.int8]
    scales: Array


def round_rows(matrix: Array) -> Rounded:
    """Each weight at its nearest step."""
    scales = _scales(matrix)
    return Rounded(_steps(matrix, scales[:, None]).astype(np.int8), scales)


def _scales(matrix: Array) -> Array:
    """Those with the least squared error. With 16 steps, it pays to clip a row's largest few."""
    largest = np.abs(matrix).max(axis=1, keepdims=True)
    # [clips, rows, 1]. LiteRT refuses a scale of zero, which the padding's row would have.
    tried = _CLIPS[:, None, None] * np.where(largest > 0, largest, 1) / _HIGHEST
    errors = [np.square(_steps(matrix, each) * each - matrix).sum(axis=1) for each in tried]
    best: Array = tried[np.argmin(errors, axis=0), np.arange(len(matrix)), 0]
    return best


def _steps(weights: Array, scales: Array) -> Array:
    steps: Array = np.clip(np.rint(weights / scales), _LOWEST, _HIGHEST)
    return steps
