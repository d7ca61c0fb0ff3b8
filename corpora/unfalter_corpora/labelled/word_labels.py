"""Words that come with a label each."""

import re
from collections.abc import Sequence

from unfalter.model.labels import FLUENT, LABELS
from unfalter.text.words import Token, tokenize
from unfalter_corpora.labelled.sheet import Mistake, Sheet, quoted
from unfalter_corpora.utterance import from_labels

# Taggers' files call the fluent words O, and put B- or I- before the others' labels.
_BY_NAME = {"o": FLUENT} | {name: index for index, name in enumerate(LABELS)}
_POSITION = re.compile(r"^[bi]-")
# What a tokeniser parts from its word, and no recogniser does.
_CLITIC = re.compile(r"n['\u2019]t|['\u2019](?:s|re|ve|d|ll|m)", re.IGNORECASE)

Labelled = tuple[str, int]


def find_label(name: object) -> int | None:
    """The label of this name, if there is one."""
    return _BY_NAME.get(_POSITION.sub("", str(name).strip().strip('"').lower()))


def label_of(name: object) -> int:
    """The label of this name."""
    if (label := find_label(name)) is None:
        raise Mistake(f"unknown label {quoted(name)}; use {', '.join(LABELS)}")
    return label


def is_clitic(word: str) -> bool:
    """Whether this is the end of a contraction, such as "n't"."""
    return _CLITIC.fullmatch(word) is not None


def add(sheet: Sheet, words: Sequence[Labelled], speaker: str = "") -> None:
    """Make an utterance, with its words as a transcript would have them."""
    tokens: list[Token] = []
    labels: list[int] = []
    for text, label in words:
        for word in text.split():
            token = tokenize(word)
            if tokens and is_clitic(word):
                tokens[-1] = tokenize(tokens[-1].key + word)
            elif token.key:
                tokens.append(token)
                labels.append(label)
            elif tokens:
                tokens[-1] = tokens[-1].followed_by(token)
    sheet.add(from_labels(tokens, labels, sheet.side(speaker)))
