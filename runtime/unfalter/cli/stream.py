"""`unfalter stream`."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import get_args

import click

from unfalter.cleaner import Cleaner
from unfalter.cli import options
from unfalter.cli.console import json_line, on_terminal, write_output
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
    show_default="json",
    help="json (or vosk): the messages of Vosk, sherpa-onnx, Deepgram, AssemblyAI or AWS. lines: a "
    "whole hypothesis a line. words: only new words. In those two a blank line ends a segment.",
)
@click.option(
    "--join",
    is_flag=True,
    help="Take a final result as a pause, so that a correction can reach back across it.",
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
    join: bool,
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
    messages = read_messages(read_lines(None), form, "standard input", join)
    if as_json and not (changes or join):
        streams: dict[str, Stream] = defaultdict(cleaner.stream)
        for message in messages:
            _write_json(message.send(streams[message.channel]), message.channel)
    elif as_json:
        _follow(cleaner, messages, _write_json, changes)
    elif on_terminal():
        from unfalter.cli.captions import live_captions

        # A joined segment soon outgrows the screen.
        with live_captions(changes or join) as show:
            _follow(cleaner, messages, lambda result, _: show(result), changes or join)
    else:
        _follow(cleaner, messages, _SettledText().write, changes, only_settled=not changes)


def _follow(
    cleaner: Cleaner,
    messages: Iterable[Message],
    show: Callable[[Result, str], None],
    changes: bool,
    only_settled: bool = False,
) -> None:
    """Show each result with its channel, or with `only_settled` those at a pause or an end.

    However the input ends, the words already heard are not lost.
    """
    streams: dict[str, Stream] = defaultdict(cleaner.stream)
    is_open: dict[str, bool] = {}

    def finish() -> None:
        for channel in filter(is_open.get, is_open):
            show(streams[channel].append("", final=True), channel)

    try:
        for message in messages:
            live = streams[message.channel]
            result = message.send(live)
            is_open[message.channel] = not message.final
            if message.final or message.pause or not only_settled:
                show(result, message.channel)
                if changes or only_settled:
                    live.take_committed()
    except (UnfalterError, KeyboardInterrupt):
        finish()
        raise
    finish()


def _write_json(result: Result, channel: str) -> None:
    write_output(json_line(result.to_dict() | ({"channel": channel} if channel else {})))


class _SettledText:
    """Writes each result's committed text, which must be new, with a line for each segment."""

    def __init__(self) -> None:
        self._open_channel: str | None = None  # Whose words the unfinished line has.

    def write(self, result: Result, channel: str) -> None:
        text = result.committed.rstrip()
        if self._open_channel != channel:
            if not text:
                return
            text = "\n" * (self._open_channel is not None) + text.lstrip()
        write_output(text + "\n" * result.final)
        self._open_channel = None if result.final else channel
