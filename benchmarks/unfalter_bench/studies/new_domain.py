"""`python -m unfalter_bench.studies.new_domain`: the gain and the cost of fine-tuning."""

import json
from pathlib import Path
from random import Random

import click

from unfalter.files import read_text, write_whole
from unfalter_bench.accuracy.cleaning import cleaned
from unfalter_corpora.readers import swda
from unfalter_corpora.readers.by_name import find
from unfalter_corpora.utterance import Utterance

# Nobody would spend an editor's time on "uh-huh".
_SHORTEST_WORDS = 10
_ROWS = (
    ("removed_f1", "**SwDA dev**, the new domain: F1", ".3f"),
    ("removed_precision", "SwDA dev: precision", ".3f"),
    ("ami_f1", "AMI dev: F1", ".3f"),
    ("disfl_qa_exact", "Disfl-QA dev: exactly right", ".3f"),
    ("earnings_precision", "Earnings calls: precision", ".3f"),
    ("earnings_recall", "Earnings calls: recall", ".3f"),
    ("prose_per_1000", "Edited prose: words removed per 1,000", ".2f"),
)


def as_pair(utterance: Utterance) -> str:
    """A row of a TSV file: the words, and then those that the default level should keep."""
    kept = cleaned(utterance)
    return "\t".join(" ".join(token.key for token in each.tokens) for each in (utterance, kept))


@click.group()
def main() -> None:
    """The new domain is Switchboard, which the open model has never seen."""


@main.command()
@click.option("--data", required=True, type=click.Path(path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path))
@click.option("--count", default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
def pairs(data: Path, output: Path, count: int, seed: int) -> None:
    """Write pairs made from random utterances of SwDA train."""
    utterances = swda.read(find(data, "swda"), "train").scored()
    drawn = Random(seed).sample([u for u in utterances if len(u) >= _SHORTEST_WORDS], count)
    write_whole(output, "\n".join(["verbatim\tedited", *map(as_pair, drawn), ""]).encode())


@main.command()
@click.argument("before", type=click.Path(path_type=Path))
@click.argument("after", type=click.Path(path_type=Path))
def table(before: Path, after: Path) -> None:
    """Print a table, from two studies that have the guards part."""
    studies = [json.loads(read_text(path))["guarded"] for path in (before, after)]
    click.echo("| Words removed at the default level | Before | After |\n|---|---|---|")
    for key, name, form in _ROWS:
        cells = (format((study | study["domains"])[key], form) for study in studies)
        click.echo(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
