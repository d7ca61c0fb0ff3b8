"""Options that several commands take, and the objects that they make."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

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
    help="fillers: uh, um. repeats: also exact repeats and fragments. repairs: also words taken "
    "back. all: also 'you know', 'like', 'well'.",
)
patience_option = click.option(
    "--patience",
    type=float,
    metavar="WORDS",
    help="How long a word waits on average, from 0 to 2. More flickers less.  [default: the "
    "model's own]",
)
caution_option = click.option(
    "--caution",
    type=float,
    metavar="CHANCE",
    help="How sure the model must be of a slip to cut it, from 0 to 1.  [default: the model's own]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace the output if it exists."
)


_RULE_OPTIONS = (
    caution_option,
    click.option(
        "--keep", multiple=True, metavar="WORDS", help="Never remove these: --keep 'like,you know'."
    ),
    click.option(
        "--keep-file", type=click.Path(path_type=Path), help="The same, from a file: one a line."
    ),
    click.option(
        "--remove",
        multiple=True,
        metavar="WORDS",
        help="Always remove these, unless they are listed to keep: --remove 'basically,sort of'.",
    ),
    click.option(
        "--remove-file", type=click.Path(path_type=Path), help="The same, from a file: one a line."
    ),
    click.option(
        "--loops", is_flag=True, help="Keep one copy of what a recogniser repeats over and over."
    ),
)


class Rules(NamedTuple):
    """What a user says of what is cut, besides the level."""

    caution: float | None = None
    keep: Sequence[str] = ()
    remove: Sequence[str] = ()
    loops: bool = False


def rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that make `Rules`. The command takes them as one argument, `rules`."""

    @wraps(command)
    def with_rules(**given: Any) -> None:
        keep, remove = (_listed(given.pop(k), given.pop(f"{k}_file")) for k in ("keep", "remove"))
        rules = Rules(given.pop("caution"), keep, remove, given.pop("loops"))
        command(rules=rules, **given)

    decorated: Callable[..., None] = with_rules
    for option in reversed(_RULE_OPTIONS):
        decorated = option(decorated)
    return decorated


def _listed(entries: Sequence[str], file: Path | None) -> list[str]:
    lines = read_text(file).splitlines() if file else []
    return [entry for line in (*entries, *lines) for entry in line.split(",")]


def load_cleaner(model: str, level: Level, rules: Rules, patience: float | None = None) -> Cleaner:
    """A `Cleaner`, without the runtime's greeting on standard error."""
    with native_logs_hidden():
        return Cleaner(model, level, patience, **rules._asdict())
