"""What noise and generated disfluencies share: a change to a sentence, and words to make it of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from unfalter.text.lexicon import NUMBERS
from unfalter.text.words import Token
from unfalter_corpora.generation.usage import Usage


class Edit(NamedTuple):
    """Put these labelled words in at `position`, in place of the `replaced` words there."""

    position: int
    tokens: list[Token]
    labels: list[int]
    replaced: int = 0


class Lexicon:
    """A corpus's own words, so that what is made up reads like the text around it."""

    def __init__(self, sentences: Iterable[Sequence[Token]], usage: Usage | None = None) -> None:
        sentences = list(sentences)
        self.usage = usage or Usage(sentences, {})
        # An empty key stands before each sentence.
        self._keys = [key for tokens in sentences for key in ("", *(t.key for t in tokens))] + [""]
        self.counts = Counter(self._keys)
        self._after: dict[str, list[int]] = defaultdict(list)
        for index in range(1, len(self._keys)):
            if self._keys[index]:
                self._after[self._keys[index - 1]].append(index)
        self.commonest = frozenset(key for key, _ in self.counts.most_common(60))

    def continuation(self, previous: str, words: int, random: Random) -> list[str]:
        """Up to so many words that somewhere follow `previous`; "" gives a sentence's opening."""
        start = random.choice(self._after.get(previous) or self._after[""])
        keys = self._keys[start : start + words]
        return keys[: keys.index("")] if "" in keys else keys

    def word(self, random: Random) -> str:
        """Any word, as often as the corpus has it."""
        return random.choice(self._keys) or self.continuation("", 1, random)[0]

    def replaceable(self, tokens: Sequence[Token], random: Random) -> tuple[int, Token] | None:
        """The place of a word that people get wrong, and another that could stand there."""
        weights = [
            4 if t.capital or t.key[:1].isdigit() or t.key in NUMBERS else self.usage.is_content(t)
            for t in tokens
        ]
        for position in random.choices(range(len(tokens)), weights, k=3) if any(weights) else ():
            token = tokens[position]
            is_open = token.key not in self.usage.function_words or token.key in NUMBERS
            if is_open and (other := self.usage.other(token, random)):
                return position, other
        return None
