"""Training examples: drawn from a corpus in a seeded order, and varied."""

from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from unfalter.model.labels import FLUENT, INTERREGNUM, LABELS, REPARANDUM
from unfalter.text.words import Token
from unfalter_corpora.utterance import Utterance
from unfalter_train.recipes.schema import Examples
from unfalter_train.teaching.hints import HINT_WIDTH

ONE_HOT = np.eye(len(LABELS), dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Example:
    """Words with a distribution over the labels for each."""

    tokens: tuple[Token, ...]
    targets: NDArray[np.float32]
    speaker: str = ""
    hidden_marks: tuple[int, ...] | None = None
    """For each word, the class of a mark that was taken off it, for the side task."""
    hints: NDArray[np.float16] | None = None
    """For each word, what is kept of a teacher's state. A row of zeros is no hint."""

    @property
    def labels(self) -> list[int]:
        """Each word's likeliest label."""
        labels: list[int] = self.targets.argmax(axis=1).tolist()
        return labels

    @property
    def disfluent(self) -> NDArray[np.float32]:
        """Each word's chance of being a reparandum or an interregnum."""
        return self.targets[:, REPARANDUM] + self.targets[:, INTERREGNUM]

    @classmethod
    def of(cls, utterance: Utterance) -> "Example":
        """An example that is sure of the utterance's labels."""
        return cls(utterance.tokens, ONE_HOT[list(utterance.labels)], utterance.speaker)

    @classmethod
    def unlabelled(cls, tokens: tuple[Token, ...]) -> "Example":
        """An example with targets for a teacher to replace."""
        return cls(tokens, ONE_HOT[[FLUENT] * len(tokens)])


class Deck:
    """A corpus that is dealt again in each epoch. `dealt` is all the state that it has."""

    def __init__(self, examples: list[Example], config: Examples, seed: tuple[int, int]) -> None:
        self.examples = examples
        self.words = sum(len(example.tokens) for example in examples)
        self.dealt = (0, 0)
        self._config, self._seed = config, seed
        self._epoch = -1
        self._runs: list[range] = []

    def draw(self, stride: int = 1) -> list[Example]:
        """The next utterance, or run of one speaker's consecutive utterances.

        The `stride - 1` that follow it are left to other lanes.
        """
        epoch, index = self.dealt
        if epoch != self._epoch:
            self._epoch, self._runs = epoch, self._shuffle(epoch)
        count = len(self._runs)
        self.dealt = (
            (epoch, index + stride) if index + stride < count else (epoch + 1, index % stride)
        )
        return [self.examples[at] for at in self._runs[index % count]]

    def _shuffle(self, epoch: int) -> list[range]:
        random = np.random.default_rng([*self._seed, epoch])
        count = len(self.examples)
        lengths = random.integers(2, self._config.most_joined + 1, count)
        lengths[random.random(count) >= run_chance(self._config, lengths.mean())] = 1
        runs, start = [], 0
        while start < count:
            stop, limit = start + 1, min(count, start + lengths[start])
            while stop < limit and self.examples[stop].speaker == self.examples[start].speaker:
                stop += 1
            runs.append(range(start, stop))
            start = stop
        return [runs[index] for index in random.permutation(len(runs))]


def run_chance(config: Examples, mean_length: float) -> float:
    """The chance of starting a run at which `run_together` of the utterances end up in one."""
    return config.run_together / (config.run_together + mean_length * (1 - config.run_together))


def join(parts: list[Example]) -> Example:
    """Utterances run together, with nothing to mark where one ends."""
    return Example(
        tuple(token for part in parts for token in part.tokens),
        np.concatenate([part.targets for part in parts]),
        hints=hints_of(parts) if any(part.hints is not None for part in parts) else None,
    )


def hints_of(examples: list[Example]) -> NDArray[np.float16]:
    """A row for each word of all the examples."""
    return np.concatenate(
        [
            np.zeros((len(each.tokens), HINT_WIDTH), np.float16)
            if each.hints is None
            else each.hints
            for each in examples
        ]
    )


def vary(example: Example, config: Examples, random: np.random.Generator) -> Example:
    """The example as one recogniser or another might write it. It may come back empty."""
    tokens, targets, hints = example.tokens, example.targets, example.hints
    if random.random() >= config.keep_partial_words:
        whole = [not token.cut_off for token in tokens]
        tokens, targets = tuple(compress(tokens, whole)), targets[whole]
        hints = None if hints is None else hints[whole]
    if random.random() >= config.keep_flags:
        tokens = tuple(Token(token.key) for token in tokens)
    elif random.random() < config.drop_interruption_comma:
        # Transcribers put a comma at nearly every interruption, which would give the label away.
        fluent = (targets[:, FLUENT] > 0.5).tolist()
        tokens = tuple(
            token if keep else token._replace(comma=False)
            for token, keep in zip(tokens, fluent, strict=True)
        )
    return Example(tokens, targets, hints=hints)
