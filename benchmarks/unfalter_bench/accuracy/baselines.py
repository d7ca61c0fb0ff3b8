"""Rule baselines: what dictation apps do without a model."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, LABELS, REPARANDUM
from unfalter.model.tagger import Policy, Scores
from unfalter.text.lexicon import ENGLISH, HESITATIONS
from unfalter.text.words import Token

_LONGEST_REPEAT = 4
_POLICY = Policy(window_words=16, disfluent_threshold=0.5, wait_threshold=1.0, max_wait_words=0)
_ONE_HOT = np.eye(len(LABELS), dtype=np.float32)


@dataclass(frozen=True)
class RuleTagger:
    """Marks hesitation sounds and, with `repeats`, the first copy of an exact repeat."""

    repeats: bool
    policy: Policy = _POLICY
    format_version: int = 1
    vocabulary: Container[str] = ENGLISH
    history_words: int = 2 * _POLICY.window_words

    def context(self) -> "RuleTagger":
        """Rules remember nothing, so streams can share them."""
        return self

    def rewind(self, position: int) -> None:
        """There is nothing to forget."""

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        """Label the last window. Rules never wait."""
        window = self.policy.window_words
        # A repeat can begin before the window does.
        labels = self.label([token.key for token in tokens[max(start, stop - 2 * window) : stop]])
        return Scores(_ONE_HOT[labels[-window:]], np.zeros(len(labels[-window:]), np.float32))

    def label(self, keys: Sequence[str]) -> list[int]:
        """A label for each word. Hesitations between two copies are the interregnum."""
        labels = [FILLER if key in HESITATIONS else FLUENT for key in keys]
        places = [index for index, label in enumerate(labels) if label == FLUENT]
        words = [keys[index] for index in places]
        for size in range(1, _LONGEST_REPEAT + 1) if self.repeats else ():
            for at in range(len(words) - 2 * size + 1):
                if words[at : at + size] == words[at + size : at + 2 * size]:
                    for index in range(places[at], places[at + size]):
                        after = index > places[at + size - 1] or labels[index] == INTERREGNUM
                        labels[index] = INTERREGNUM if after else REPARANDUM
        return labels


BASELINES = {"fillers": RuleTagger(repeats=False), "repeats": RuleTagger(repeats=True)}
