"""Running the product on a set of texts, so that a score is the product's own."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from unfalter import Cleaner, Result
from unfalter.model.labels import CUT, LABELS
from unfalter.model.tagger import Scores, Tagger
from unfalter.text.words import Token, tokenize
from unfalter_bench.accuracy.metrics import Confusion
from unfalter_bench.accuracy.traces import BulkTagger, Prefix
from unfalter_corpora.utterance import Utterance


@dataclass(frozen=True)
class Cleaning:
    """A tagger inside a `Cleaner`, at the default level."""

    tagger: Tagger
    caution: float | None = None
    by_labels: bool = False
    """Score each word's label, as the papers do, and not what the slips and guards make of it."""

    def results(self, texts: Sequence[str]) -> list[Result]:
        """What `Cleaner.clean` gives for each text."""
        tagger = self.tagger
        if isinstance(self.tagger, BulkTagger):
            # Which windows are scored does not depend on the scores, so a dry run can list them.
            tagger = _Prefetched(tagger)
            list(map(Cleaner(tagger).clean, texts))
            tagger.fetch(self.tagger)
        return list(map(Cleaner(tagger, caution=self.caution).clean, texts))

    def removed(self, texts: Sequence[str]) -> list[list[bool]]:
        """A decision for each word of each text."""
        return [
            [
                LABELS.index(word.label or "fluent") in CUT if self.by_labels else word.removed
                for word in result.words
            ]
            for result in self.results(texts)
        ]

    def shown(self, texts: Sequence[str]) -> list[str]:
        """Each text, cleaned."""
        if not self.by_labels:
            return [result.text for result in self.results(texts)]
        return [
            " ".join(word for word, cut in zip(text.split(), cuts, strict=True) if not cut)
            for text, cuts in zip(texts, self.removed(texts), strict=True)
        ]

    def confusion(self, utterances: Sequence[Utterance]) -> Confusion:
        """Its decisions against the gold reparanda, interregna and fillers."""
        return sum(self.confusions(utterances), Confusion())

    def confusions(self, utterances: Sequence[Utterance]) -> list[Confusion]:
        """The same for each utterance by itself."""
        found = []
        for each, cuts in zip(
            utterances, self.removed(list(map(written, utterances))), strict=True
        ):
            found.append(Confusion())
            for label, cut in zip(each.labels, cuts, strict=True):
                found[-1].add(label in CUT, cut)
        return found


def written(utterance: Utterance) -> str:
    """A text that gives the utterance's tokens."""
    return " ".join(token.written() for token in utterance.tokens)


def cleaned(utterance: Utterance) -> Utterance:
    """What the default level should leave of it, by its own labels."""
    return utterance.keep([label not in CUT for label in utterance.labels])


def keys(text: str) -> list[str]:
    """The normalised words, less those that are only punctuation."""
    return [key for word in text.split() if (key := tokenize(word).key)]


class _Prefetched:
    """Stands in for a checkpoint, which is slow at one window and quick at thousands."""

    history_words = 0

    def __init__(self, tagger: Tagger) -> None:
        self.policy, self.format_version = tagger.policy, tagger.format_version
        self.vocabulary: Container[str] = tagger.vocabulary
        self._scores: dict[Prefix, Scores] = {}

    def context(self) -> "_Prefetched":
        return self

    def rewind(self, position: int) -> None:
        """There is nothing to forget."""

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        count = min(stop - start, self.policy.window_words)
        fluent = Scores(np.eye(len(LABELS), dtype=np.float32)[[0] * count], np.zeros(count, "f"))
        return self._scores.setdefault(Prefix(tuple(tokens[start:stop]), ended), fluent)

    def fetch(self, tagger: BulkTagger) -> None:
        """Get the real scores of each window that has been asked for."""
        prefixes = list(self._scores)
        self._scores = dict(zip(prefixes, tagger.last_windows(prefixes), strict=True))
