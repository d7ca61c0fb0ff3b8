"""What the commands share on the terminal: progress, tables, and quiet native libraries."""

import json
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

import click

from unfalter.errors import UnfalterError
from unfalter.files import encode
from unfalter.reports.terminal import harmless

if TYPE_CHECKING:
    from rich.progress import Progress

_LOG_SECONDS = 60


@contextmanager
def native_logs_hidden() -> Iterator[None]:
    """Drop what native code writes to standard error: XNNPACK's greeting has no switch."""
    sys.stderr.flush()
    saved = os.dup(2)
    with open(os.devnull, "wb") as sink:  # noqa: PTH123
        os.dup2(sink.fileno(), 2)
    try:
        yield
    finally:
        sys.stderr.flush()
        os.dup2(saved, 2)
        os.close(saved)


def on_terminal() -> bool:
    """Whether standard output is a terminal."""
    return sys.stdout is not None and sys.stdout.isatty()


def write_output(text: str, styled: bool = False) -> None:
    """Write to standard output as UTF-8, whatever the locale, and with line ends untouched.

    A terminal gets no escape sequences, unless the text is `styled` with our own.
    """
    if sys.stdout is None:
        raise UnfalterError("cannot write standard output: it is closed")
    click.echo(encode(harmless(text) if on_terminal() and not styled else text), nl=False)


def json_line(value: object) -> str:
    """One line of JSON."""
    return json.dumps(value, ensure_ascii=False) + "\n"


def print_table(title: str, header: list[str], rows: Iterable[Iterable[str]]) -> None:
    """A titled table, with names on the left and figures on the right."""
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table

    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(header):
        table.add_column(name, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(harmless, row))
    write_output(title + "\n\n")
    Console(markup=False, emoji=False, highlight=False).print(table)


class Bar:
    """A progress bar on a terminal; in a log, a line a minute."""

    def __init__(self, progress: "Progress", name: str, total: int, done: int) -> None:
        self._progress = progress
        progress.add_task(name, total=total, completed=done, note="")
        self._task, self._logged = progress.tasks[0], time.monotonic()

    def advance(self, note: str = "", steps: int = 1) -> None:
        """Count more steps."""
        task = self._task
        self._progress.update(task.id, advance=steps, note=note)
        if self._progress.disable and time.monotonic() - self._logged > _LOG_SECONDS:
            self._logged = time.monotonic()
            left = timedelta(seconds=task.time_remaining or 0)
            self.say(f"{task.description} {task.percentage:.0f}%, {left} left  {note}")

    def say(self, line: str) -> None:
        """Print a line above the bar."""
        self._progress.console.print(line, markup=False, highlight=False, soft_wrap=True)


@contextmanager
def progress_bar(name: str, total: int, done: int = 0) -> Iterator[Bar]:
    """Show progress and the time left on standard error."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(
        *Progress.get_default_columns(),
        "{task.fields[note]}",
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
        speed_estimate_period=120,
    ) as progress:
        yield Bar(progress, name, total, done)
