"""Holding out a dev set, so that nothing in it has been trained on."""

import hashlib
from collections.abc import Sequence

from unfalter.model.labels import FLUENT
from unfalter_corpora.utterance import Utterance

_HELD_OUT_SHARE = 0.2


def is_disfluent(utterance: Utterance) -> bool:
    """Whether any word that is scored is other than fluent."""
    return any(label != FLUENT for label in utterance.as_scored().labels)


def hold_out(utterances: Sequence[Utterance]) -> tuple[list[Utterance], list[Utterance]]:
    """Train and dev. Each gets its share of the disfluent sentences, if there are two or more.

    A sentence's side follows from its hash, so it seldom changes as a set grows or is sorted.
    """
    disfluent = {_meant(each) for each in utterances if is_disfluent(each)}
    held: set[str] = set()
    for sentences in (disfluent, set(map(_meant, utterances)) - disfluent):
        ranked = sorted(sentences, key=lambda text: hashlib.sha256(ascii(text).encode()).digest())
        held.update(ranked[: max(round(_HELD_OUT_SHARE * len(ranked)), len(ranked) > 1)])
    return (
        [each for each in utterances if _meant(each) not in held],
        [each for each in utterances if _meant(each) in held],
    )


def without_copies(train: Sequence[Utterance], held: Sequence[Utterance]) -> list[Utterance]:
    """Less those that match a held-out one, as it was said or as it reads once cleaned."""
    seen = {text for each in held for text in (_said(each), _meant(each))}
    return [each for each in train if _said(each) not in seen and _meant(each) not in seen]


def _said(utterance: Utterance) -> str:
    return " ".join(token.key for token in utterance.tokens if not token.cut_off)


def _meant(utterance: Utterance) -> str:
    return _said(utterance.keep([label == FLUENT for label in utterance.labels])) or _said(
        utterance
    )
