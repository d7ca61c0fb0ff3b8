"""From a word's label to the `Word` in a result: the level and the guards have their say."""

from functools import lru_cache

from unfalter.decoding.decoder import Decoder
from unfalter.decoding.hypothesis import Hypothesis
from unfalter.guards.rules import Guard, Guards, Neighbourhood
from unfalter.model.labels import FLUENT, LABELS, Level, is_removed
from unfalter.results import Word
from unfalter.text.words import is_pause, tokenize

# A word while it is tentative, and once it is committed.
Forms = tuple[Word, Word]


# Words are frozen, so equal ones can be one object.
@lru_cache(maxsize=8192)
def forms_of(text: str, label: int, removed: bool, guard: Guard | None) -> Forms:
    """Both forms of a word that does not wait."""
    return (
        Word(text, LABELS[label], removed, "tentative", guard),
        Word(text, LABELS[label], removed, "committed", guard),
    )


class Marker:
    """Marks the words of one segment."""

    def __init__(
        self, heard: Hypothesis, decoder: Decoder, level: Level, guards: Guards, reach: int
    ) -> None:
        self._heard, self._decoder = heard, decoder
        self._level, self._guards, self._reach = level, guards, reach

    def mark(self, index: int, label: int) -> tuple[Forms, bool]:
        """The word, and whether it lasts as long as its label, unless a later one reaches back."""
        words = self._heard.words
        text = words[index]
        if index and is_pause(text) and "\n" not in self._heard.spaces[index]:
            # A dash on its own goes with the word before it, as a comma does.
            removed = self._decide(index - 1, self._decoder.label(index - 1))[0]
            return forms_of(text, label, removed, None), False
        removed, guard = self._decide(index, label)
        if removed:
            lasts = index + 1 < len(words) and self._guards.looks_only_beside(text)
        else:
            lasts = not guard
        return forms_of(text, label, removed, guard), lasts

    def _decide(self, index: int, label: int) -> tuple[bool, Guard | None]:
        """Whether the word is removed, and the guard that kept it if one did."""
        words = self._heard.words
        if label == FLUENT or not is_removed(label, tokenize(words[index]).key, self._level):
            return False, None
        near = Neighbourhood(words, index, self._decoder.utterance(index), self._reach)
        guard = self._guards.check(near)
        return guard is None, guard
