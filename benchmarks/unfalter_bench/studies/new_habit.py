"""`python -m unfalter_bench.studies.new_habit`: whether fine-tuning teaches a speaker's habit."""

from pathlib import Path

import click

from unfalter.files import write_whole
from unfalter.model.litert import LiteTagger
from unfalter_bench.accuracy.baselines import BASELINES
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_bench.dictation.scores import STYLES, clean_lines, summary
from unfalter_bench.studies import habits
from unfalter_corpora import dictations
from unfalter_corpora.dictations import Dictation


@click.group()
def main() -> None:
    """The habits are written into the bundled dictations, so no corpus is needed."""


@main.command()
@click.argument("habit", type=click.Choice(list(habits.HABITS)))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path))
@click.option("--count", default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
def pairs(habit: str, output: Path, count: int, seed: int) -> None:
    """Write pairs as a TSV file. Half of them have HABIT."""
    rows = [("verbatim", "edited"), *habits.pairs(habits.HABITS[habit], count, seed)]
    write_whole(output, "".join(f"{said}\t{meant}\n" for said, meant in rows).encode())


@main.command()
@click.argument("habit", type=click.Choice(list(habits.HABITS)))
@click.argument("tuned")
def table(habit: str, tuned: str) -> None:
    """Print the guide's rows for the rules, the bundled model and the TUNED file.

    Each cell counts lines, punctuated and then bare.
    """
    new = habits.new_lines(habits.HABITS[habit])
    dev = dictations.read_split(dictations.FOLDER, "dev")
    models = {
        f"**{habit.replace('-', ' ')}**, {len(new)} lines: rules": Cleaning(
            BASELINES["repeats"], by_labels=True
        ),
        "bundled": Cleaning(LiteTagger.load("default")),
        "fine-tuned": Cleaning(LiteTagger.load(tuned)),
    }
    for name, model in models.items():
        click.echo(f"| {' | '.join([name, *_cells(model, new), *_cells(model, dev)])} |")


def _cells(model: Cleaning, lines: list[Dictation]) -> list[str]:
    """How many lines are not right, and how many of those are harmed."""
    scores = summary(clean_lines(model, lines))
    wrong = [1 - scores[style]["right"] for style in STYLES]
    harmed = [scores[style]["harmed"] for style in STYLES]
    return [", ".join(f"{share * len(lines):.0f}" for share in each) for each in (wrong, harmed)]


if __name__ == "__main__":
    main()
