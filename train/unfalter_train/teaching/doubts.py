"""Keeping the speech that a model is least sure of, which is where a teacher has most to add."""

from dataclasses import replace

import numpy as np

from unfalter.text.words import Token
from unfalter_corpora.generation.usage import Usage
from unfalter_train.data.examples import Deck, Example, join
from unfalter_train.data.passages import with_end
from unfalter_train.recipes.schema import Recipe
from unfalter_train.teaching.kept_labels import Labeller
from unfalter_train.teaching.remixing import remixed

# In a longer run, one doubt would bring many plain words with it.
_MOST_JOINED = 4


def doubted(
    judge: Labeller, name: str, examples: list[Example], recipe: Recipe, usage: Usage
) -> list[Example]:
    """The source's `doubted` share of words: the short runs with most doubt for their length.

    The choice never looks at a label, so it makes no label likelier for the words that are kept.
    Runs that have no labels of their own get the judge's.
    """
    source, most = recipe.data[name], min(recipe.examples.most_joined, _MOST_JOINED)
    short = replace(recipe, examples=replace(recipe.examples, most_joined=most))
    runs = remixed(name, examples, short, usage) if source.remixed_words else _runs(examples, short)
    bare = [Example.unlabelled(tuple(Token(t.key, t.cut_off) for t in run.tokens)) for run in runs]
    said = judge.blend(f"{name} for doubts", bare, 1.0)
    cut = [each.disfluent.clip(0, 1) for each in said]
    order = np.argsort([-np.sqrt(chance * (1 - chance)).mean() for chance in cut], kind="stable")
    words = np.cumsum([len(runs[index].tokens) for index in order])
    kept = sorted(order[: np.searchsorted(words, source.doubted * words[-1]) + 1])
    if source.remixed_words or (source.reader == "text" and source.teacher):
        return [replace(runs[index], targets=said[index].targets) for index in kept]
    return [runs[index] for index in kept]


def _runs(examples: list[Example], recipe: Recipe) -> list[Example]:
    """Each utterance once, alone or with its neighbours. No run is joined to another later."""
    deck = Deck(examples, recipe.examples, (recipe.train.seed, 0))
    runs: list[Example] = []
    while deck.dealt[0] == 0:
        runs.append(replace(join(list(map(with_end, deck.draw()))), speaker=str(len(runs))))
    return runs
