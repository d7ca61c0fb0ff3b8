"""`python -m unfalter_bench.vectors`: write the vectors, or check this runtime against them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from unfalter.cli.console import native_logs_hidden
from unfalter.files import read_text, write_whole
from unfalter.model.litert import LiteTagger
from unfalter_bench.vectors import playing, rules, scripts

_MODELS_OWN = ("labels", "states", "final", "reopened_from")

_model_option = click.option(
    "--model", default="default", show_default=True, help="A bundled name or a .tflite file."
)


def _load(model: str) -> LiteTagger:
    with native_logs_hidden():
        return LiteTagger.load(model)


def _lines(values: Iterable[object]) -> bytes:
    return "".join(json.dumps(value) + "\n" for value in values).encode()


def _read(path: Path) -> list[Any]:
    return [json.loads(line) for line in read_text(path).splitlines()]


@click.group()
def main() -> None:
    """Test vectors for a model. tests/vectors/README.md has their format."""


@main.command()
@click.argument("cases", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--rules", "rule_count", default=300, help="How many random texts for the rules.")
@_model_option
def write(cases: Path, folder: Path, rule_count: int, model: str) -> None:
    """Write the vectors to FOLDER. They include the inputs in the file CASES."""
    tagger, reported = _load(model), scripts.read_cases(cases)
    folder.mkdir(parents=True, exist_ok=True)
    texts = [case["input"] for case in reported] + scripts.UNICODE
    inputs = ({"words": text, "steps": playing.model_inputs(tagger, text)} for text in texts)
    write_whole(folder / "inputs.jsonl", _lines(inputs))
    results: list[object] = []
    for script in scripts.scripts(reported):
        results += [
            {k: v for k, v in script.items() if k != "calls"},
            *playing.play(tagger, script),
        ]
    write_whole(folder / "results.jsonl", _lines(results))
    write_whole(folder / "rules.jsonl", _lines(rules.rule_vectors(tagger, rule_count)))


@main.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@_model_option
@click.option(
    "--labels-only", is_flag=True, help="Check what the model says and when, but not the cuts."
)
def check(folder: Path, model: str, labels_only: bool) -> None:
    """Run the vectors in FOLDER. A result may differ only in the words listed as on a threshold."""
    tagger, wrong = _load(model), []
    for vector in _read(folder / "inputs.jsonl"):
        if playing.model_inputs(tagger, vector["words"]) != vector["steps"]:
            wrong.append(f"the model's inputs for {vector['words']!r}")
    expected = _read(folder / "rules.jsonl")
    drawn = len(expected) - 4 * len(scripts.UNICODE)
    if not labels_only and expected != list(rules.rule_vectors(tagger, drawn)):
        wrong.append("the guards or the cuts")
    found: list[scripts.Script] = []
    for line in _read(folder / "results.jsonl"):
        if "name" in line:
            found.append(line | {"calls": []})
        else:
            found[-1]["calls"].append(line)
    same = total = 0
    for script in found:
        pairs = zip(script["calls"], playing.play(tagger, script), strict=True)
        for number, (call, played) in enumerate(pairs, 1):
            result = played.get("result", {})
            result = {k: v for k, v in result.items() if not labels_only or k in _MODELS_OWN}
            words = playing.differences(call, result) if result else []
            same, total = same + (words == []), total + 1
            if words is None:
                wrong.append(f"{script['name']}, call {number}")
            elif words:
                click.echo(f"on a threshold: {script['name']}, call {number}, words {words}")
    click.echo(f"{same} of {total} results are the same on {tagger.runtime}")
    if wrong:
        raise click.ClickException("these differ: " + "; ".join(wrong))


if __name__ == "__main__":
    main()
