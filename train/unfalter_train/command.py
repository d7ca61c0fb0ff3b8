"""`unfalter train`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from unfalter.cli.console import progress_bar
from unfalter.cli.extras import require_extra

if TYPE_CHECKING:
    from unfalter_train.trainer import Trainer

_SHOWN = (
    ("final_f1", "final F1"),
    ("final_precision", "P"),
    ("final_recall", "R"),
    ("streaming_f1", "streaming F1"),
    ("edit_overhead", "edit overhead"),
    ("waiting_time", "waiting time"),
)


_RECIPE_OPTIONS = (
    click.option(
        "--recipe",
        "recipe_name",
        default="streaming",
        show_default=True,
        help="A bundled recipe's name, or a TOML file.",
    ),
    click.option(
        "--data",
        required=True,
        type=click.Path(path_type=Path),
        help="The corpus (a folder or a zip), or the folder that holds the recipe's corpora.",
    ),
    click.option(
        "-o",
        "--output",
        required=True,
        type=click.Path(path_type=Path),
        help="The run's folder. An unfinished run in it is resumed.",
    ),
    click.option(
        "--set",
        "overrides",
        multiple=True,
        metavar="KEY=VALUE",
        help="Override a recipe key, as in train.epochs=2. Repeatable.",
    ),
)


def recipe_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that say what to train, on what, and where."""
    for option in reversed(_RECIPE_OPTIONS):
        command = option(command)
    return command


@click.command()
@recipe_options
@click.option("--overwrite", is_flag=True, help="Start again, replacing the run in the folder.")
def train(
    recipe_name: str, data: Path, output: Path, overrides: tuple[str, ...], overwrite: bool
) -> None:
    """Train a model from a recipe."""
    require_extra("train")
    from unfalter_train import recipe_file
    from unfalter_train.framework import load_framework
    from unfalter_train.run_folder import RunFolder

    recipe = recipe_file.load(recipe_name, overrides)
    folder = RunFolder(output)
    folder.check(recipe, overwrite)
    load_framework()
    from unfalter_train.materials import gather
    from unfalter_train.trainer import Trainer

    materials = gather(recipe, data)
    for name, deck in materials.decks.items():
        click.echo(f"{name}: {deck.words:,} words", err=True)
    folder.open(recipe, overwrite)
    trainer = Trainer(recipe, materials, folder)
    click.echo(f"Dev scores are on {materials.dev_name}.", err=True)
    _follow(trainer)
    click.echo(f"The best checkpoint is {folder.best}")


def _follow(trainer: "Trainer") -> None:
    if trainer.step:
        click.echo(f"Resuming after step {trainer.step}.", err=True)
    with progress_bar("training", trainer.steps, trainer.step) as bar:
        for progress in trainer.run():
            bar.advance(f"loss {progress.loss:.3f}")
            if dev := progress.dev:
                scores = ", ".join(f"{name} {dev[key]:.3f}" for key, name in _SHOWN if key in dev)
                best = " (best so far)" if progress.best else ""
                bar.say(f"step {progress.step}/{trainer.steps}: {scores}{best}")
