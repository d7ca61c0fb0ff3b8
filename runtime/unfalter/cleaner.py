"""The library's entry point."""

from collections.abc import Iterable
from pathlib import Path

from unfalter.decoding.decisions import Judge
from unfalter.decoding.hypothesis import Speech
from unfalter.decoding.reader import Reader
from unfalter.errors import UnfalterError
from unfalter.model.labels import LEVELS, Level
from unfalter.model.litert import LiteTagger
from unfalter.model.model_file import DEFAULT_MODEL
from unfalter.model.tagger import Tagger
from unfalter.results import Result
from unfalter.stream import Stream
from unfalter.text.phrases import Phrases


class Cleaner:
    """A loaded model. Any number of streams and threads can share one, and it can be pickled.

    `model` is a bundled model's name, the path of a `.tflite` file, or a tagger of your own.
    `level` says what is removed: `fillers` (uh, um), `repeats` (also exact repeats and cut-off
    fragments), `repairs` (also the words that a speaker takes back) or `all` (also discourse
    markers such as "you know"). `patience` is how many words a word waits, on average, before it
    is shown: 0 shows each at once, and more flickers less. It never changes a final result.
    `caution`, from 0 to 1, is how sure the model must be of a slip to cut it. For either, None
    takes the model's own. `keep` lists words and phrases that are never removed, and `remove`
    those that always are, in any case and with any punctuation around them. `loops` keeps one
    copy of whatever a recogniser has repeated over and over.
    """

    def __init__(
        self,
        model: str | Path | Tagger = DEFAULT_MODEL,
        level: Level = "repairs",
        patience: float | None = None,
        keep: Iterable[str] = (),
        *,
        caution: float | None = None,
        remove: Iterable[str] = (),
        loops: bool = False,
    ) -> None:
        kept, removed = _phrases(keep, "keep"), _phrases(remove, "remove")
        if level not in LEVELS:
            raise UnfalterError(f"unknown level {level!r}; choose from {', '.join(LEVELS)}")
        tagger = LiteTagger.load(model) if isinstance(model, str | Path) else model
        policy = tagger.policy.with_patience(patience).with_caution(caution)
        if removed.longest_words > policy.window_words:
            raise UnfalterError(
                f"a phrase to remove has {removed.longest_words} words; this model's window "
                f"holds {policy.window_words}, so split it"
            )
        self._tagger, self._policy = tagger, policy
        self._reader = Reader(tagger.format_version, tagger.vocabulary, kept, loops)
        self._judge = Judge(level, policy.caution, kept, removed, policy.window_words - 1)

    @property
    def cuts_loops(self) -> bool:
        """Whether it was made with `loops`."""
        return self._reader.cuts_loops

    def clean(self, text: Speech) -> Result:
        """Clean a whole text, or a list of timed words, exactly as a stream would."""
        return self.stream().update(text, final=True)

    def stream(self) -> Stream:
        """Start a live transcript."""
        return Stream(self._tagger.context(), self._policy, self._reader, self._judge)


def _phrases(entries: Iterable[str], purpose: str) -> Phrases:
    if isinstance(entries, str):
        raise TypeError(f"expected a list of words to {purpose}, such as [{entries!r}], not a str")
    return Phrases(entries)
