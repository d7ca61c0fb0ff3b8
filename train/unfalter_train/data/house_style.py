"""Words that a user's editors always cut, which a rehearsal must not teach the model to keep."""

from collections import Counter
from collections.abc import Iterable, Set

from unfalter.model.labels import CUT
from unfalter.text.lexicon import HESITATIONS
from unfalter_corpora.utterance import Utterance

_LEAST_CUT_SHARE = 0.9
# A word that goes only among others is part of a slip, and the words around it tell it apart.
_FEWEST_CUTS_ALONE = 3


def always_cut(utterances: Iterable[Utterance]) -> set[str]:
    """The words that nearly always go, and often alone. Hesitations need no such help."""
    said, cut, alone = Counter[str](), Counter[str](), Counter[str]()
    for utterance in utterances:
        goes = [False, *(label in CUT for label in utterance.labels), False]
        for at, token in enumerate(utterance.tokens):
            said[token.key] += 1
            cut[token.key] += goes[at + 1]
            alone[token.key] += goes[at : at + 3] == [False, True, False]
    often = {key for key, count in alone.items() if count >= _FEWEST_CUTS_ALONE}
    return {key for key in often - HESITATIONS if cut[key] >= _LEAST_CUT_SHARE * said[key]}


def without(words: Set[str], utterances: Iterable[Utterance]) -> list[Utterance]:
    """The utterances that have none of the words."""
    return [each for each in utterances if words.isdisjoint(token.key for token in each.tokens)]
