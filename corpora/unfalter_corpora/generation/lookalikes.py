"""Fluent sentences that look disfluent: lists, "had had", spoken digits, an ordinary "sorry"."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from unfalter.errors import UnfalterError
from unfalter.model.labels import FLUENT
from unfalter.text.words import tokenize
from unfalter_corpora.utterance import Corpus, from_labels

PHRASES: dict[str, Any] = tomllib.loads(
    Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8")
)

_SLOT = re.compile(r"\{(\w+)(:\d)?\}")
# Slots that are drawn apart must differ, or chance would write a real repeat and call it fluent.
_FREE_TO_REPEAT = {"digit", "letter", "digits", "letters"}
# Kinds that a saved recipe may name, and the ones that now stand for them.
_FORMER_KINDS = {
    "clauses": "parallel",
    "alternatives": "parallel",
    "cleft": "grammatical_repeat",
    "doubled_adjective": "emphasis",
    "doubled_adverb": "emphasis",
    "meant": "ordinary_editing_word",
}


def generate(seed: int, sentences: int = 30_000, kinds: Sequence[str] = ()) -> Corpus:
    """Sentences from the patterns of these kinds, or else of all, with every word fluent."""
    random, by_kind = Random(seed), PHRASES["lookalikes"]
    kinds = [_FORMER_KINDS.get(kind, kind) for kind in kinds]
    if unknown := [kind for kind in kinds if kind not in by_kind]:
        raise UnfalterError(f"no lookalikes of kind {unknown[0]}; use {', '.join(by_kind)}")
    patterns = [pattern for kind in kinds or by_kind for pattern in by_kind[kind]]
    utterances = []
    for pattern in random.choices(patterns, k=sentences):
        tokens = [tokenize(word) for word in fill(pattern, random).split()]
        utterances.append(from_labels(tokens, [FLUENT] * len(tokens)))
    return Corpus("lookalikes", "train", "", "", utterances)


def fill(pattern: str, random: Random) -> str:
    """A pattern with each `{slot}` filled from its list."""
    bound: dict[str, str] = {}
    used: set[str] = set()

    def choose(slot: re.Match[str]) -> str:
        if slot[2] and slot[0] in bound:
            return bound[slot[0]]
        entries = PHRASES["lists"][slot[1]]
        if slot[1] not in _FREE_TO_REPEAT:
            entries = [entry for entry in entries if entry not in used or "{" in entry] or entries
        entry = random.choice(entries)
        used.add(entry)
        bound[slot[0]] = _SLOT.sub(choose, entry)
        return bound[slot[0]]

    return _SLOT.sub(choose, pattern)
