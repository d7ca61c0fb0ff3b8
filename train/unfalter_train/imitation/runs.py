"""Training examples from the utterances that were written."""

from collections.abc import Sequence
from random import Random

from unfalter.text.words import tokenize
from unfalter_train.data.examples import Example, run_chance
from unfalter_train.data.passages import with_end
from unfalter_train.recipes.schema import Examples


def imitated_run(lines: Sequence[str], config: Examples, random: Random) -> list[Example]:
    """An utterance or a run of them, from anywhere. Millions of lines stay text until drawn."""
    start, length = random.randrange(len(lines)), random.randint(2, config.most_joined)
    if random.random() >= run_chance(config, (2 + config.most_joined) / 2):
        length = 1
    return [
        with_end(Example.unlabelled(tuple(map(tokenize, line.split()))))
        for line in lines[start : start + length]
    ]
