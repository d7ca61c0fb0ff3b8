"""Scoring a set of dictations, and text that people wrote."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from unfalter.files import read_text
from unfalter_bench.accuracy.cleaning import Cleaning, keys
from unfalter_bench.dictation.outcomes import HARMFUL, OUTCOMES, Outcome, outcome, plain_words
from unfalter_corpora.dictations import Dictation

STYLES = ("punctuated", "bare")


class Line(NamedTuple):
    """One dictation in one style, and what became of it."""

    style: str
    kind: str
    heard: str
    shown: str
    outcome: Outcome


def clean_lines(cleaning: Cleaning, dictations: Sequence[Dictation]) -> list[Line]:
    """Each dictation as it is written, and again in lower case with no punctuation."""
    return [line for style in STYLES for line in clean_style(cleaning, dictations, style)]


def clean_style(cleaning: Cleaning, dictations: Sequence[Dictation], style: str) -> list[Line]:
    """The same for one of the two styles."""
    texts = [" ".join(dictation.words) for dictation in dictations]
    if style == "bare":
        texts = [" ".join(keys(text)) for text in texts]
    return [
        Line(style, dictation.kind, heard, shown, outcome(dictation, shown))
        for dictation, heard, shown in zip(dictations, texts, cleaning.shown(texts), strict=True)
    ]


def summary(lines: Sequence[Line]) -> dict[str, Any]:
    """For each style, the share of each outcome: over all its lines, and `by_kind`."""
    found = {}
    for style in STYLES:
        styled = [line for line in lines if line.style == style]
        kinds = sorted({line.kind for line in styled})
        by_kind = {kind: _shares([line for line in styled if line.kind == kind]) for kind in kinds}
        found[style] = _shares(styled) | {"by_kind": by_kind}
    return found


def _shares(lines: Sequence[Line]) -> dict[str, Any]:
    outcomes = [line.outcome for line in lines]
    shares: dict[str, float] = {name: outcomes.count(name) / len(lines) for name in OUTCOMES}
    harmed = sum(each in HARMFUL for each in outcomes) / len(lines)
    return {"lines": len(lines), **shares, "harmed": harmed}


def score_people(cleaning: Cleaning, folder: Path) -> dict[str, float]:
    """On `typed.txt`, which has nothing to remove, and on the spoken pairs of `requests.csv`."""
    typed = [line for line in read_text(folder / "typed.txt").splitlines() if line.strip()]
    changed = zip(typed, cleaning.shown(typed), strict=True)
    pairs = list(csv.DictReader(io.StringIO(read_text(folder / "requests.csv"), newline="")))
    requests = zip(pairs, cleaning.shown([pair["verbatim"] for pair in pairs]), strict=True)
    return {
        "typed_losing_a_word": sum(plain_words(a) != plain_words(b) for a, b in changed)
        / len(typed),
        "requests_right": sum(plain_words(a["edited"]) == plain_words(b) for a, b in requests)
        / len(pairs),
    }
