"""`unfalter train`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from unfalter.cli.console import json_line, progress_bar, write_output
from unfalter.cli.extras import require_extra
from unfalter.errors import UnfalterError
from unfalter_bench.accuracy.before_after import print_comparison
from unfalter_bench.dictation.changes import harm_warnings

if TYPE_CHECKING:
    from unfalter_train.loop.trainer import Trainer

_SHOWN = (
    ("final_f1", "final F1"),
    ("final_precision", "P"),
    ("final_recall", "R"),
    ("streaming_f1", "streaming F1"),
    ("edit_overhead", "edit overhead"),
    ("waiting_time", "waiting time"),
)

output_option = click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    help="The run's folder. An unfinished run in it is resumed.",
)
set_option = click.option(
    "--set",
    "overrides",
    multiple=True,
    metavar="KEY=VALUE",
    help="Override a recipe key, as in train.epochs=2. Repeatable.",
)
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Start again, replacing the run in the folder."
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
        help="Your own labelled file or folder, a corpus, or the folder that holds the recipe's "
        "corpora.",
    ),
    output_option,
    set_option,
)


def recipe_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that say what to train, on what, and where."""
    for option in reversed(_RECIPE_OPTIONS):
        command = option(command)
    return command


@click.command()
@recipe_options
@overwrite_option
def train(
    recipe_name: str, data: Path, output: Path, overrides: tuple[str, ...], overwrite: bool
) -> None:
    """Train a model from a recipe."""
    run_recipe(recipe_name, overrides, data, output, overwrite)


def run_recipe(
    name: str,
    overrides: Sequence[str],
    data: Path,
    output: Path,
    overwrite: bool,
    as_json: bool = False,
) -> None:
    """Check all that can be checked, and only then load the framework and train."""
    require_extra("train")
    from unfalter_train.data.own_sets import is_pairs, load_own_sets, warnings_about
    from unfalter_train.framework import load_framework
    from unfalter_train.loop.run_folder import RunFolder
    from unfalter_train.recipes import recipe_file
    from unfalter_train.recipes.adaptation import adapted, is_fine_tuning

    recipe = adapted(recipe_file.load(name, overrides), data)
    folder = RunFolder(output)
    start = recipe.start.checkpoint
    is_inside = Path(start).resolve() in (output.resolve(), folder.best.resolve())
    if is_fine_tuning(recipe) and is_inside and folder.best.exists():
        raise UnfalterError(f"{output} holds the model to start from; choose another folder")
    folder.check(recipe, overwrite)
    own = load_own_sets(recipe, data)
    for warning in warnings_about(own, recipe):
        click.echo(warning, err=True)
    load_framework()
    from unfalter_train.data.inputs import gather
    from unfalter_train.loop.finetuning import FineTuning
    from unfalter_train.loop.trainer import Trainer

    inputs = gather(recipe, data, own)
    for source, deck in inputs.decks.items():
        click.echo(f"{source}: {deck.words:,} words", err=True)
    tuning = None
    if inputs.parent and is_fine_tuning(recipe):
        first = next(iter(own))
        tuning = FineTuning(inputs.parent, own[first].corpus("dev").utterances)
        tuning.keep_markers(inputs.decks[first])
        for source, data_set in own.items():
            if recipe.data[source].split_cuts and is_pairs(data_set):
                tuning.split_cuts(inputs.decks[source])
    folder.open(recipe, overwrite)
    trainer = Trainer(recipe, inputs, folder)
    click.echo(f"Dev scores are on {inputs.dev_name}.", err=True)
    _follow(trainer)
    if tuning:
        report = tuning.finish(folder.best)
        folder.write_comparison(report)
        if as_json:
            write_output(json_line({"checkpoint": str(folder.best), **report}))
        else:
            print_comparison(report)
            click.echo(f"The scores and every line that changed are in {folder.comparison}")
        for warning in harm_warnings(report):
            click.echo(warning, err=True)
    if not (tuning and as_json):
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
