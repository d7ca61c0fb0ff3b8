"""The library's entry point."""

from collections.abc import Iterable
from pathlib import Path

from unfalter.errors import UnfalterError
from unfalter.guards.rules import Guards
from unfalter.model.labels import LEVELS, Level
from unfalter.model.litert import LiteTagger
from unfalter.model.model_file import DEFAULT_MODEL
from unfalter.results import Result
from unfalter.stream import Stream


class Cleaner:
    """A loaded model. Any number of streams and threads can share one.

    `model` is a bundled model's name or the path of a `.tflite` file. `level` says what is
    removed: `fillers` (uh, um), `repairs` (also the words that a speaker takes back) or `all`
    (also discourse markers such as "you know"). `patience` is how many words a word waits,
    on average, before it is shown: 0 shows each at once, more flickers less, and None takes the
    model's own. It never changes a final result. `keep` lists words and phrases that are never
    removed, in any case and with any punctuation around them.
    """

    def __init__(
        self,
        model: str | Path = DEFAULT_MODEL,
        level: Level = "repairs",
        patience: float | None = None,
        keep: Iterable[str] = (),
    ) -> None:
        if isinstance(keep, str):
            raise TypeError(f"expected a list of words to keep, such as [{keep!r}], not a str")
        if level not in LEVELS:
            raise UnfalterError(f"unknown level {level!r}; choose from {', '.join(LEVELS)}")
        self._tagger, self._level = LiteTagger.load(model), level
        self._policy = self._tagger.policy.with_patience(patience)
        self._guards = Guards(self._tagger.model.vocabulary, keep)

    def clean(self, text: str) -> Result:
        """Clean a whole text, exactly as a stream would."""
        return self.stream().update(text, final=True)

    def stream(self) -> Stream:
        """Start a live transcript."""
        return Stream(self._tagger.context(), self._policy, self._level, self._guards)
