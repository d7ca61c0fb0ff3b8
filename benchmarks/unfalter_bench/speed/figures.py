"""A benchmark's report as rows of a table, alone or beside one that was saved."""

import json
from collections.abc import Iterator
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

from unfalter.errors import UnfalterError
from unfalter.files import read_bytes

Report = dict[str, Any]

CONTENDERS = {
    "core": "The native core, through C",
    "unfalter": "unfalter",
    "invoke": "Its invoke call alone",
    "paper": "The paper's loop on 32 words",
    "padded": "The same, padded to 128",
    "onnx": "The paper's loop on ONNX Runtime",
}
_MICROSECONDS, _MILLISECONDS, _RATIO = "{:,.0f} \u00b5s", "{:,.0f} ms", "{:.2f}"


class Figure(NamedTuple):
    """One number of a report."""

    place: str
    """Its keys in the JSON, with dots between them."""
    name: str
    form: str
    unit: float = 1

    def of(self, report: Report) -> float | None:
        """The number, if the report has it."""
        value: Any = report
        for key in self.place.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value if type(value) in (int, float) and isfinite(value) else None

    def shown(self, value: float | None) -> str:
        """The number with its unit."""
        return "-" if value is None else self.form.format(value / self.unit)


def _percentiles(place: str, name: str, *kinds: str) -> Iterator[Figure]:
    for kind in kinds or ("median", "p95", "p99"):
        yield Figure(f"{place}.{kind}", f"{name}, {kind}", _MICROSECONDS)


FIGURES = (
    *_percentiles("latency_us", "Time per word"),
    Figure("late_over_early", "Cost at the stream's end over cost after 100 words", _RATIO),
    Figure("load_ms", "Load time", _MILLISECONDS),
    Figure("peak_memory_mb", "Peak memory", "{:,.0f} MB"),
    Figure("file_bytes", "File size", "{:.2f} MB", 1e6),
    *_percentiles("baseline.latency_us", "The baseline file"),
    Figure("baseline.speedup", "The baseline file over ours, taking turns", "{:.1f}"),
    Figure("compare.multiply_adds", "Multiply-adds a word", "{:.1f} M", 1e6),
    Figure("compare.multiply_adds_per_second", "This CPU's int8 rate", "{:,.1f} G/s", 1e9),
    Figure("compare.arithmetic_us", "A word's arithmetic at that rate", _MICROSECONDS),
    Figure("start_up.bare_ms", "Python with numpy and LiteRT alone", _MILLISECONDS),
    Figure("start_up.clean_ms", "unfalter clean on one sentence", _MILLISECONDS),
    Figure("start_up.clean_over_bare", "The second over the first", _RATIO),
    Figure("start_up.import_ms", "Cold: importing unfalter, after LiteRT", _MILLISECONDS),
    Figure("start_up.load_ms", "Cold: loading the model", _MILLISECONDS),
    Figure("start_up.first_result_ms", "Cold: the first sentence", _MILLISECONDS),
    Figure("start_up.model_and_stream_mb", "Memory for the model and one stream", "{:.1f} MB"),
    Figure("start_up.further_stream_mb", "Memory for each further stream", "{:.2f} MB"),
    Figure("core.late_over_early", "The core: cost at the end over cost after 100 words", _RATIO),
    Figure("bulk.one_file_words_per_second", "Words a second, one long file", "{:,.0f}"),
    Figure("bulk.many_files_words_per_second", "Words a second, many files", "{:,.0f}"),
)
# These have a table of their own, and are rows only beside a saved run.
_IN_TURNS = tuple(
    figure
    for key, name in CONTENDERS.items()
    for figure in (
        *_percentiles(f"compare.latency_us.{key}", f"In turns: {name}", "median"),
        *[Figure(f"compare.over_unfalter.{key}", "  over unfalter", _RATIO)] * (key != "unfalter"),
    )
)


def title(report: Report) -> str:
    """What was run, and on what. The Android app's reports lack some of it."""
    said = {key: report.get(key, "?") for key in ("model", "quantization", "cpu", "architecture")}
    threads, words = report.get("threads", 1), Figure("words", "", "{:,.0f}")
    return (
        "{model} ({quantization}) on {cpu} ({architecture}), ".format(**said)
        + f"{report.get('runtime', '?')}, {threads} thread{'s' * (threads != 1)}, "
        + f"{words.shown(words.of(report))} words"
    )


def rows(report: Report) -> Iterator[tuple[str, str]]:
    """Each figure's name and value."""
    for figure in FIGURES:
        if (value := figure.of(report)) is not None:
            yield figure.name, figure.shown(value)


def contender_rows(compared: Report) -> Iterator[tuple[str, ...]]:
    """Each contender's name, median, p99 and median over ours."""
    for key, name in CONTENDERS.items():
        if times := compared["latency_us"].get(key):
            shown = (_MICROSECONDS.format(times[kind]) for kind in ("median", "p99"))
            overs = (compared[over] for over in ("over_unfalter", "over_core") if over in compared)
            yield name, *shown, *(_RATIO.format(over[key]) for over in overs)


def read_saved(path: Path) -> Report:
    """What `bench --json` once wrote."""
    try:
        saved = json.loads(read_bytes(path))
    except (ValueError, RecursionError) as error:
        raise UnfalterError(f"{path} is not JSON ({error}); save one with bench --json") from None
    if not FIGURES[0].of(saved):
        raise UnfalterError(f"{path} has no {FIGURES[0].place}; save one with bench --json")
    return dict(saved)


def changes(saved: Report, report: Report) -> dict[str, dict[str, float]]:
    """The figures that both have, by their place."""
    pairs = ((each.place, each.of(saved), each.of(report)) for each in (*FIGURES, *_IN_TURNS))
    return {
        place: {"saved": then, "now": now, "now_over_saved": now / then}
        for place, then, now in pairs
        if then and now is not None
    }


def change_rows(changed: dict[str, dict[str, float]]) -> Iterator[tuple[str, ...]]:
    """Each of those figures' name, two values and change."""
    for figure in (*FIGURES, *_IN_TURNS):
        if change := changed.get(figure.place):
            shown = (figure.shown(change[when]) for when in ("saved", "now"))
            yield figure.name, *shown, f"{change['now_over_saved'] - 1:+.0%}"
