"""Which of a window's words are removed: the slips, the level and the guards have their say."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from unfalter.decoding.slips import Slip, cut_chances, find_slips, wordless_cuts
from unfalter.decoding.window import Window
from unfalter.guards.rules import Guard, Guards
from unfalter.model.labels import MARKER, Level
from unfalter.text.lexicon import HESITATIONS
from unfalter.text.phrases import Phrases
from unfalter.text.words import is_pause, line_breaks

Rule = Literal["remove", "loops"]


class Decision(NamedTuple):
    """What becomes of one part. `Word` explains the fields."""

    label: int
    confidence: float
    removed: bool = False
    guard: Guard | None = None
    rule: Rule | None = None


class Verdict(NamedTuple):
    """A decision for each part of a window."""

    decisions: list[Decision]
    bound: int
    """How many of them are fixed once the first is committed, since a slip is decided whole."""


@dataclass(frozen=True)
class Judge:
    """A cleaner's settings, applied to one window at a time. It remembers nothing."""

    level: Level
    caution: float
    keep: Phrases
    remove: Phrases
    reach_words: int
    """How far before the window the guards read."""

    def decide(self, window: Window, fixed: Sequence[Decision]) -> Verdict:
        """The first few parts keep their `fixed` decisions, under their newest labels."""
        chances, first = cut_chances(window), len(fixed)
        decisions = list(map(Decision, window.labels, [1 - chance for chance in chances]))
        guards = Guards(
            window.earlier + window.parts, window.first - len(window.earlier), self.keep
        )
        for at, decision in enumerate(fixed):
            decisions[at] = decision._replace(label=window.labels[at])
        bound = max(1, first)
        for slip in find_slips(window, chances, first, first > 0 and fixed[-1].removed):
            for at, decision in self._slip(window, slip, chances, guards).items():
                decisions[at] = decision
            # The word before a slip shows where it starts, so both are committed together.
            if slip.run.start <= 1:
                bound = slip.run.stop
        for at in range(first, len(decisions)) if self.level == "all" else ():
            if window.labels[at] == MARKER:
                guard = guards.of(window.first + at, False)
                decisions[at] = Decision(MARKER, window.probabilities[at][MARKER], not guard, guard)
        for at in self._listed_for_removal(window) if self.remove else ():
            if not decisions[at].removed:
                decisions[at] = decisions[at]._replace(removed=True, guard=None, rule="remove")
        return Verdict(_with_pauses(window, decisions, first), bound)

    def _slip(
        self, window: Window, slip: Slip, chances: Sequence[float], guards: Guards
    ) -> dict[int, Decision]:
        """Cut all of it, or else only what loses no wording."""
        labels, parts = window.labels, window.parts
        kept = {at: guards.of(window.first + at, slip.has_editing_phrase) for at in slip.cut}
        sounds = [at for at in slip.cut if parts[at].token.key in HESITATIONS]
        is_sure = slip.is_sure(self.caution)
        confidence = slip.confidence if is_sure else 1 - slip.confidence
        in_level = self.level in ("repairs", "all")
        whole = is_sure and in_level
        # A guard that keeps one word of a slip keeps the rest with it.
        guard = next((kept[at] for at in slip.cut if kept[at] and at not in sounds), None)
        decided = {
            at: Decision(labels[at], confidence, whole and not guard, guard if in_level else None)
            for at in slip.cut
        }
        if self.level == "fillers" or (whole and not guard):
            groups = [[at] for at in sounds]
        else:
            groups = wordless_cuts(window, slip, is_sure)
        for group in groups:
            guard = next(filter(None, (kept[at] for at in group)), None)
            for at in group:
                decided[at] = Decision(labels[at], chances[at], not guard, guard)
        return decided

    def _listed_for_removal(self, window: Window) -> list[int]:
        """The places of the user's phrases. One stays whole if `keep` has any word of it."""
        parts, shift = window.earlier + window.parts, len(window.earlier)
        keys = [part.token.key for part in parts]
        kept = {at for found in self.keep.found_in(keys) for at in found}
        return [
            at - shift
            for found in self.remove.found_in(keys)
            if kept.isdisjoint(found)
            and parts[found[0]].sentence_start == parts[found[-1]].sentence_start
            for at in found
            if at >= shift
        ]


def _with_pauses(window: Window, decisions: list[Decision], first: int) -> list[Decision]:
    """A dash on its own goes with the word before it, as a comma does."""
    for at, part in enumerate(window.parts):
        if (
            not part.token.key
            and at >= first
            and is_pause(part.text)
            and not line_breaks(part.space)
        ):
            removed = decisions[at - 1].removed if at else window.opens and decisions[0].removed
            decisions[at] = decisions[at]._replace(removed=removed, guard=None)
    return decisions
