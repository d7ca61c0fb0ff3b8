"""`unfalter evaluate --corpus recognisers`."""

from dataclasses import asdict
from pathlib import Path

from unfalter.cli.console import json_line, print_table, progress_bar, write_output
from unfalter.cli.options import Rules, load_cleaner
from unfalter_bench.accuracy.flicker import replay
from unfalter_corpora.readers import recognisers

ROWS = {
    "recogniser": "The recogniser's own",
    "recogniser_shown": "  of which on show",
    "added": "Added by unfalter",
    "removed_after_shown": "  shown, then removed",
    "waiting_after_shown": "  shown, then waiting",
    "shown_after_removed": "  removed, then shown",
}


def report_replays(path: Path, model: str, patience: float | None, as_json: bool) -> None:
    """Replay a log, or each in a folder, and print the flicker."""
    logs = {log.name: recognisers.read(log) for log in recognisers.find_logs(path)}
    cleaner, found = load_cleaner(model, "repairs", Rules(), patience), {}
    with progress_bar("replaying", len(logs)) as bar:
        for name, messages in logs.items():
            found[name] = asdict(replay(cleaner.stream(), messages))
            bar.advance()
    if as_json:
        report = {"model": model, "corpus": "recognisers", "patience": patience, "logs": found}
        write_output(json_line(report))
        return
    counts = (
        [key.title(), *(f"{log[key]:,}" for log in found.values())]
        for key in ("hypotheses", "words")
    )
    rates = ([name, *(f"{log[key]:.3f}" for log in found.values())] for key, name in ROWS.items())
    print_table(
        f"{model}: flicker, as changes to words already shown, for each final word.",
        ["", *found],
        [*counts, *rates],
    )
