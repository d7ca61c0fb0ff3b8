"""`unfalter clean`."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import click

from unfalter.cli import destination, options
from unfalter.cli.batch import Finished, clean_all
from unfalter.cli.console import json_line, on_terminal, progress_bar
from unfalter.cli.destination import STANDARD, Destination
from unfalter.cli.reporting import Reports
from unfalter.errors import UnfalterError
from unfalter.formats.choice import FORMATS, Format, format_of
from unfalter.model.labels import Level
from unfalter.reports.terminal import harmless
from unfalter.reports.words import as_result


@click.command()
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option("-o", "--output", metavar="PATH", help="Write to this file, or into this folder/.")
@click.option("--in-place", is_flag=True, help="Replace each input with its clean text.")
@options.overwrite_option
@click.option(
    "--format", "form", type=click.Choice(FORMATS), help="[default: told from the content]"
)
@click.option(
    "--encoding",
    default="utf-8",
    show_default=True,
    help="Of the inputs and the files that they are written to, such as utf-16 or cp1252.",
)
@click.option("--diff", "show_diff", is_flag=True, help="Show the text with removed words marked.")
@click.option(
    "--html", type=click.Path(path_type=Path), help="Also write a report of what was removed."
)
@click.option(
    "--cuts",
    "cuts_path",
    type=click.Path(path_type=Path),
    help="Also write the removed spans' times: JSON if the name ends in .json, or else an "
    "Audacity label track.",
)
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Clean at most so many files at once.  [default: one a core]",
)
@options.model_option
@options.level_option
@options.rule_options
@options.json_option
def clean(
    files: tuple[str, ...],
    output: str | None,
    in_place: bool,
    overwrite: bool,
    form: Format | None,
    encoding: str,
    show_diff: bool,
    html: Path | None,
    cuts_path: Path | None,
    jobs: int | None,
    model: str,
    level: Level,
    rules: options.Rules,
    as_json: bool,
) -> None:
    """Clean FILES, or standard input: plain text, SRT, WebVTT or a recogniser's JSON or TSV.

    Each is written in the format that it came in; with --json, as one result a file, a line each.
    """
    names = files or (STANDARD,)
    if in_place and (output or as_json):
        raise UnfalterError("--in-place writes each file back as it is; leave out -o and --json")
    if show_diff and as_json and output in (None, STANDARD):
        raise UnfalterError("--diff and --json both write to standard output; give one, or -o")
    reports = Reports(html, cuts_path, show_diff, several=len(names) > 1)
    reports.check(overwrite)
    suffix, written_as = (".json", "utf-8") if as_json else ("", encoding)
    target = destination.choose(names, output, in_place, overwrite, suffix, written_as)
    _check_reports(names, target, reports)
    joined = target.paths[0] if isinstance(target, destination.Joined) and target.paths else None
    load = partial(options.load_cleaner, model, level, rules)

    failed = 0
    with (
        closing(clean_all(names, form, encoding, load, jobs)) as results,
        _progress(len(names), quiet=not target.paths and on_terminal()) as done,
    ):
        for name, result in zip(names, results, strict=True):
            try:
                if isinstance(result, UnfalterError):
                    raise result
                if joined and not as_json:
                    _check_joined(joined, result, several=len(names) > 1)
                _write(name, result, target, reports, as_json)
            except UnfalterError as error:
                failed += 1
                click.echo(harmless(f"Error: {error}{_loss(joined)}"), file=sys.stderr)
            done()
    if failed < len(names):
        reports.write()
    target.close(complete=not failed)
    if failed:
        sys.exit(1)


def _check_reports(names: Sequence[str], target: Destination, reports: Reports) -> None:
    # Unlike Path.resolve, realpath takes a loop of links, which is then that one file's fault.
    taken = set(map(os.path.realpath, [*map(str, target.paths), *names]))
    for path in reports.paths:
        if os.path.realpath(path) in taken:
            raise UnfalterError(f"{path} is named twice; give each report a file of its own")
        taken.add(os.path.realpath(path))


def _check_joined(path: Path, result: Finished, several: bool) -> None:
    form = result.cleaned.form
    if several and form != "text":
        raise UnfalterError(
            f"only plain text can be joined, and {result.source} is {form}; give -o a folder/"
        )
    if format_of(path.name) not in ("text", form, format_of(result.source)):
        raise UnfalterError(
            f"{result.source} is {form}, and formats are not converted; give -o another name, or "
            "the input's --format"
        )


def _loss(joined: Path | None) -> str:
    """What one input's failure means for a file that all of them go to."""
    if joined is None:
        return ""
    return f" ({joined} is {'left as it was' if joined.is_file() else 'not written'})"


@contextmanager
def _progress(count: int, quiet: bool) -> Iterator[Callable[[], None]]:
    """A bar for many files, unless their text is going to the same screen."""
    if count == 1 or quiet:
        yield lambda: None
    else:
        with progress_bar("cleaning", count) as bar:
            yield bar.advance


def _write(
    name: str, result: Finished, target: Destination, reports: Reports, as_json: bool
) -> None:
    source, text, bom, cleaned = result
    reports.add(source, cleaned)
    if as_json:
        target.write(name, json_line(as_result(cleaned.turns)), bom=False)
    elif target.paths or not reports.show_diff:
        # A BOM means nothing to a pipe, but a text with nothing to remove is copied exactly.
        target.write(name, cleaned.text, bom and (bool(target.paths) or cleaned.text == text))
