"""From one window's probabilities to its labels, and to how many of its words wait."""

from collections.abc import Sequence

from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, MARKER, REPARANDUM
from unfalter.model.tagger import Policy


def choose_labels(probabilities: Sequence[Sequence[float]], threshold: float) -> list[int]:
    """Each word's label. The paper's positive class is decided first, as one class."""
    return [
        (REPARANDUM if reparandum >= interregnum else INTERREGNUM)
        if reparandum + interregnum > threshold
        else FLUENT
        if filler <= fluent >= marker
        else (FILLER if filler >= marker else MARKER)
        for fluent, reparandum, interregnum, filler, marker in probabilities
    ]


def count_waiting(waits: Sequence[float], policy: Policy) -> int:
    """The paper's rule: the first word that asks to wait does, with all that follow it."""
    waiting = min(policy.max_wait_words, len(waits))
    while waiting and waits[-waiting] <= policy.wait_threshold:
        waiting -= 1
    return waiting
