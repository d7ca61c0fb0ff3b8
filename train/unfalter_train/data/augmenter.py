"""Applying noise and generated disfluencies to a corpus's utterances."""

from functools import cached_property
from random import Random

import numpy as np

from unfalter.model.labels import FLUENT, REPARANDUM
from unfalter_corpora.generation import generated, noise
from unfalter_corpora.generation.edits import Edit, Lexicon
from unfalter_corpora.generation.remix import Remixer
from unfalter_train.data.examples import ONE_HOT, Example
from unfalter_train.recipes.schema import Recipe


class Augmenter:
    """Makes one change at most to an utterance, and none to one that already has a repair."""

    def __init__(self, examples: list[Example], generated_share: float, recipe: Recipe) -> None:
        self._examples, rates = examples, recipe.noise
        self._changes = [
            (change, rate)
            for change, rate in (
                (noise.insertion, rates.insertion),
                (noise.deletion, rates.deletion),
                (noise.repetition, rates.repetition),
                (generated.mixture(vars(recipe.generated)), generated_share),
            )
            if rate
        ]

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(example.tokens for example in self._examples if _is_fluent(example))

    @cached_property
    def _remixer(self) -> Remixer:
        return Remixer([example.tokens for example in self._examples])

    def remix(self, example: Example, random: Random) -> Example:
        """A new sentence made from the example's, with targets for a teacher to replace."""
        tokens = self._remixer.remix(example.tokens, random)
        return Example(tokens, ONE_HOT[[FLUENT] * len(tokens)])

    def change(self, example: Example, random: Random) -> Example:
        """The example, changed at the recipe's rates."""
        for change, rate in self._changes:
            if random.random() < rate and _is_fluent(example):
                edit = change(example.tokens, self._lexicon, random)
                return _apply(edit, example) if edit else example
        return example


def _is_fluent(example: Example) -> bool:
    """A change next to a real disfluency would need labels that no rule can give."""
    targets = example.targets
    return bool(targets[:, FLUENT].min() > 0.5 and targets[:, REPARANDUM].max() < 0.2)


def _apply(edit: Edit, example: Example) -> Example:
    start, stop = edit.position, edit.position + edit.replaced
    return Example(
        (*example.tokens[:start], *edit.tokens, *example.tokens[stop:]),
        np.concatenate([example.targets[:start], ONE_HOT[edit.labels], example.targets[stop:]]),
    )
