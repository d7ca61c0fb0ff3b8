"""`unfalter stream`."""

import sys
from collections.abc import Callable, Iterable
from typing import get_args

import click

from unfalter.cli import options
from unfalter.cli.console import json_line, write_output
from unfalter.errors import UnfalterError
from unfalter.files import read_lines
from unfalter.formats.messages import Message, MessageFormat, read_messages
from unfalter.model.labels import Level
from unfalter.results import Result
from unfalter.stream import Stream


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(get_args(MessageFormat)),
    default="vosk",
    show_default=True,
    help='vosk: {"partial": "..."} and, for a final one, {"text": "..."}. lines: a whole '
    "hypothesis a line. words: only new words. In the last two a blank line ends a segment.",
)
@options.model_option
@options.level_option
@options.patience_option
@options.rule_options
@click.option(
    "--changes",
    is_flag=True,
    help="Write settled words once and free them, so that a segment can run all day.",
)
@options.json_option
def stream(
    form: MessageFormat,
    model: str,
    level: Level,
    patience: float | None,
    rules: options.Rules,
    changes: bool,
    as_json: bool,
) -> None:
    """Clean a recogniser's results from standard input as they arrive.

    A terminal shows live captions: committed words in bold, tentative ones in cyan, waiting ones
    dimmed and removed ones struck out. A pipe gets each finished segment's clean text, or with
    --json a line for every hypothesis.
    """
    cleaner = options.load_cleaner(model, level, rules, patience)
    messages = read_messages(read_lines(None), form, "standard input")
    if as_json and not changes:
        live = cleaner.stream()
        for message in messages:
            _write_json(message.send(live))
    elif as_json:
        _follow(cleaner.stream(), messages, _write_json, changes)
    elif sys.stdout.isatty():
        from unfalter.cli.captions import live_captions

        with live_captions(changes) as show:
            _follow(cleaner.stream(), messages, show, changes)
    else:
        _follow(cleaner.stream(), messages, _SettledText(changes).write, changes)


def _follow(
    live: Stream, messages: Iterable[Message], show: Callable[[Result], None], changes: bool
) -> None:
    """Show each result. However the input ends, the words already heard are not lost."""
    is_open = False
    try:
        for message in messages:
            show(message.send(live))
            is_open = not message.final
            if changes:
                live.take_committed()
    except (UnfalterError, KeyboardInterrupt):
        if is_open:
            show(live.append("", final=True))
        raise
    if is_open:
        show(live.append("", final=True))


def _write_json(result: Result) -> None:
    write_output(json_line(result.to_dict()))


class _SettledText:
    """Writes a line for each segment: at its end, or with `changes` as its words settle."""

    def __init__(self, changes: bool) -> None:
        self._changes, self._line_is_open = changes, False

    def write(self, result: Result) -> None:
        if result.final or self._changes:
            text = result.committed.rstrip()
            text = text if self._line_is_open else text.lstrip()
            started = self._line_is_open or bool(text)
            write_output(text + "\n" * (started and result.final))
            self._line_is_open = started and not result.final
