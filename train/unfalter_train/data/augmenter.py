"""Applying noise and generated disfluencies to a corpus's utterances."""

from functools import cached_property
from random import Random

import numpy as np

from unfalter.model.labels import FLUENT, REPARANDUM
from unfalter_corpora.generation import generated, noise
from unfalter_corpora.generation.edits import Edit, Lexicon
from unfalter_corpora.generation.remix import Remixer
from unfalter_corpora.generation.usage import Usage
from unfalter_corpora.generation.variations import with_other_slip, with_other_words
from unfalter_corpora.generation.writing import in_own_case
from unfalter_train.data.examples import ONE_HOT, Example
from unfalter_train.recipes.schema import Recipe, Source


class Augmenter:
    """Adds one slip at most to an utterance, and none to one that already has a repair."""

    def __init__(
        self, examples: list[Example], source: Source, recipe: Recipe, usage: Usage
    ) -> None:
        self._examples, self._usage, rates = examples, usage, recipe.noise
        self._varied_share, self._reads_case = source.varied, recipe.model.marks
        self._changes = [
            (change, rate)
            for change, rate in (
                (noise.insertion, rates.insertion),
                (noise.deletion, rates.deletion),
                (noise.repetition, rates.repetition),
                (generated.mixture(vars(recipe.generated)), source.generated),
            )
            if rate
        ]

    @cached_property
    def _lexicon(self) -> Lexicon:
        fluent = (example.tokens for example in self._examples if _is_fluent(example))
        return Lexicon(fluent, self._usage)

    @cached_property
    def _remixer(self) -> Remixer:
        return Remixer([example.tokens for example in self._examples])

    def remix(self, example: Example, random: Random) -> Example:
        """A new sentence made from the example's."""
        return Example.unlabelled(self._remixer.remix(example.tokens, random))

    def change(self, example: Example, random: Random) -> Example:
        """The example, changed at the recipe's rates."""
        if self._reads_case:
            tokens = in_own_case(example.tokens, example.labels, self._usage.names)
            example = Example(tokens, example.targets)
        if self._varied_share:
            example = self._varied(example, random)
        for change, rate in self._changes:
            if random.random() < rate and _is_fluent(example):
                edit = change(example.tokens, self._lexicon, random)
                return _apply(edit, example) if edit else example
        return example

    def _varied(self, example: Example, random: Random) -> Example:
        if random.random() < self._varied_share:
            tokens = with_other_words(example.tokens, example.labels, self._usage, random)
            example = Example(tokens, example.targets)
        if random.random() < self._varied_share:
            edit = with_other_slip(example.tokens, example.labels, random)
            example = _apply(edit, example) if edit else example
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
