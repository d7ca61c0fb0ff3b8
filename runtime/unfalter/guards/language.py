"""Whether a few words are in a language other than English."""

from collections.abc import Container, Sequence

from unfalter.text.lexicon import ENGLISH, HESITATIONS, OTHER_LANGUAGES, SHARED
from unfalter.text.parts import Part
from unfalter.text.words import Token

# What one common word of another language counts. Whole numbers add up alike in every runtime.
_ENOUGH = 20


def is_foreign(sentence: Sequence[Part], earlier: Sequence[Part]) -> bool:
    """Whether a sentence is not English. One too short to tell follows the words before it."""
    own = _total(sentence)
    if abs(own) >= _ENOUGH:
        return own > 0
    # A few words that English shares must not outweigh one that it does not have.
    has_foreign_word = any(part.token.key in OTHER_LANGUAGES for part in sentence)
    return own + _total(earlier) >= (1 if has_foreign_word else _ENOUGH)


def _total(parts: Sequence[Part]) -> int:
    """The evidence against English, less that for it. A repeated word counts once."""
    return sum({part.token.key: part.foreignness for part in parts}.values())


def foreignness(token: Token, known: Container[str]) -> int:
    """One word's evidence against English. `known` is the model's vocabulary."""
    key = token.key
    if key in HESITATIONS:
        # "um", "er" and "eh" are words elsewhere, which is the whole danger.
        return -_ENOUGH * (key == "uh")
    if token.cut_off or not key.replace("'", "").replace("-", "").isalpha():
        # Scripts such as Devanagari have marks that are not letters.
        return _ENOUGH * (not key.isascii())
    if key in SHARED:
        return -6
    if key in ENGLISH:
        return -30
    if key in OTHER_LANGUAGES:
        return _ENOUGH
    if len(key) < 3 and key.isascii():
        return 0
    if key in known:
        return -15
    # A name says little about the language around it.
    points = 4 if token.capital else 10
    # Few English words end in these vowels.
    return points * (2 if not key.isascii() or key[-1] in "aiou" else 1)
