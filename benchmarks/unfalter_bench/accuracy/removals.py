"""Which words the default level removes, for any tagger, with the runtime's guards or without."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from unfalter.guards.rules import Guards, Neighbourhood
from unfalter.model.labels import is_removed
from unfalter.model.tagger import Tagger
from unfalter.text.words import Token, tokenize
from unfalter_bench.accuracy.metrics import Confusion
from unfalter_bench.accuracy.traces import settle
from unfalter_corpora.utterance import Utterance

Sentences = Sequence[Sequence[str]]


def written(tokens: Sequence[Token]) -> list[str]:
    """Words that would give these tokens."""
    return [token.written() for token in tokens]


def cleaned(utterance: Utterance) -> Utterance:
    """What the default level should leave of it, by its own labels."""
    return utterance.keep([not cut for cut in _gold_removals(utterance)])


def _gold_removals(utterance: Utterance) -> list[bool]:
    labelled = zip(utterance.labels, utterance.tokens, strict=True)
    return [is_removed(label, token.key, "repairs") for label, token in labelled]


@dataclass(frozen=True)
class Remover:
    """`dataclasses.replace` gives one with other guards that does not run the tagger again."""

    tagger: Tagger
    guards: Guards | None = None
    labels: dict[tuple[Token, ...], list[int]] = field(default_factory=dict)

    def removed(self, sentences: Sentences) -> list[list[bool]]:
        """A decision for each word of each sentence."""
        tokens = [tuple(map(tokenize, words)) for words in sentences]
        new = [each for each in dict.fromkeys(tokens) if each not in self.labels]
        self.labels.update(zip(new, settle(self.tagger, new), strict=True))
        return [
            [
                is_removed(label, each[at].key, "repairs") and not self._is_guarded(words, at)
                for at, label in enumerate(self.labels[each])
            ]
            for words, each in zip(sentences, tokens, strict=True)
        ]

    def kept(self, sentences: Sentences) -> list[list[str]]:
        """Each sentence's normalised words, less the removed ones."""
        return [
            keys([[word for word, cut in zip(words, cuts, strict=True) if not cut]])
            for words, cuts in zip(sentences, self.removed(sentences), strict=True)
        ]

    def confusion(self, utterances: Sequence[Utterance]) -> Confusion:
        """Its decisions against the gold reparanda, interregna and fillers."""
        counts = Confusion()
        removed = self.removed([written(each.tokens) for each in utterances])
        for utterance, cuts in zip(utterances, removed, strict=True):
            for gold, cut in zip(_gold_removals(utterance), cuts, strict=True):
                counts.add(gold, cut)
        return counts

    def _is_guarded(self, words: Sequence[str], at: int) -> bool:
        near = Neighbourhood(words, at, range(len(words)), self.tagger.policy.window_words - 1)
        return self.guards is not None and self.guards.check(near) is not None


def keys(sentences: Sentences) -> list[str]:
    """The normalised words, less those that are only punctuation."""
    return [key for words in sentences for word in words if (key := tokenize(word).key)]
