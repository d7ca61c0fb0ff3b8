"""The command group. It loads a command only when that command is called."""

import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from unfalter.errors import UnfalterError
from unfalter.reports.terminal import harmless

_OWN_COMMANDS = ("clean", "stream", "inspect")
_ENTRY_POINTS = "unfalter.commands"

# What a shell reports for a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from importlib.metadata import entry_points

        return [*_OWN_COMMANDS, *sorted(entry_points(group=_ENTRY_POINTS).names)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        if cmd_name in _OWN_COMMANDS:
            # These commands do no linear algebra, for which numpy would start a thread a core.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            # What is imported stays until the end, so searching it for cycles, now and as Python
            # exits, only wastes a fifth of a short job.
            gc.disable()
            try:
                command = getattr(import_module(f"unfalter.cli.{cmd_name}"), cmd_name)
            finally:
                gc.freeze()
                gc.enable()
        else:
            from importlib.metadata import entry_points

            for entry in entry_points(group=_ENTRY_POINTS, name=cmd_name):
                command = entry.load()
        return command

    def invoke(self, ctx: click.Context) -> Any:
        if sys.stderr is None:
            # Messages then go nowhere, and no file that is opened later can take their place.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            sys.stderr = os.fdopen(2, "w")
        try:
            return super().invoke(ctx)
        except UnfalterError as error:
            raise click.ClickException(harmless(str(error))) from None
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        except OSError as error:
            # Python flushes standard output once more as it exits, which would fail again.
            if sys.stdout is not None:
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                ctx.exit(_PIPE_CLOSED)
            raise click.ClickException(harmless(str(error))) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="unfalter")
def main() -> None:
    """Remove disfluencies from speech transcripts as the words arrive."""
