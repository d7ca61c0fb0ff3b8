"""What a guard can see."""

from collections.abc import Callable, Sequence

from unfalter.guards.language import is_foreign
from unfalter.text.lexicon import HESITATIONS
from unfalter.text.parts import Part
from unfalter.text.words import letter_span


class Sentence:
    """As much of one sentence as is in `parts[first:]`. What comes before is `earlier`."""

    def __init__(self, parts: list[Part], first: int) -> None:
        start = parts[first].sentence_start
        self.parts = [part for part in parts[first:] if part.sentence_start == start]
        self.earlier: Sequence[Part] = parts[:first]
        self.words = [part.text for part in self.parts]
        self.text = " ".join(self.words)
        self.is_foreign = is_foreign(self.parts, self.earlier)


class Neighbourhood:
    """One word among those of its sentence."""

    def __init__(self, sentence: Sentence, at: int) -> None:
        self.sentence, self.at = sentence, at
        self.parts, self.words, self.text = sentence.parts, sentence.words, sentence.text
        self.word, self.token = sentence.words[at], sentence.parts[at].token
        self.key = self.token.key

    def key_at(self, at: int) -> str:
        """A word's normalised spelling; empty beyond either end."""
        return self.parts[at].token.key if 0 <= at < len(self.parts) else ""

    def letters(self, at: int) -> str:
        """A word as written, less the punctuation at its edges; empty beyond either end."""
        word = self.words[at] if 0 <= at < len(self.words) else ""
        return word[slice(*letter_span(word))]

    def run(self, belongs: Callable[[int], bool]) -> list[int]:
        """The places around the word that pass a test, with only hesitations between them."""
        if not belongs(self.at):
            return []
        found = [self.at]
        for places in (range(self.at - 1, -1, -1), range(self.at + 1, len(self.words))):
            for at in places:
                if belongs(at):
                    found.append(at)
                elif self.key_at(at) not in HESITATIONS:
                    break
        return sorted(found)
