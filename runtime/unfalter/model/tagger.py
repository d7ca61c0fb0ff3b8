"""What the decode loop and the evaluator ask of a model."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from unfalter.errors import UnfalterError
from unfalter.text.words import Token


@dataclass(frozen=True)
class Policy:
    """How probabilities become labels and waits. A model file carries its own."""

    window_words: int
    """The newest words, which can still change their labels."""
    disfluent_threshold: float
    """Reparandum and interregnum win when their summed probability is above this."""
    wait_threshold: float
    """The first word whose wait probability is above this waits, with all that follow it."""
    max_wait_words: int
    """No word waits once this many follow it."""
    patience_curve: Sequence[Sequence[float]] = ()
    """Pairs of a waiting time on dev, rising, and the wait threshold that gave it."""
    caution: float = 0.5
    """A slip is cut only if the model is at least this sure of all of it."""

    def __post_init__(self) -> None:
        # JSON gives lists, which would leave a frozen policy open to change.
        object.__setattr__(self, "patience_curve", tuple(map(tuple, self.patience_curve)))

    def with_caution(self, caution: float | None) -> "Policy":
        """The policy with another caution; None changes nothing."""
        if caution is None:
            return self
        if not 0 <= caution <= 1:
            raise UnfalterError(f"the caution is {caution}; give a number from 0 to 1")
        return replace(self, caution=caution)

    def with_patience(self, words: float | None) -> "Policy":
        """The policy under which a word waits about this long on average; None changes nothing."""
        if words is None:
            return self
        if not self.patience_curve:
            raise UnfalterError("this model has no patience curve; leave the patience unset")
        times, thresholds = zip(*self.patience_curve, strict=True)
        if not 0 <= words <= times[-1]:
            raise UnfalterError(f"the patience is {words}; give from 0 to {times[-1]} words")
        return replace(self, wait_threshold=float(np.interp(words, times, thresholds)))


class Scores(NamedTuple):
    """A tagger's probabilities for the window, oldest word first."""

    labels: NDArray[np.float32]
    """[words, 5]"""
    wait: NDArray[np.float32]
    """[words]"""


class Context(Protocol):
    """What a tagger remembers of one stream."""

    @property
    def history_words(self) -> int:
        """The most words before the newest that `tag` ever reads."""

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        """Score the last window of the utterance `tokens[start:stop]`."""

    def rewind(self, position: int) -> None:
        """Forget `tokens[position:]`, which are about to change."""


class Tagger(Protocol):
    """A `.tflite` file, a checkpoint or a rule baseline."""

    @property
    def policy(self) -> Policy:
        """The thresholds that go with it."""

    @property
    def format_version(self) -> int:
        """In format 1 a sentence end is a wall, and a joined word is read whole."""

    @property
    def vocabulary(self) -> Container[str]:
        """The words that it knows, which the `language` guard takes for English."""

    def context(self) -> Context:
        """Memory for one more stream."""
