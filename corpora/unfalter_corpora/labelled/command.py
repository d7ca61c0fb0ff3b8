"""`unfalter check`."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from unfalter.cli import options
from unfalter.cli.console import json_line, print_table, write_output
from unfalter.errors import UnfalterError
from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, LABELS, MARKER, REPARANDUM
from unfalter_corpora.labelled.data_set import HEADINGS, DataSet
from unfalter_corpora.labelled.held_out import is_disfluent
from unfalter_corpora.labelled.sheet import DataError
from unfalter_corpora.readers.by_name import READERS, find, is_own
from unfalter_corpora.utterance import Utterance, count_labels

_TERMS = {INTERREGNUM: "{E", FILLER: "{F", MARKER: "{D"}


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.option(
    "--corpus",
    type=click.Choice(list(READERS)),
    help="[default: labelled, which is your own files, unless DATA holds swda]",
)
@click.option(
    "--show",
    type=click.IntRange(min=0),
    default=5,
    show_default=True,
    help="How many labelled utterances to print.",
)
@options.json_option
def check(data: Path, corpus: str | None, show: int, as_json: bool) -> None:
    """Check a data set, and show its counts and a few labelled lines. DATA is a file or folder."""
    corpus = corpus or ("labelled" if is_own(data) else "swda")
    path = find(data, corpus)
    report = _own(path, show) if corpus == "labelled" else _published(corpus, path, show)
    if as_json:
        write_output(json_line(report))
        return
    columns = ["utterances", "words", *LABELS[1:]]
    print_table(
        f"{path}: {', '.join(report['formats'])}",
        ["", *columns],
        (
            [split, *(f"{counts[column]:,}" for column in columns)]
            for split, counts in report["splits"].items()
        ),
    )
    lines = ["", *report["examples"]]
    if report["copies"]:
        lines += ["", f"Left out of train, as copies of held-out sentences: {report['copies']:,}"]
    for key, heading in HEADINGS.items():
        if report[key]:
            lines += ["", f"{heading}: {len(report[key]):,}", *(f"  {x}" for x in report[key])]
    write_output("\n".join(lines) + "\n")


def _own(path: Path, show: int) -> dict[str, Any]:
    try:
        data = DataSet.load(path)
    except DataError as error:
        raise UnfalterError("\n".join(error.mistakes)) from None
    return {
        "formats": sorted({sheet.format for sheet in data.sheets if sheet.utterances}),
        "splits": {split: _counts(part) for split, part in data.splits.items() if part},
        "examples": _examples(data.utterances, show),
        "copies": data.copies,
        "unaligned": data.unaligned,
        "recovered": data.recovered,
    }


def _published(name: str, path: Path, show: int) -> dict[str, Any]:
    corpora = [READERS[name](path, "train"), READERS[name](path, "dev")]
    return {
        "formats": [name],
        "splits": {corpus.split: _counts(corpus.utterances) for corpus in corpora},
        "examples": _examples(corpora[0].utterances, show),
        "copies": 0,
        "unaligned": [],
        "recovered": [
            f"{corpus.split}: {fault}, {count:,} times"
            for corpus in corpora
            for fault, count in corpus.faults.items()
        ],
    }


def _counts(utterances: Sequence[Utterance]) -> dict[str, int]:
    labels = count_labels(utterances)
    totals = {"utterances": len(utterances), "words": labels.total()}
    return totals | {label: labels[label] for label in LABELS}


def _examples(utterances: Sequence[Utterance], count: int) -> list[str]:
    """Disfluent ones from all through the set."""
    disfluent = list(filter(is_disfluent, utterances))
    spread = disfluent[:: max(1, len(disfluent) // max(1, count))]
    return [_marked_up(utterance) for utterance in spread[:count]]


def _marked_up(utterance: Utterance) -> str:
    """As bracket markup. Labels do not say where a repair ends, so it is left outside."""
    words = [token.key + "-" * token.cut_off for token in utterance.tokens]
    parts, at, is_open = [], 0, False
    for label, run in groupby(utterance.labels):
        size = len(list(run))
        text, at = " ".join(words[at : at + size]), at + size
        if is_open and label != INTERREGNUM:
            parts.append("]")
        is_open = label == REPARANDUM or (is_open and label == INTERREGNUM)
        if label == REPARANDUM:
            parts.append(f"[ {text} +")
        else:
            parts.append(text if label == FLUENT else f"{_TERMS[label]} {text} }}")
    return " ".join(parts + ["]"] * is_open)
