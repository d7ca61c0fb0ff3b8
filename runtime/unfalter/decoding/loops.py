"""A recogniser's loops: a word, a phrase or a sentence that it has written over and over."""

from collections.abc import Sequence

from unfalter.guards.rules import is_letter, is_number
from unfalter.text.phrases import Phrases
from unfalter.text.words import Token

LONGEST_COPY_WORDS = 40
# People say a word or two three times over, and a digit or a letter far more often than that.
_COPIES, _COPIES_OF_SHORT, _COPIES_OF_DIGITS = 3, 4, 12
_SHORT_WORDS = 2
# How far on either side of a word its verdict can depend on others.
REACH_WORDS = 3 * LONGEST_COPY_WORDS


def surplus_words(tokens: Sequence[Token], at: int, ended: bool, keep: Phrases) -> int | None:
    """How many words from `at` on are one more copy in a loop; None if later words will tell."""
    keys = [token.key for token in tokens]
    for size in range(1, min(at, LONGEST_COPY_WORDS) + 1):
        if keys[at - size] != keys[at]:
            continue
        copy = keys[at - size : at]
        if not any(copy) or keep.found_in(copy + copy):
            continue
        wanted, before = _copies_wanted(tokens[at - size : at]), 1
        while before < wanted - 1 and keys[: max(0, at - before * size)][-size:] == copy:
            before += 1
        expected = copy * (wanted - before)
        following = keys[at : at + len(expected)]
        if following == expected:
            return size
        if not ended and following == expected[: len(following)]:
            return None
    return 0


def _copies_wanted(copy: Sequence[Token]) -> int:
    if all(is_number(token) or is_letter(token) or token.key == "oh" for token in copy):
        return max(_COPIES, -(-_COPIES_OF_DIGITS // len(copy)))
    return _COPIES_OF_SHORT if len(copy) <= _SHORT_WORDS else _COPIES
