"""What `unfalter evaluate` says of dictations."""

from collections.abc import Iterator, Sequence
from typing import Any

from unfalter.cli.console import json_line, print_table, write_output
from unfalter.reports.terminal import harmless
from unfalter_bench.accuracy.baselines import BASELINES
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_bench.dictation.outcomes import HARMFUL, OUTCOMES
from unfalter_bench.dictation.scores import STYLES, clean_lines, summary
from unfalter_corpora.dictations import Dictation

_COLUMNS = (*OUTCOMES, "harmed")


def measure(cleaning: Cleaning, dictations: Sequence[Dictation]) -> dict[str, Any]:
    """The model's scores and its harmed lines, and the scores of the rule baseline."""
    lines = clean_lines(cleaning, dictations)
    rules = Cleaning(BASELINES["repeats"], by_labels=True)
    return summary(lines) | {
        "baseline": summary(clean_lines(rules, dictations)),
        "harmed_lines": [line._asdict() for line in lines if line.outcome in HARMFUL],
    }


def print_report(report: dict[str, Any], list_harmed: bool, as_json: bool) -> None:
    """A table for each style, or all of it as JSON."""
    if as_json:
        write_output(
            json_line({k: v for k, v in report.items() if list_harmed or k != "harmed_lines"})
        )
        return
    for style in STYLES:
        print_table(
            f"{report['model']} on {report['data']}, {style}. In brackets is the rule baseline: "
            "a filler list and exact repeats.",
            ["", "lines", *_COLUMNS],
            _rows(report[style], report["baseline"][style]),
        )
        write_output("\n")
    for line in report["harmed_lines"] if list_harmed else ():
        write_output(
            f"{line['outcome']}, {line['kind']}, {line['style']}\n"
            f"  heard: {harmless(line['heard'])}\n  shown: {harmless(line['shown'])}\n"
        )


def _rows(model: dict[str, Any], rules: dict[str, Any]) -> Iterator[list[str]]:
    groups = [(kind, found, rules["by_kind"][kind]) for kind, found in model["by_kind"].items()]
    for name, found, ruled in [*groups, ("all", model, rules)]:
        cells = {key: f"{found[key]:.3f}" for key in _COLUMNS}
        cells |= {key: f"{cells[key]} ({ruled[key]:.3f})" for key in ("right", "harmed")}
        yield [name, f"{found['lines']:,}", *cells.values()]
