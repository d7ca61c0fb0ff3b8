"""Finding the slips in a window, and how sure the model is of each as a whole.

A slip is what a speaker takes back, with its editing phrase. Half a cut is worse than none, so a
slip is judged as one run of words, together with the word on either side of it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from unfalter.decoding.window import Window
from unfalter.model.labels import CUT, INTERREGNUM, REPARANDUM
from unfalter.text.lexicon import HESITATIONS

# A word that is this likely to be cut belongs to the run, even if its label says that it stays.
_DOUBTFUL = 0.25
# How many more words than a slip has are searched for one that says it again.
_ECHO_WORDS = 2
# The strictness of a slip with no editing phrase, if the repair says part of it again and if not.
ECHOED, UNECHOED = 2, 4


class Slip(NamedTuple):
    """A run of the window's words."""

    run: range
    cut: list[int]
    """The places in the run of the words whose labels say that they go."""
    confidence: float
    """The probability that exactly these words should go."""
    has_editing_phrase: bool
    strictness: int = 1
    """The power of its confidence that must reach the caution."""

    def is_sure(self, caution: float) -> bool:
        """Whether the slip may be cut."""
        return self.confidence > 0 and self.confidence**self.strictness >= caution


def cut_chances(window: Window) -> list[float]:
    """For each word, the probability that it is a reparandum, an interregnum or a filler."""
    return [row[1] + row[2] + row[3] for row in window.probabilities]


def find_slips(window: Window, chances: Sequence[float], first: int, after_cut: bool) -> list[Slip]:
    """The slips from place `first` on. `after_cut` says that the word before that is removed."""
    runs: list[range] = []
    for at, label in enumerate(window.labels[first:], first):
        follows = bool(runs) and runs[-1].stop == at
        key = window.parts[at].token.key
        if (
            chances[at] > _DOUBTFUL
            or label in CUT
            or (follows and not key)  # A dash that stands alone does not part a slip.
            or (key in HESITATIONS and _is_in_burst(window, at))
        ):
            runs.append(range(runs.pop().start if follows else at, at + 1))
    return [_judged(window, chances, run, after_cut and run.start == first) for run in runs]


def _judged(window: Window, chances: Sequence[float], run: range, after_cut: bool) -> Slip:
    labels, parts = window.labels, window.parts
    cut = [at for at in run if labels[at] in CUT or _is_plain_hesitation(window, chances, at)]
    said = [at for at in cut if parts[at].token.key and parts[at].token.key not in HESITATIONS]
    kinds = {labels[at] for at in said}
    has_editing_phrase = INTERREGNUM in kinds
    if _is_incomplete(window, run) or (
        has_editing_phrase and REPARANDUM not in kinds and not after_cut
    ):
        return Slip(run, cut, 0.0, has_editing_phrase)
    # The words that go are wrong together or right together, so the least sure stands for all.
    confidence = min((chances[at] for at in said or cut), default=0.0)
    for at in range(max(0, run.start - (not after_cut)), min(len(parts), run.stop + 1)):
        if at not in cut:
            confidence *= 1 - chances[at] if parts[at].token.key else 1
    strictness = 1 if has_editing_phrase or not said else _strictness(window, run, cut, said)
    return Slip(run, cut, min(1.0, max(0.0, confidence)), has_editing_phrase, strictness)


def _strictness(window: Window, run: range, cut: list[int], said: list[int]) -> int:
    """The fewer signs a slip gives, the likelier it is fluent text that the model misread."""
    tokens = [part.token for part in window.parts]
    after = [token.key for token in tokens[run.stop :] if token.key]
    repair = [key for key in after if key not in HESITATIONS][: len(said) + _ECHO_WORDS]
    if not any(tokens[at].cut_off or tokens[at].key in repair for at in said):
        return UNECHOED
    return 1 if any(tokens[at].key in HESITATIONS for at in cut) else ECHOED


def _is_plain_hesitation(window: Window, chances: Sequence[float], at: int) -> bool:
    """Whether a sound goes although no one label says so."""
    is_sound = window.parts[at].token.key in HESITATIONS
    return is_sound and (chances[at] > 0.5 or _is_in_burst(window, at))


def _is_in_burst(window: Window, at: int) -> bool:
    """Whether a word comes three times running. The model is lost in a long run of "uh"."""
    keys = [part.token.key for part in window.parts[max(0, at - 2) : at + 3]]
    return any(keys[n : n + 3] == [window.parts[at].token.key] * 3 for n in range(3))


def _is_incomplete(window: Window, run: range) -> bool:
    """Whether the slip may have begun before the window, or fills it and is still going on."""
    if run.start == 0 and not window.opens:
        return True
    return run.stop == len(window.parts) and not window.ended and run.start <= 1 and window.is_full


def wordless_cuts(window: Window, slip: Slip, trust_fragments: bool) -> list[list[int]]:
    """The groups of a slip's words that can go with no wording lost.

    They are its hesitations, its cut-off fragments, and the first copy of each exact repeat. With
    `trust_fragments`, a word that the next one completes is a fragment even with no hyphen.
    """
    keys = [part.token.key for part in window.parts]
    groups, spoken = [], []
    for at in range(slip.run.start, len(keys)):
        is_completed = _completes(keys[at], "".join(keys[at + 1 : at + 2]))
        if window.parts[at].token.cut_off:
            # People also type a hyphen for a dash: "fine food- and cheap".
            is_fragment = is_completed or 1 - window.probabilities[at][0] > 0.5
        else:
            is_fragment = is_completed and trust_fragments
        if at in slip.cut and (keys[at] in HESITATIONS or is_fragment):
            groups.append([at])
        elif keys[at] and keys[at] not in HESITATIONS:
            spoken.append(at)
    said, start = [keys[at] for at in spoken], 0
    while start < len(spoken) and spoken[start] in slip.run:
        size = 1
        while start + size <= len(spoken) and spoken[start + size - 1] in slip.cut:
            if said[start : start + size] == said[start + size : start + 2 * size]:
                groups.append(spoken[start : start + size])
                start += size - 1
                break
            size += 1
        start += 1
    return groups


def _completes(first: str, second: str) -> bool:
    return bool(first) and first != second and second.startswith(first)
