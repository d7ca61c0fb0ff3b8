"""A corpus's sentences remixed before a run, for a teacher that is too slow to be live."""

from random import Random

import numpy as np

from unfalter_corpora.generation.usage import Usage
from unfalter_train.data.augmenter import Augmenter
from unfalter_train.data.examples import Deck, Example, join, vary
from unfalter_train.recipes.schema import Recipe


def remixed(name: str, examples: list[Example], recipe: Recipe, usage: Usage) -> list[Example]:
    """The source's `remixed_words`, in runs. A larger number only adds to a smaller one's runs.

    Nothing marks the joins, so the teacher's doubt about them is in its labels. Each run has a
    speaker of its own, so that it is joined to no other.
    """
    source, seed = recipe.data[name], recipe.train.seed
    edits, random = Random(seed), np.random.default_rng(seed)
    deck = Deck(examples, recipe.examples, (seed, 0))
    augmenter = Augmenter(examples, source, recipe, usage)
    made: list[Example] = []
    words = 0
    while words < source.remixed_words:
        run = join([augmenter.remix(part, edits) for part in deck.draw()])
        run = vary(run, recipe.examples, random)
        if run.tokens:
            tokens = tuple(token._replace(full_stop=False, question=False) for token in run.tokens)
            made.append(Example(tokens, run.targets, str(len(made))))
            words += len(tokens)
    return made
