"""Targets that plain text gives for nothing, and that teach a small model some grammar."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from unfalter.text.pieces import PADDING, UNKNOWN
from unfalter_train.data.packing import Span

# The vocabulary has its letters first and then its words, commonest first.
NEXT_WORDS = 384


def next_words(pieces: NDArray[np.int32], spans: Sequence[Span]) -> NDArray[np.int32]:
    """Each word's successor: its piece if it is common, else `UNKNOWN`; 0 at an example's end."""
    is_common = (pieces[:, 0] < NEXT_WORDS) & (pieces[:, 1] == PADDING)
    following = np.roll(np.where(is_common, pieces[:, 0], UNKNOWN), -1).astype(np.int32)
    following[[span.stop - 1 for span in spans]] = 0
    return following
