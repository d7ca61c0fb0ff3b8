"""New sentences made from a corpus's own. No rule can label them, so a teacher has to."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from unfalter.text.words import Token

Tokens = tuple[Token, ...]

_SWAPPED_SHARE = 0.25


class Remixer:
    """Keeps the words on either side of each change plausible together."""

    def __init__(self, sentences: Sequence[Tokens]) -> None:
        self._sentences = sentences
        self._after: dict[str, list[tuple[Tokens, int]]] = defaultdict(list)
        self._between: dict[tuple[str, str], list[str]] = defaultdict(list)
        for tokens in sentences:
            keys = _padded(tokens)
            for at, key in enumerate(keys[1:-1]):
                self._after[key].append((tokens, at + 1))
                self._between[keys[at], keys[at + 2]].append(key)

    def remix(self, tokens: Tokens, random: Random) -> Tokens:
        """The sentence with some words swapped, and most often one larger change as well."""
        change = random.choices((self._cross, self._break_off, None), (4, 2, 3))[0]
        if change and len(tokens) > 2:
            tokens = change(tokens, random)
        return self._swap(tokens, random)

    def _swap(self, tokens: Tokens, random: Random) -> Tokens:
        """Other words that are met between the same two. A repeat stays a repeat."""
        keys, swaps = _padded(tokens), {}
        for at, token in enumerate(tokens):
            others = self._between.get((keys[at], keys[at + 2]))
            if others and not token.cut_off and random.random() < _SWAPPED_SHARE:
                swaps[token.key] = random.choice(others)
        return tuple(
            Token(swaps[token.key], *token[1:]) if token.key in swaps else token for token in tokens
        )

    def _cross(self, tokens: Tokens, random: Random) -> Tokens:
        """Go on from one word as another sentence does from the same word."""
        at = random.randrange(len(tokens))
        other, start = random.choice(self._after[tokens[at].key])
        return tokens[: at + 1] + other[start:]

    def _break_off(self, tokens: Tokens, random: Random) -> Tokens:
        """Set out as another sentence does, and then come back to this one."""
        length = random.choices((1, 2, 3, 4, 5), (4, 5, 3, 2, 1))[0]
        if random.random() < 0.35:
            return random.choice(self._sentences)[:length] + tokens
        at = random.randrange(1, len(tokens))
        other, start = random.choice(self._after[tokens[at - 1].key])
        back = max(0, at - random.choices((0, 1, 2, 3), (3, 4, 2, 1))[0])
        return tokens[:at] + other[start : start + length] + tokens[back:]


def _padded(tokens: Tokens) -> list[str]:
    return ["", *(token.key for token in tokens), ""]
