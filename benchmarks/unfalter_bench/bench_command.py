"""`unfalter bench`."""

from collections.abc import Iterator
from typing import Any

import click

from unfalter.cli import options
from unfalter.cli.console import json_line, native_logs_hidden, print_table, write_output
from unfalter_bench import latency


@click.command()
@options.model_option
@click.option(
    "--baseline",
    metavar="FILE",
    help="A converted `paper` model, to time the paper's loop beside this one.",
)
@click.option(
    "--words",
    type=click.IntRange(min=1),
    default=10_000,
    show_default=True,
    help="The length of the stream.",
)
@click.option("--threads", type=click.IntRange(min=1), default=1, show_default=True)
@options.json_option
def bench(model: str, baseline: str | None, words: int, threads: int, as_json: bool) -> None:
    """Measure time per word, load time and memory on this machine."""
    with native_logs_hidden():
        report = latency.run(model, baseline, words, threads)
    if as_json:
        write_output(json_line(report))
    else:
        print_table(
            f"{model} ({report['quantization']}) on {report['cpu']} ({report['architecture']}), "
            f"{report['runtime']}, {threads} thread{'s' * (threads > 1)}, {words:,} words",
            ["Measure", "Value"],
            _rows(report),
        )


def _rows(report: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, time in report["latency_us"].items():
        yield f"Time per word, {name}", f"{time:,.0f} \u00b5s"
    yield (
        f"Cost after {report['words']:,} words over cost after 100",
        f"{report['late_over_early']:.2f}",
    )
    yield "Load time", f"{report['load_ms']:,.0f} ms"
    if report["peak_memory_mb"] is not None:
        yield "Peak memory", f"{report['peak_memory_mb']:,.0f} MB"
    yield "File size", f"{report['file_bytes'] / 1e6:.2f} MB"
    if baseline := report.get("baseline"):
        loop = f"Paper's loop on {baseline['window_words']} words"
        for name, time in baseline["latency_us"].items():
            yield f"{loop}, {name}", f"{time:,.0f} \u00b5s"
        yield "Paper's loop over ours, taking turns", f"{baseline['speedup']:.1f}"
