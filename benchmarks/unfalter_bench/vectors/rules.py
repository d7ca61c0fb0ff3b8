"""Vectors for the slips, the guards and the cuts alone. Scores are drawn, so every rule is met."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from unfalter import Cleaner
from unfalter.model.labels import FLUENT, LABELS, LEVELS, REPARANDUM
from unfalter.model.tagger import Scores, Tagger
from unfalter.text.joined_words import split_joined
from unfalter.text.words import Token
from unfalter_bench.vectors.playing import describe
from unfalter_bench.vectors.scripts import UNICODE, tricky_text
from unfalter_bench.vectors.wrapped import Wrapped

KEEP, REMOVE = ["sorry", "you know"], ["really", "to of"]
# In sixteenths, which add up exactly in any runtime.
_SURENESS = (16, 16, 16, 15, 14, 11, 9)


@dataclass
class _Given:
    """A context that gives each part the probabilities that it is told to."""

    sixteenths: list[list[int]]
    window_words: int
    history_words: int = 0

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        rows = self.sixteenths[max(start, stop - self.window_words) : stop]
        return Scores((np.array(rows) / 16).astype(np.float32), np.zeros(len(rows), np.float32))

    def rewind(self, position: int) -> None:
        """There is nothing to forget."""


def rule_vectors(tagger: Tagger, count: int) -> Iterator[dict[str, Any]]:
    """Texts with drawn `scores`, and the result of cleaning each."""
    random = Random(0)
    for text in [*UNICODE * 4, *(tricky_text(random, random.randint(1, 24)) for _ in range(count))]:
        rows = [_drawn(random) for word in text.split() for _ in split_joined(word)]
        level, loops = random.choices(LEVELS, (1, 1, 3, 3))[0], random.random() < 0.2
        given = Wrapped(tagger, _Given(rows, tagger.policy.window_words))
        result = describe(Cleaner(given, level, None, KEEP, remove=REMOVE, loops=loops).clean(text))
        scores = " ".join("".join("0123456789abcdefg"[n] for n in row) for row in rows)
        yield {"words": text, "level": level, "loops": loops, "scores": scores} | {
            key: result[key] for key in ("labels", "removed", "guards", "text")
        }


def behaviour_digest(tagger: Tagger) -> str:
    """Changes when the runtime makes something else of the same scores."""
    return hashlib.sha256(json.dumps(list(rule_vectors(tagger, 600))).encode()).hexdigest()


def _drawn(random: Random) -> list[int]:
    label = random.choices(range(len(LABELS)), (6, 3, 1, 2, 1))[0]
    row = [0] * len(LABELS)
    row[label] = random.choice(_SURENESS)
    row[REPARANDUM if label == FLUENT else FLUENT] = 16 - row[label]
    return row
