"""How words are used across all of a run's text, which one small corpus cannot tell."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from random import Random

from unfalter.text.words import Token

_FUNCTION_WORDS = 120
_RARE_COUNT = 2
# A pair is unlikely if chance alone would give it this often, and it is met under a tenth as often.
_EXPECTED_PAIRS = 4


class Usage:
    """Counts of words, of their case, and of what follows the commonest."""

    def __init__(
        self, sentences: Iterable[Sequence[Token]], similar: Mapping[str, Sequence[str]]
    ) -> None:
        sentences = list(sentences)
        self.similar = similar
        """Words of like meaning, for the words that have any."""
        self.counts = Counter(token.key for tokens in sentences for token in tokens if token.key)
        self._total = self.counts.total()
        self.function_words = frozenset(key for key, _ in self.counts.most_common(_FUNCTION_WORDS))
        self._pairs = Counter(
            (first.key, second.key)
            for tokens in sentences
            for first, second in pairwise(tokens)
            if first.key in self.function_words
        )
        # Only a sentence that opens with a capital says anything about case.
        cased = Counter(
            (token.key, token.capital)
            for tokens in sentences
            if tokens[0].capital
            for token in tokens[1:]
        )
        self.names = frozenset(key for key, _ in cased if cased[key, True] > cased[key, False])
        self.rare = [
            key for key, count in self.counts.items() if count <= _RARE_COUNT and key.isalpha()
        ]

    def is_content(self, token: Token) -> bool:
        """Whether a word carries meaning of its own, as nouns, verbs and numbers do."""
        return bool(token.key) and not token.cut_off and token.key not in self.function_words

    def cannot_follow(self, first: str, second: str) -> bool:
        """Whether `first` is a function word that fluent text all but never has before `second`."""
        expected = self.counts[first] * self.counts[second] / self._total
        return (
            first in self.function_words
            and expected >= _EXPECTED_PAIRS
            and self._pairs[first, second] < expected / 10
        )

    def other(self, token: Token, random: Random) -> Token | None:
        """A word that could stand in this one's place: of like meaning, or with other digits."""
        if any(map(str.isdigit, token.key)):
            key = "".join(
                random.choice("123456789") if c.isdigit() and (not at or c != "0") else c
                for at, c in enumerate(token.key)
            )
        else:
            key = random.choice(self.similar.get(token.key) or [token.key])
        return None if key == token.key else token._replace(key=key)
