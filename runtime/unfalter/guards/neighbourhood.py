"""What a guard can see."""

from collections.abc import Callable, Sequence

from unfalter.text.lexicon import HESITATIONS
from unfalter.text.parts import Part
from unfalter.text.words import letter_span


class Neighbourhood:
    """A word among the words of its sentence that are within `reach` of it."""

    def __init__(self, parts: Sequence[Part], index: int, reach: int) -> None:
        part = parts[index]
        near = parts[max(0, index - reach) : index + reach + 1]
        self.parts = [other for other in near if other.sentence_start == part.sentence_start]
        self.earlier = [other for other in near if other.sentence_start < part.sentence_start]
        """The words within reach that come before the sentence."""
        self.at = min(index, reach) - len(self.earlier)
        self.word, self.token, self.key = part.text, part.token, part.token.key
        self.words = [other.text for other in self.parts]
        self.text = " ".join(self.words)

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
