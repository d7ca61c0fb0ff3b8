"""Repeat features: which earlier words a word says again.

Most reparanda are rough copies of their repairs. A small model is slow to learn to compare
words, and cannot compare those outside its vocabulary, so it is told. The graph derives the
distances and the attention biases from these links.
"""

from collections.abc import Sequence

ABSENT, UNRELATED, SAME, SIMILAR = range(4)


def link_row(earlier: Sequence[str], key: str, size: int) -> list[int]:
    """A word's links to the `size` places that end with its own, oldest first."""
    found = _links(earlier[1 - size :], key)
    return [ABSENT] * (size - 1 - len(found)) + found + [UNRELATED]


def _links(earlier: Sequence[str], key: str) -> list[int]:
    """How the word `key` relates to each of the `earlier` words.

    It is similar to a word that it completes (`re`, `rearrange`), and to one that differs
    only after an apostrophe (`it's`, `it`, `it'll`).
    """
    if not key:
        return [UNRELATED] * len(earlier)
    initial, stem = key[0], key.partition("'")[0]
    return [
        UNRELATED
        if other[:1] != initial
        else SAME
        if other == key
        else SIMILAR
        if key.startswith(other) or other.partition("'")[0] == stem
        else UNRELATED
        for other in earlier
    ]
