"""Vectors for the guards and the cuts alone. Labels are drawn at random, so every rule is met."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from unfalter.guards.rules import Guards
from unfalter.model.labels import LABELS, LEVELS
from unfalter.model.model_file import ModelFile
from unfalter.model.tagger import Scores
from unfalter.stream import Stream
from unfalter.text.words import Token
from unfalter_bench.vectors.playing import describe
from unfalter_bench.vectors.scripts import UNICODE, tricky_text

KEEP = ["sorry", "you know"]


@dataclass
class _Given:
    """A context that gives each word the label that it is told to."""

    labels: list[int]
    window_words: int
    history_words: int = 0

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        labels = self.labels[max(start, stop - self.window_words) : stop]
        return Scores(
            np.eye(len(LABELS), dtype=np.float32)[labels], np.zeros(len(labels), np.float32)
        )

    def rewind(self, position: int) -> None:
        """There is nothing to forget."""

    def forget(self, count: int) -> None:
        raise NotImplementedError("these vectors hand no words over")


def rule_vectors(model: ModelFile, count: int) -> Iterator[dict[str, Any]]:
    """Texts with the result of cleaning each, whose `labels` are an input."""
    random, guards = Random(0), Guards(model.vocabulary, KEEP)
    for text in [*UNICODE * 4, *(tricky_text(random, random.randint(1, 24)) for _ in range(count))]:
        labels = random.choices(range(len(LABELS)), (5, 2, 1, 2, 1), k=len(text.split()))
        level = random.choices(LEVELS, (1, 3, 3))[0]
        stream = Stream(_Given(labels, model.policy.window_words), model.policy, level, guards)
        result = describe(stream.update(text, final=True))
        yield {"words": text, "level": level} | {
            key: result[key] for key in ("labels", "removed", "guards", "text")
        }
