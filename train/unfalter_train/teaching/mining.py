"""Keeping the part of a corpus that a model gets most wrong."""

import math

import numpy as np

from unfalter.text.words import Token
from unfalter_train.data.examples import Example
from unfalter_train.teaching.kept_labels import Labeller


def hardest(judge: Labeller, name: str, examples: list[Example], share: float) -> list[Example]:
    """That share of the examples, in their order, by the worst word of each.

    They are judged without commas, as most recognisers write and most training examples are.
    """
    bare = [Example(tuple(Token(t.key) for t in each.tokens), each.targets) for each in examples]
    errors = [
        np.abs(said.disfluent - gold.disfluent).max()
        for said, gold in zip(judge.blend(name, bare, 1.0), bare, strict=True)
    ]
    worst = np.argsort(errors, kind="stable")[-math.ceil(share * len(examples)) :]
    return [examples[index] for index in sorted(worst)]
