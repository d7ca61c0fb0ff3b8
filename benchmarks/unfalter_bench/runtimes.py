"""`python -m unfalter_bench.runtimes PYTHON`: does another runtime give the same labels?

An old runtime can load a file and compute wrong values without a word, so outputs are compared.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from unfalter.cli import options
from unfalter_corpora import excerpt
from unfalter_corpora.readers import swda
from unfalter_corpora.readers.by_name import find
from unfalter_corpora.utterance import Utterance

LEAST_AGREEMENT = 0.999


def agreement(other_python: str, model: str, utterances: Sequence[Utterance]) -> float:
    """The share of words that get the same label here and in the other environment."""
    text = "\n\n".join(" ".join(token.key for token in each.tokens) for each in utterances)
    ours, theirs = (_labels(python, model, text) for python in (sys.executable, other_python))
    return sum(a == b for a, b in zip(ours, theirs, strict=True)) / len(ours)


def _labels(python: str, model: str, text: str) -> list[str]:
    command = [python, "-m", "unfalter", "clean", "--json", "--model", model]
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    if done.returncode:
        raise click.ClickException(
            f"{python} could not run the model: {done.stderr.decode().strip()}"
        )
    return [word["label"] for word in json.loads(done.stdout)["words"]]


@click.command()
@click.argument("python", type=click.Path(exists=True))
@options.model_option
@click.option("--data", type=click.Path(exists=True, path_type=Path), help="Compare on SwDA dev.")
def main(python: str, model: str, data: Path | None) -> None:
    """Compare this environment's runtime with the one that PYTHON has."""
    corpus = swda.read(find(data, "swda"), "dev") if data else excerpt.read()
    share = agreement(python, model, corpus.scored())
    click.echo(f"{share:.3%} of the labels agree on {corpus.name} {corpus.split}")
    if share < LEAST_AGREEMENT:
        raise click.ClickException(f"that is under {LEAST_AGREEMENT:.1%}")


if __name__ == "__main__":
    main()
