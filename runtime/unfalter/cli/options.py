"""Options that several commands take, and the objects that they make."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from unfalter.cleaner import Cleaner
from unfalter.cli.console import native_logs_hidden
from unfalter.files import read_text
from unfalter.model.labels import LEVELS, Level
from unfalter.model.model_file import DEFAULT_MODEL

model_option = click.option(
    "--model",
    default=DEFAULT_MODEL,
    show_default=True,
    help="A bundled model's name, or the path of a model file.",
)
level_option = click.option(
    "--level",
    type=click.Choice(LEVELS),
    default="repairs",
    show_default=True,
    help="fillers: uh, um. repairs: also words taken back. all: also 'you know', 'like', 'well'.",
)
patience_option = click.option(
    "--patience",
    type=float,
    metavar="WORDS",
    help="How long a word waits on average, from 0 to 2. More flickers less.  [default: the "
    "model's own]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace the output if it exists."
)


def keep_options(command: Callable[..., None]) -> Callable[..., None]:
    """`--keep` and `--keep-file`."""
    keep = click.option(
        "--keep", multiple=True, metavar="WORDS", help="Never remove these: --keep 'like,you know'."
    )
    keep_file = click.option(
        "--keep-file", type=click.Path(path_type=Path), help="The same, from a file: one a line."
    )
    return keep(keep_file(command))


def words_to_keep(keep: Sequence[str], keep_file: Path | None) -> list[str]:
    """The words and phrases that those two options list."""
    lines = read_text(keep_file).splitlines() if keep_file else []
    return [entry for line in (*keep, *lines) for entry in line.split(",")]


def load_cleaner(
    model: str, level: Level, patience: float | None = None, keep: Sequence[str] = ()
) -> Cleaner:
    """A `Cleaner`, without the runtime's greeting on standard error."""
    with native_logs_hidden():
        return Cleaner(model, level, patience, keep)
