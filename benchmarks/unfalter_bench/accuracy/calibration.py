"""Choosing the wait threshold on dev."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from unfalter.model.tagger import Policy
from unfalter_bench.accuracy.traces import Recording

_CURVE_WORDS = (0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1.0, 1.5, 2.0)


def calibrate(policy: Policy, recordings: Sequence[Recording], words: float) -> Policy:
    """The policy with its patience curve, set to wait `words` on average unless that is 0."""
    barriers = _barriers(recordings, policy.max_wait_words)
    total = sum(map(len, recordings))

    def threshold(waiting_time: float) -> float:
        """The lowest at which the waiting time is no longer than this."""
        allowed = int(waiting_time * total)
        return barriers[allowed] if allowed < len(barriers) else 0.0

    curve = [[0.0, 1.0], *([point, threshold(point)] for point in _CURVE_WORDS)]
    chosen = threshold(words) if words else policy.wait_threshold
    return replace(policy, wait_threshold=chosen, patience_curve=curve)


def _barriers(recordings: Sequence[Recording], max_wait_words: int) -> list[float]:
    """For each step that a word could spend unshown, the threshold below which it does."""
    # That is the least, over the steps so far, of the highest wait probability at or before it.
    barriers: list[float] = []
    for recording in recordings:
        least = np.full(len(recording), np.inf, np.float32)
        for stop, scores in enumerate(recording[:-1], 1):
            count = min(len(scores.wait), max_wait_words)
            open_words = least[stop - count : stop]
            highest = np.maximum.accumulate(scores.wait[len(scores.wait) - count :])
            barriers += np.minimum(open_words, highest, out=open_words).tolist()
    return sorted(barriers, reverse=True)
