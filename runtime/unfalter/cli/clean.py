"""`unfalter clean`."""

import sys
from pathlib import Path

import click

from unfalter.cli import options
from unfalter.cli.console import json_line, write_output
from unfalter.files import check_output, decode, read_text, write_whole
from unfalter.labels import Level


@click.command()
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True))
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Write here, not to standard output."
)
@options.overwrite_option
@options.model_option
@options.level_option
@options.json_option
def clean(
    files: tuple[str, ...],
    output: Path | None,
    overwrite: bool,
    model: str,
    level: Level,
    as_json: bool,
) -> None:
    """Clean text FILES, or standard input. With --json, write one result a file, a line each."""
    if output:
        check_output(output, overwrite)
    cleaner = options.load_cleaner(model, level)
    # Every file is read first, so that a bad one leaves no half of an output.
    texts = [_read(name) for name in files or ("-",)]
    parts = []
    for index, text in enumerate(texts, 1):
        result = cleaner.clean(text)
        part = json_line(result.to_dict()) if as_json else result.text
        runs_on = index < len(texts) and part[-1:] not in ("", "\n")
        parts.append(part + "\n" * runs_on)
    if output:
        write_whole(output, "".join(parts).encode())
    else:
        write_output("".join(parts))


def _read(name: str) -> str:
    if name == "-":
        return decode(sys.stdin.buffer.read(), "standard input")
    return read_text(Path(name))
