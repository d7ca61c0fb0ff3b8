"""`python -m unfalter_bench.variants PYTHON FILE...`: one checkpoint's quantizations, compared."""

import json
import subprocess
import sys

import click

from unfalter.model_file import ModelFile, locate
from unfalter_bench.runtimes import agreement
from unfalter_corpora import excerpt

_WORDS = 300


def _median_us(python: str, file: str) -> str:
    command = [python, "-m", "unfalter", "bench", "--json", "--words", str(_WORDS), "--model", file]
    return f"{json.loads(subprocess.check_output(command))['latency_us']['median']:,.0f}"


@click.command()
@click.argument("python", type=click.Path(exists=True))
@click.argument("files", nargs=-1, required=True)
def main(python: str, files: tuple[str, ...]) -> None:
    """Print a Markdown row for each of FILES, run here and on the older runtime that PYTHON has."""
    for file in files:
        path = locate(file)
        about = ModelFile.read(path).about
        try:
            same = agreement(python, file, excerpt.read().scored())
            older = [_median_us(python, file), f"{same:.2%}"]
        except click.ClickException as refusal:
            click.echo(refusal.message, err=True)
            older = ["refused", "-"]
        cells = [
            f"`{about['quantization']}`",
            f"{path.stat().st_size / 1e6:.2f}",
            f"{about['scores']['final_f1']:.3f}",
            f"{about['scores']['label_agreement']:.2%}",
            _median_us(sys.executable, file),
            *older,
        ]
        click.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
