"""New sentences made from a corpus's own. No rule can label them, so a teacher has to."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from unfalter.text.words import Token

Tokens = tuple[Token, ...]
Keys = tuple[str, ...]

_SWAPPED_SHARE = 0.25


class Remixer:
    """Keeps the words on either side of each change plausible together.

    What is put in followed the same `overlap` words in the sentence that it comes from.
    """

    def __init__(self, sentences: Sequence[Tokens], overlap: int = 1) -> None:
        self._sentences, self._overlap = sentences, overlap
        self._after: dict[Keys, list[tuple[Tokens, int]]] = defaultdict(list)
        self._between: dict[Keys, list[str]] = defaultdict(list)
        for tokens in sentences:
            for at, token in enumerate(tokens):
                self._after[self._before(tokens, at + 1)].append((tokens, at + 1))
                self._between[self._around(tokens, at)].append(token.key)

    def remix(self, tokens: Tokens, random: Random) -> Tokens:
        """The sentence with some words swapped, and most often one larger change as well."""
        # A longer overlap finds few words to swap, so a larger change is always tried.
        swaps_alone = 3 if self._overlap == 1 else 0
        change = random.choices((self._cross, self._break_off, None), (4, 2, swaps_alone))[0]
        if change and len(tokens) > 2:
            tokens = change(tokens, random)
        return self._swap(tokens, random)

    def _swap(self, tokens: Tokens, random: Random) -> Tokens:
        """Other words that are met between the same ones. A repeat stays a repeat."""
        swaps = {}
        for at, token in enumerate(tokens):
            others = self._between.get(self._around(tokens, at))
            if others and not token.cut_off and random.random() < _SWAPPED_SHARE:
                swaps[token.key] = random.choice(others)
        return tuple(
            Token(swaps[token.key], *token[1:]) if token.key in swaps else token for token in tokens
        )

    def _cross(self, tokens: Tokens, random: Random) -> Tokens:
        """Go on from one word as another sentence does from the same word."""
        at = random.randrange(len(tokens))
        other, start = random.choice(self._after[self._before(tokens, at + 1)])
        return tokens[: at + 1] + other[start:]

    def _break_off(self, tokens: Tokens, random: Random) -> Tokens:
        """Set out as another sentence does, and then come back to this one."""
        length = random.choices((1, 2, 3, 4, 5), (4, 5, 3, 2, 1))[0]
        if random.random() < 0.35:
            return random.choice(self._sentences)[:length] + tokens
        at = random.randrange(1, len(tokens))
        other, start = random.choice(self._after[self._before(tokens, at)])
        back = max(0, at - random.choices((0, 1, 2, 3), (3, 4, 2, 1))[0])
        return tokens[:at] + other[start : start + length] + tokens[back:]

    def _before(self, tokens: Tokens, at: int) -> Keys:
        """Fewer than `overlap` words stand for the start of a sentence."""
        return tuple(token.key for token in tokens[max(0, at - self._overlap) : at])

    def _around(self, tokens: Tokens, at: int) -> Keys:
        return (*self._before(tokens, at), tokens[at + 1].key if at + 1 < len(tokens) else "")
