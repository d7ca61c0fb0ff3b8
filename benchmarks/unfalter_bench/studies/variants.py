"""`python -m unfalter_bench.studies.variants PYTHON FILE...`: compare a model's quantizations."""

import json
import subprocess
import sys
from collections.abc import Sequence

import click

from unfalter.model.model_file import ModelFile, locate
from unfalter_bench.runtimes import agreement
from unfalter_corpora import excerpt

_TIME = "import sys, unfalter_bench.speed.latency as l; print(l.medians_in_turns(sys.argv[1:]))"


def _medians_us(python: str, files: Sequence[str]) -> dict[str, str]:
    done = subprocess.run([python, "-c", _TIME, *files], capture_output=True, check=True)
    return {file: f"{us:,.0f}" for file, us in zip(files, json.loads(done.stdout), strict=True)}


@click.command()
@click.argument("python", type=click.Path(exists=True))
@click.argument("files", nargs=-1, required=True)
def main(python: str, files: tuple[str, ...]) -> None:
    """Print a Markdown row for each of FILES, run here and on the older runtime that PYTHON has."""
    same = {}
    for file in files:
        try:
            same[file] = f"{agreement(python, file, excerpt.read().scored()):.2%}"
        except click.ClickException as refusal:
            click.echo(refusal.message, err=True)
    here, older = _medians_us(sys.executable, files), _medians_us(python, list(same))
    for file in files:
        path = locate(file)
        about = ModelFile.read(path).about
        cells = [
            f"`{about['quantization']}`",
            f"{path.stat().st_size / 1e6:.2f}",
            f"{about['scores']['final_f1']:.4f}",
            f"{about['scores']['label_agreement']:.2%}",
            here[file],
            older.get(file, "refused"),
            same.get(file, "-"),
        ]
        click.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
