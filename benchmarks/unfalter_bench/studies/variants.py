"""`python -m unfalter_bench.studies.variants PYTHON FILE...`: compare models and quantizations."""

import subprocess
from pathlib import Path

import click

from unfalter.model.litert import LiteTagger
from unfalter_bench.accuracy.baselines import BASELINES
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_bench.core import CoreCleaner
from unfalter_bench.dictation.scores import STYLES, clean_lines, summary
from unfalter_bench.runtimes import agreement
from unfalter_bench.speed.latency import medians_in_turns, on_litert
from unfalter_corpora import dictations, excerpt

_TIME = """
import sys, unfalter_bench.speed.latency as timing
print(*timing.medians_in_turns([timing.on_litert(timing.LiteTagger.load(sys.argv[1]))]))
"""


def _right_and_harmed(cleaning: Cleaning) -> list[str]:
    scores = summary(clean_lines(cleaning, dictations.read_split(dictations.FOLDER, "dev")))
    return [" / ".join(f"{scores[s][key]:.3f}" for s in STYLES) for key in ("right", "harmed")]


def _on_older(python: str, file: Path) -> str:
    """Its microseconds a word there, and the share of labels that are as they are here."""
    try:
        same = agreement(python, str(file), excerpt.read().scored())
    except click.ClickException as refusal:
        click.echo(refusal.message, err=True)
        return "refused"
    done = subprocess.run([python, "-c", _TIME, file], capture_output=True, check=True)
    return f"{float(done.stdout):,.0f}; {same:.2%}"


@click.command()
@click.argument("python", type=click.Path(exists=True))
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(python: str, files: tuple[Path, ...]) -> None:
    """Print a Markdown row for each of FILES, whose folder has its model's name.

    Each runs on LiteRT, on the core, and on the older runtime that PYTHON has.
    """
    taggers = [LiteTagger.load(file) for file in files]
    native = [CoreCleaner(file).stream().text_after for file in files]
    times = medians_in_turns([*map(on_litert, taggers), *native])
    for at, (file, tagger) in enumerate(zip(files, taggers, strict=True)):
        cells = [
            f"`{file.parent.name}`",
            f"`{tagger.model.about['quantization']}`",
            f"{file.stat().st_size / 1e6:.2f}",
            *_right_and_harmed(Cleaning(tagger)),
            *(f"{each:,.0f}" for each in times[at :: len(files)]),
            _on_older(python, file),
        ]
        click.echo(f"| {' | '.join(cells)} |")
    rules = _right_and_harmed(Cleaning(BASELINES["repeats"], by_labels=True))
    click.echo(f"| Rule baseline | | | {' | '.join(rules)} | | | |")


if __name__ == "__main__":
    main()
