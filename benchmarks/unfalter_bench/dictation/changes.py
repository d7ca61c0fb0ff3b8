"""What a second model does to the same lines as a first: right, harmed, and each that changed."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from unfalter.cli.console import print_table, write_output
from unfalter.model.labels import CUT
from unfalter.reports.terminal import harmless
from unfalter_bench.accuracy.baselines import BASELINES
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_bench.dictation.outcomes import HARMFUL, plain_words
from unfalter_bench.dictation.scores import Line, clean_lines, clean_style
from unfalter_corpora import dictations
from unfalter_corpora.dictations import Dictation
from unfalter_corpora.utterance import Utterance

# The sets of lines, by their keys in a report.
SETS = {
    "yours": "your held-out lines",
    "punctuated": "our dev dictations, punctuated",
    "bare": "our dev dictations, bare",
}
_MODELS = ("before", "after", "baseline")
_SHOWN_CHANGES = 20


def compare_lines(
    before: Cleaning, after: Cleaning, held_out: Sequence[Utterance]
) -> dict[str, Any]:
    """`lines` has the counts for each set, and `changed_lines` the worst changes first."""
    rules = Cleaning(BASELINES["repeats"], by_labels=True)
    yours, ours = (
        list(map(_as_dictation, held_out)),
        dictations.read_split(dictations.FOLDER, "dev"),
    )
    cleaned = {
        name: [
            *(line._replace(style="yours") for line in clean_style(model, yours, "punctuated")),
            *clean_lines(model, ours),
        ]
        for name, model in zip(_MODELS, (before, after, rules), strict=True)
    }
    counts = {
        key: {
            name: _counts([line for line in lines if line.style == key])
            for name, lines in cleaned.items()
        }
        for key in SETS
    }
    changed = [
        _change(old, new)
        for old, new in zip(cleaned["before"], cleaned["after"], strict=True)
        if plain_words(old.shown) != plain_words(new.shown)
    ]
    return {"lines": counts, "changed_lines": sorted(changed, key=_urgency)}


def print_changes(report: dict[str, Any]) -> None:
    """The counts, and the first of the lines that changed."""
    print_table(
        "Whole lines. A harmed line lost a word that was meant, or kept part of a slip. The "
        "baseline is a filler list and exact repeats.",
        ["", "lines", *_MODELS],
        (
            [
                f"{score.capitalize()}: {SETS[key]}",
                f"{found['after']['lines']:,}",
                *(f"{found[model][score]:,}" for model in _MODELS),
            ]
            for key, found in report["lines"].items()
            for score in ("right", "harmed")
        ),
    )
    changes = report["changed_lines"]
    shown = f" The first {_SHOWN_CHANGES} follow." * (len(changes) > _SHOWN_CHANGES)
    write_output(f"\nLines that changed: {len(changes):,}.{shown}\n\n")
    for change in changes[:_SHOWN_CHANGES]:
        write_output(
            f"{change['outcome_before']}, now {change['outcome_after']}, in {SETS[change['set']]}\n"
        )
        for key in ("heard", "before", "after"):
            write_output(f"  {key + ':':<7} {harmless(change[key])}\n")


def harm_warnings(report: dict[str, Any]) -> list[str]:
    """A sentence for each set in which the second model harms more lines."""
    return [
        f"Warning: harm has risen from {found['before']['harmed']:,} to "
        f"{found['after']['harmed']:,} of {found['after']['lines']:,} lines in {SETS[key]}."
        for key, found in report["lines"].items()
        if found["after"]["harmed"] > found["before"]["harmed"]
    ]


def _as_dictation(utterance: Utterance) -> Dictation:
    """Each run of words that the editor cut is one slip."""
    slips, start = [], 0
    for is_cut, run in groupby(label in CUT for label in utterance.labels):
        stop = start + len(list(run))
        slips += [range(start, stop)] * is_cut
        start = stop
    words = tuple(token.written() for token in utterance.tokens)
    return Dictation("own", words, utterance.labels, tuple(slips))


def _counts(lines: Sequence[Line]) -> dict[str, int]:
    return {
        "lines": len(lines),
        "right": sum(line.outcome == "right" for line in lines),
        "harmed": sum(line.outcome in HARMFUL for line in lines),
    }


def _change(old: Line, new: Line) -> dict[str, str]:
    return {
        "set": old.style,
        "heard": old.heard,
        "before": old.shown,
        "after": new.shown,
        "outcome_before": old.outcome,
        "outcome_after": new.outcome,
    }


def _urgency(change: dict[str, str]) -> tuple[bool, bool]:
    """Lines that are newly harmed, then those that are no longer right, and then the rest."""
    before, after = change["outcome_before"], change["outcome_after"]
    return before in HARMFUL or after not in HARMFUL, before != "right"
