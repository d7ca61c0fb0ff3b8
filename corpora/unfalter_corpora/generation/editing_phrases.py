"""The editing phrases of the training dictations, as often as they occur there."""

from collections import Counter, defaultdict
from functools import cache
from itertools import groupby
from random import Random

from unfalter.model.labels import INTERREGNUM
from unfalter.text.lexicon import HESITATIONS
from unfalter.text.words import Token
from unfalter_corpora import dictations

KINDS = ("correction", "restart", "retraction")


class EditingPhrases:
    """What speakers say between a slip and its repair, by the kind of slip."""

    def __init__(self) -> None:
        self._by_kind: dict[str, list[list[Token]]] = defaultdict(list)
        self._kinds: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for dictation in dictations.read_file(dictations.FOLDER / "train.txt"):
            utterance = dictation.utterance()
            labelled = zip(utterance.tokens, utterance.labels, strict=True)
            for label, group in groupby(labelled, key=lambda pair: pair[1]):
                phrase = [token._replace(capital=False) for token, _ in group]
                keys = tuple(token.key for token in phrase)
                if label == INTERREGNUM and not HESITATIONS.issuperset(keys):
                    self._by_kind[dictation.kind].append(phrase)
                    self._kinds[keys][dictation.kind] += 1

    def draw(self, kind: str, random: Random) -> list[Token]:
        """A phrase for a slip of this kind. A retraction's is one that mostly means no less."""
        while True:
            phrase = random.choice(self._by_kind[kind])
            if kind != "retraction" or self.kind_of(phrase) == kind:
                return list(phrase)

    def kind_of(self, phrase: list[Token]) -> str:
        """The kind of slip that most often has this phrase; empty if it is not one of `KINDS`."""
        kinds = self._kinds.get(tuple(token.key for token in phrase))
        kind = kinds.most_common(1)[0][0] if kinds else ""
        return kind if kind in KINDS else ""


@cache
def editing_phrases() -> EditingPhrases:
    """The phrases, read once."""
    return EditingPhrases()
