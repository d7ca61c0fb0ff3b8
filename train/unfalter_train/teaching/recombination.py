"""New slips and look-alikes made from a corpus's own, and checked by a teacher."""

from random import Random

import numpy as np

from unfalter.model.labels import FLUENT
from unfalter_corpora.generation.usage import Usage
from unfalter_corpora.generation.writing import capitalised
from unfalter_train.data.augmenter import Augmenter
from unfalter_train.data.examples import Example
from unfalter_train.recipes.schema import Recipe
from unfalter_train.teaching.kept_labels import Labeller

_MOST_DISAGREEMENT = 0.8


def recombined(
    teacher: Labeller, name: str, examples: list[Example], recipe: Recipe, usage: Usage
) -> list[Example]:
    """The source's `recombined_words` of changed examples, less those that the teacher disputes.

    A generated slip that it takes for fluent mostly is fluent, or else is nonsense.
    """
    source, random = recipe.data[name], Random(recipe.train.seed)
    augmenter = Augmenter(examples, source, recipe, usage)
    made, words = [], 0
    while words < source.recombined_words:
        example = augmenter.change(random.choice(examples), random)
        if example.tokens:
            tokens = capitalised(example.tokens, usage.names, random)
            made.append(Example(tuple(tokens), example.targets))
            words += len(tokens)
    return [
        Example(given.tokens, source.teacher * said.targets + (1 - source.teacher) * given.targets)
        for given, said in zip(made, teacher.blend(name, made, 1.0), strict=True)
        if np.abs(said.targets - given.targets)[:, FLUENT].max() < _MOST_DISAGREEMENT
    ]
