"""`unfalter stream`."""

import sys
from collections.abc import Callable, Iterable
from typing import get_args

import click

from unfalter.cli import options
from unfalter.cli.console import json_line, write_output
from unfalter.errors import UnfalterError
from unfalter.labels import Level
from unfalter.messages import Message, MessageFormat, read_messages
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
@options.json_option
def stream(
    form: MessageFormat, model: str, level: Level, patience: float | None, as_json: bool
) -> None:
    """Clean a recogniser's results from standard input as they arrive.

    A terminal shows live captions: committed words in bold, tentative ones in cyan, waiting ones
    dimmed and removed ones struck out. A pipe gets each finished segment's clean text, or with
    --json a line for every hypothesis.
    """
    live = options.load_cleaner(model, level, patience).stream()
    messages = read_messages(sys.stdin.buffer, form, "standard input")
    if as_json:
        for message in messages:
            write_output(json_line(_feed(live, message).to_dict()))
    elif sys.stdout.isatty():
        from unfalter.cli.captions import live_captions

        with live_captions() as show:
            _follow(live, messages, show)
    else:
        _follow(live, messages, _write_finished)


def _feed(live: Stream, message: Message) -> Result:
    return (live.update if message.whole else live.append)(message.text, message.final)


def _follow(live: Stream, messages: Iterable[Message], show: Callable[[Result], None]) -> None:
    """Show each result. However the input ends, the words already heard are not lost."""
    try:
        for message in messages:
            show(_feed(live, message))
    except UnfalterError:
        show(live.append("", final=True))
        raise
    show(live.append("", final=True))


def _write_finished(result: Result) -> None:
    if result.final and result.text.strip():
        write_output(result.text.strip() + "\n")
