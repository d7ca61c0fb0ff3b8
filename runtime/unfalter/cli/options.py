"""Options that several commands take, and the objects that they make."""

import click

from unfalter.cleaner import Cleaner
from unfalter.cli.console import native_logs_hidden
from unfalter.labels import LEVELS, Level
from unfalter.model_file import DEFAULT_MODEL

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


def load_cleaner(model: str, level: Level, patience: float | None = None) -> Cleaner:
    """A `Cleaner`, without the runtime's greeting on standard error."""
    with native_logs_hidden():
        return Cleaner(model, level, patience)
