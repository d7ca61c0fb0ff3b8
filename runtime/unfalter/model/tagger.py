"""What the decode loop and the evaluator ask of a model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from unfalter.errors import UnfalterError
from unfalter.model.labels import LABELS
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

    def __post_init__(self) -> None:
        # JSON gives lists, which would leave a frozen policy open to change.
        object.__setattr__(self, "patience_curve", tuple(map(tuple, self.patience_curve)))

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


class Scores:
    """A tagger's view of the window, oldest word first, from arrays or from flat lists.

    The decode loop reads lists. A model file gives it those, since making an array just after the
    model has run costs as much as choosing the labels does.
    """

    __slots__ = ("_labels", "_wait")

    def __init__(
        self, labels: NDArray[np.float32] | list[float], wait: NDArray[np.float32] | list[float]
    ) -> None:
        self._labels, self._wait = labels, wait

    @property
    def labels(self) -> NDArray[np.float32]:
        """[words, 5] probabilities."""
        return np.asarray(self._labels, np.float32).reshape(-1, len(LABELS))

    @property
    def wait(self) -> NDArray[np.float32]:
        """[words] probabilities."""
        return np.asarray(self._wait, np.float32)

    def listed(self) -> tuple[list[float], list[float]]:
        """Both, as flat lists."""
        if isinstance(self._labels, list) and isinstance(self._wait, list):
            return self._labels, self._wait
        return self.labels.ravel().tolist(), self.wait.tolist()


class Context(Protocol):
    """What a tagger remembers of one stream."""

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        """Score the last window of the utterance `tokens[start:stop]`."""

    def rewind(self, position: int) -> None:
        """Forget `tokens[position:]`, which are about to change."""


class StreamContext(Context, Protocol):
    """A context that an endless stream can use."""

    @property
    def history_words(self) -> int:
        """The most words before the newest that `tag` ever reads."""

    def forget(self, count: int) -> None:
        """Count from `tokens[count]` in future, since the tokens before it are dropped."""


class Tagger(Protocol):
    """A `.tflite` file, a checkpoint or a rule baseline."""

    @property
    def policy(self) -> Policy:
        """The thresholds that go with it."""

    def context(self) -> Context:
        """Memory for one more stream."""
