"""`unfalter tune`."""

import re
from pathlib import Path

import click

from unfalter.cli.extras import require_extra
from unfalter.errors import UnfalterError
from unfalter_train.commands.train import recipe_options


@click.command()
@recipe_options
@click.option(
    "--minutes",
    required=True,
    type=click.FloatRange(min=0, min_open=True),
    help="The time budget for this call.",
)
@click.option("--trials", type=click.IntRange(min=1), help="Stop once this many have ended.")
@click.option(
    "--range",
    "spans",
    multiple=True,
    metavar="KEY=LOW:HIGH",
    help="Search this recipe key between these values, on a log scale. Repeatable.",
)
def tune(
    recipe_name: str,
    data: Path,
    output: Path,
    overrides: tuple[str, ...],
    minutes: float,
    trials: int | None,
    spans: tuple[str, ...],
) -> None:
    """Search the learning rate, epochs, lambda and gamma for the best streaming F1 on dev."""
    require_extra("train")
    from unfalter_train.framework import load_framework
    from unfalter_train.loop.run_folder import RunFolder
    from unfalter_train.recipes import recipe_file
    from unfalter_train.recipes.adaptation import adapted

    recipe = adapted(recipe_file.load(recipe_name, overrides), data)
    if not recipe.loss.prefixes or not recipe.decode.waiting_time:
        raise UnfalterError(
            "trials are compared at one waiting time, or the one that waits longest would win; "
            "set decode.waiting_time and loss.prefixes above 0"
        )
    ranges = dict(map(_parse_range, spans))
    for key, ends in ranges.items():
        for end in ends:
            recipe_file.changed(recipe, [f"{key}={end!r}"])
    folder = RunFolder(output)
    folder.check(recipe, overwrite=False, advice="choose another folder")
    load_framework()
    from unfalter_train.data.inputs import gather
    from unfalter_train.loop.tuning import Search, default_ranges

    inputs = gather(recipe, data)
    folder.open(recipe, overwrite=False)
    search = Search(recipe, default_ranges(recipe) | ranges, inputs, output)
    search.run(minutes * 60, trials, click.echo)
    if best := search.best():
        recipe_file.save(best[0], output / "best.toml")
        click.echo(f"Best streaming F1 {best[1]:.3f} on {inputs.dev_name}: {output / 'best.toml'}")
    else:
        click.echo("No trial has finished yet; run the same command to go on.")


def _parse_range(text: str) -> tuple[str, tuple[float, float]]:
    match = re.fullmatch(r"((?:train|loss)\.\w+)=(.+):(.+)", text)
    try:
        if match and 0 < float(match[2]) <= float(match[3]):
            return match[1], (float(match[2]), float(match[3]))
    except ValueError:
        pass
    raise UnfalterError(
        f"cannot read --range {text}; give a key of [train] or [loss] and two rising numbers "
        "above 0, as in loss.gamma=1:10"
    )
