"""Repeat features: which earlier words a word says again.

Most reparanda are rough copies of their repairs. A small model is slow to learn to compare
words, and cannot compare those outside its vocabulary, so it is told. The graph derives the
distances and the attention biases from these links.
"""

from collections.abc import Sequence

from unfalter.text.words import Token

ABSENT, UNRELATED, SAME, SIMILAR = range(4)


def links_of(token: Token, earlier: Sequence[Token], size: int) -> list[int]:
    """A word's links to the `size` places that end with its own, oldest first.

    `earlier` are the words of its utterance just before it, fewer than `size`. It is similar to a
    word that it completes (`re`, `rearrange`), and to one that differs only after an apostrophe
    (`it's`, `it`, `it'll`).
    """
    key, initial, absent = token.key, token.key[:1], size - 1 - len(earlier)
    links = [ABSENT] * absent + [UNRELATED] * (size - absent)
    for at, other in enumerate(earlier, absent) if key else ():
        if other.key[:1] == initial:
            if other.key == key:
                links[at] = SAME
            elif key.startswith(other.key) or ("'" in other.key and _stem(other) == _stem(token)):
                links[at] = SIMILAR
    return links


def _stem(token: Token) -> str:
    return token.key.partition("'")[0]
