"""Whether a few words are in a language other than English."""

from collections.abc import Container, Iterable

from unfalter.labels import HESITATIONS
from unfalter.lexicon import ENGLISH, OTHER_LANGUAGES, SHARED
from unfalter.words import letter_span, tokenize


def foreignness(words: Iterable[str], known: Container[str]) -> float:
    """The evidence against English, less that for it. A common word of either side counts 1.

    `known` is the model's vocabulary. A word counts once, so a repeated one cannot decide.
    """
    return sum({tokenize(word).key: _evidence(word, known) for word in words}.values())


def _evidence(word: str, known: Container[str]) -> float:
    key, cut_off, _ = tokenize(word)
    if key in HESITATIONS:
        # "um", "er" and "eh" are words elsewhere, which is the whole danger.
        return -1.0 * (key == "uh")
    if cut_off or not key.replace("'", "").replace("-", "").isalpha():
        # Scripts such as Devanagari have marks that are not letters.
        return float(not key.isascii())
    if key in SHARED:
        return -0.3
    if key in ENGLISH:
        return -1.5
    if key in OTHER_LANGUAGES:
        return 1.0
    if len(key) < 3 and key.isascii():
        return 0.0
    if key in known:
        return -0.75
    # A name says little about the language around it.
    weight = 0.4 if word[letter_span(word)[0]].isupper() else 1.0
    # Few English words end in these vowels.
    return weight * (1.0 if not key.isascii() or key[-1] in "aiou" else 0.5)
