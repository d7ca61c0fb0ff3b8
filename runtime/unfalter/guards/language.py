"""Whether a few words are in a language other than English."""

from collections.abc import Container, Iterable

from unfalter.memo import Memo
from unfalter.text.lexicon import ENGLISH, HESITATIONS, OTHER_LANGUAGES, SHARED
from unfalter.text.words import letter_span, tokenize

# What one common word of another language counts. Whole numbers add up alike in every runtime.
ENOUGH = 20


class Language:
    """Weighs words with the help of a model's vocabulary."""

    def __init__(self, known: Container[str]) -> None:
        def weigh(word: str) -> tuple[str, int]:
            key = tokenize(word).key
            return key, _evidence(word, key in known)

        self._weigh = Memo(weigh).__getitem__

    def foreignness(self, words: Iterable[str]) -> int:
        """The evidence against English, less that for it. A repeated word counts once."""
        return sum(dict(map(self._weigh, words)).values())

    def could_add(self, word: str) -> bool:
        """Whether one more word like this could raise any words' foreignness."""
        # A cut-off word counts for nothing, and takes the place of the same word said whole.
        return self._weigh(word)[1] > 0 or tokenize(word).cut_off


def _evidence(word: str, is_known: bool) -> int:
    key, cut_off = tokenize(word)[:2]
    if key in HESITATIONS:
        # "um", "er" and "eh" are words elsewhere, which is the whole danger.
        return -ENOUGH * (key == "uh")
    if cut_off or not key.replace("'", "").replace("-", "").isalpha():
        # Scripts such as Devanagari have marks that are not letters.
        return ENOUGH * (not key.isascii())
    if key in SHARED:
        return -6
    if key in ENGLISH:
        return -30
    if key in OTHER_LANGUAGES:
        return ENOUGH
    if len(key) < 3 and key.isascii():
        return 0
    if is_known:
        return -15
    # A name says little about the language around it.
    points = 4 if word[letter_span(word)[0] :][:1].isupper() else 10
    # Few English words end in these vowels.
    return points * (2 if not key.isascii() or key[-1] in "aiou" else 1)
