"""A model before and after fine-tuning, by the words that it removes and by whole lines."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

import numpy as np

from unfalter.cli.console import print_table, write_output
from unfalter_bench.accuracy.cleaning import Cleaning, cleaned, written
from unfalter_bench.accuracy.domains import removed_per_thousand
from unfalter_bench.accuracy.metrics import Confusion
from unfalter_bench.dictation.changes import compare_lines, print_changes
from unfalter_corpora import excerpt
from unfalter_corpora.utterance import Utterance

_RESAMPLES = 1000
_ROWS = (
    ("precision", "Precision", ".3f"),
    ("recall", "Recall", ".3f"),
    ("f1", "F1", ".3f"),
    ("wrongly_removed", "Words wrongly removed", ",d"),
    ("missed", "Words missed", ",d"),
    ("edited_per_1000", "Removed from the edited text, per 1,000 words", ".1f"),
    ("meeting_f1", "Elsewhere: F1 on an excerpt of an AMI meeting", ".3f"),
)


def compare(before: Cleaning, after: Cleaning, held_out: Sequence[Utterance]) -> dict[str, Any]:
    """Each model's scores, how far the change in F1 could be chance, and the lines that changed.

    Lines are cleaned as they are written. Words are scored without punctuation or partial words.
    """
    scored = [bare for utterance in held_out if (bare := utterance.as_scored())]
    return {
        "utterances": len(scored),
        "words": sum(map(len, scored)),
        "before": _scores(before, scored),
        "after": _scores(after, scored),
        "f1_change_interval": _f1_change_interval(before, after, scored),
        **compare_lines(before, after, held_out),
    }


def print_comparison(report: dict[str, Any]) -> None:
    """The tables, what to make of them, and the first of the lines that changed."""
    before, after = report["before"], report["after"]
    print_table(
        f"Words removed at the default level, in {report['utterances']:,} held-out utterances of "
        f"{report['words']:,} words",
        ["", "before", "after"],
        ([name, format(before[key], form), format(after[key], form)] for key, name, form in _ROWS),
    )
    write_output(f"\n{_verdict(report)}\n\n")
    print_changes(report)


def _verdict(report: dict[str, Any]) -> str:
    low, high = report["f1_change_interval"]
    change = f"F1 changed by {report['after']['f1'] - report['before']['f1']:+.3f}"
    if low == high == 0:
        return "F1 did not change: the two models score the same on these utterances."
    if low == high:
        return f"{change}.\nThe utterances are too few or too alike to give an interval."
    verdict = "That could be chance; more data would tell."
    if low > 0:
        verdict = "The new model is better on your data."
    elif high < 0:
        verdict = "The new model is worse; keep the one that you began with."
    return f"{change} (95% interval {low:+.3f} to {high:+.3f}).\n{verdict}"


def _scores(cleaning: Cleaning, held_out: Sequence[Utterance]) -> dict[str, float]:
    counts = cleaning.confusion(held_out)
    edited = [written(kept) for kept in map(cleaned, held_out) if kept]
    return {
        "precision": counts.precision,
        "recall": counts.recall,
        "f1": counts.f1,
        "wrongly_removed": counts.false_alarms,
        "missed": counts.misses,
        "edited_per_1000": removed_per_thousand(cleaning, edited) if edited else 0.0,
        "meeting_f1": cleaning.confusion(excerpt.read().scored()).f1,
    }


def _f1_change_interval(
    before: Cleaning, after: Cleaning, held_out: Sequence[Utterance]
) -> list[float]:
    """A paired bootstrap. It draws whole utterances, since a repair's words err together."""
    # [utterances, 2 models, 3 counts]
    by_model = [list(map(astuple, model.confusions(held_out))) for model in (before, after)]
    counts = np.stack(by_model, axis=1)
    random, changes = np.random.default_rng(0), []
    for _ in range(_RESAMPLES):
        old, new = counts[random.integers(len(counts), size=len(counts))].sum(axis=0).tolist()
        changes.append(Confusion(*new).f1 - Confusion(*old).f1)
    return [float(bound) for bound in np.percentile(changes, [2.5, 97.5])]
