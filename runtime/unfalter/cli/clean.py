"""`unfalter clean`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path

import click

from unfalter.cli import destination, options
from unfalter.cli.batch import Finished, clean_all
from unfalter.cli.console import json_line, progress_bar
from unfalter.cli.destination import STANDARD, Destination
from unfalter.cli.reporting import Reports
from unfalter.errors import UnfalterError
from unfalter.formats.choice import FORMATS, Format, format_of
from unfalter.formats.turns import Turn
from unfalter.model.labels import Level

_JSON_WORDS_AT_ONCE = 4096


@click.command()
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option("-o", "--output", metavar="PATH", help="Write to this file, or into this folder/.")
@click.option("--in-place", is_flag=True, help="Replace each input with its clean text.")
@options.overwrite_option
@click.option(
    "--format", "form", type=click.Choice(FORMATS), help="[default: by extension, or else text]"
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
    show_diff: bool,
    html: Path | None,
    cuts_path: Path | None,
    jobs: int | None,
    model: str,
    level: Level,
    rules: options.Rules,
    as_json: bool,
) -> None:
    """Clean FILES, or standard input: plain text, SRT, WebVTT or Whisper's JSON.

    Each is written in the format that it came in; with --json, as one result a file, a line each.
    """
    names = files or (STANDARD,)
    if in_place and (output or as_json):
        raise UnfalterError("--in-place writes each file back as it is; leave out -o and --json")
    if show_diff and as_json and output in (None, STANDARD):
        raise UnfalterError("--diff and --json both write to standard output; give one, or -o")
    forms = [form or format_of(name) for name in names]
    reports = Reports(html, cuts_path, show_diff, several=len(names) > 1)
    reports.check(forms, overwrite)
    target = destination.choose(names, output, in_place, overwrite, ".json" * as_json)
    _check_outputs(names, forms, target, reports, as_json)
    load = partial(options.load_cleaner, model, level, rules)

    failed = 0
    with (
        closing(clean_all(names, forms, load, jobs)) as results,
        _progress(len(names), quiet=not target.paths and sys.stdout.isatty()) as done,
    ):
        for name, result in zip(names, results, strict=True):
            try:
                if isinstance(result, UnfalterError):
                    raise result
                _write(name, result, target, reports, as_json)
            except UnfalterError as error:
                failed += 1
                click.echo(f"Error: {error}", file=sys.stderr)
            done()
    if failed < len(names):
        reports.write()
    target.close(complete=not failed)
    if failed:
        sys.exit(1)


def _check_outputs(
    names: Sequence[str],
    forms: Sequence[Format],
    target: Destination,
    reports: Reports,
    as_json: bool,
) -> None:
    taken = {path.resolve() for path in (*target.paths, *map(Path, names))}
    for path in reports.paths:
        if path.resolve() in taken:
            raise UnfalterError(f"{path} is named twice; give each report a file of its own")
        taken.add(path.resolve())
    if not isinstance(target, destination.Joined) or not target.paths or as_json:
        return
    path = target.paths[0]
    if len(names) > 1 and set(forms) != {"text"}:
        raise UnfalterError(f"only plain text can be joined in {path}; give -o a folder/")
    if format_of(path.name) not in ("text", forms[0]):
        raise UnfalterError(
            f"{path} would hold {forms[0]}, since formats are not converted; give another name, "
            "or the input's --format"
        )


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
    reports.add(source, cleaned.turns)
    if as_json:
        target.write(name, _json_parts(cleaned.turns), bom=False)
    elif target.paths or not reports.show_diff:
        # A BOM means nothing to a pipe, but a text with nothing to remove is copied exactly.
        target.write(name, [cleaned.text], bom and (bool(target.paths) or cleaned.text == text))


def _json_parts(turns: Sequence[Turn]) -> Iterator[str]:
    """One final result, in parts: a long file's words, as dicts, would be most of the memory."""
    text = "\n".join(filter(None, (turn.result.text for turn in turns)))
    yield json_line({"text": text, "committed": text, "final": True, "words": []})[: -len("]}\n")]
    words, comma = chain.from_iterable(turn.result.words for turn in turns), ""
    while some := [word.to_dict() for word in islice(words, _JSON_WORDS_AT_ONCE)]:
        yield comma + json_line(some)[1 : -len("]\n")]
        comma = ", "
    yield "]}\n"
