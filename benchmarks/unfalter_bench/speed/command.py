"""`unfalter bench`."""

from pathlib import Path

import click

from unfalter.cli import options
from unfalter.cli.console import json_line, native_logs_hidden, print_table, write_output
from unfalter.cli.extras import require_extra
from unfalter.errors import UnfalterError
from unfalter.files import check_output, write_whole
from unfalter.model.litert import LiteTagger
from unfalter_bench import core
from unfalter_bench.speed import comparison, figures, latency, processes

_PICTURES = (".png", ".svg", ".pdf")
_MOST_COLD_STARTS, _WORDS_A_COLD_START = 21, 400


@click.command()
@options.model_option
@click.option(
    "--compare",
    is_flag=True,
    help="Also time the native core if it is built, the paper's loop, padded and on ONNX Runtime "
    "too, start-up and bulk cleaning.",
)
@click.option(
    "--plot",
    type=click.Path(path_type=Path),
    help="With --compare: draw time per word against stream length, as .png, .svg or .pdf.",
)
@options.overwrite_option
@click.option(
    "--against",
    type=click.Path(path_type=Path),
    help="Show each figure beside that of a run saved with --json.",
)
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
def bench(
    model: str,
    compare: bool,
    plot: Path | None,
    overwrite: bool,
    against: Path | None,
    baseline: str | None,
    words: int,
    threads: int,
    as_json: bool,
) -> None:
    """Measure time per word, load time and memory on this machine."""
    if plot:
        _check_plot(plot, compare, overwrite)
    saved = figures.read_saved(against) if against else None
    with native_logs_hidden():
        report = latency.run(model, baseline, words, threads)
        if compare:
            starts = min(_MOST_COLD_STARTS, 1 + words // _WORDS_A_COLD_START)
            native = core.CoreCleaner(model) if core.library_path() else None
            tagger = LiteTagger.load(model, threads)
            report["compare"] = comparison.run(tagger, words, threads, native)
            if native:
                growth = latency.late_over_early(lambda: native.stream().text_after, words)
                report["core"] = {"late_over_early": growth}
            report["start_up"] = processes.start_up(model, starts)
            report["bulk"] = processes.bulk(model, words)
    if saved:
        report["against"] = figures.changes(saved, report)
    if as_json:
        write_output(json_line(report))
    else:
        _show(report, saved)
    if plot:
        from unfalter_bench.speed.plot import draw

        write_whole(plot, draw(report, plot.suffix[1:].lower()))


def _check_plot(plot: Path, compare: bool, overwrite: bool) -> None:
    if not compare:
        raise UnfalterError("--plot draws the comparison; add --compare")
    if plot.suffix.lower() not in _PICTURES:
        raise UnfalterError(f"cannot draw {plot}; end its name with {', '.join(_PICTURES)}")
    require_extra("plots")
    check_output(plot, overwrite)


def _show(report: figures.Report, saved: figures.Report | None) -> None:
    print_table(figures.title(report), ["Measure", "Value"], figures.rows(report))
    if compared := report.get("compare"):
        print_table(
            f"\nTaking turns, {compared['timed_words']:,} words each, on "
            + " and ".join(compared["runtimes"]),
            ["Time per word", "Median", "p99", "Over unfalter"]
            + ["Over the core"] * ("over_core" in compared),
            figures.contender_rows(compared),
        )
        if "core" not in compared["latency_us"]:
            click.echo(f"\nTo time the native core too, run 'make core', or set {core.VARIABLE}")
        if "onnx" not in compared["latency_us"]:
            click.echo("\nTo time ONNX Runtime too, run in a checkout: pip install '.[onnx]'")
    if saved:
        print_table(
            f"\nSaved: {figures.title(saved)}",
            ["Measure", "Saved", "Now", "Change"],
            figures.change_rows(report["against"]),
        )
