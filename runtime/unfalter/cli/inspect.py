"""`unfalter inspect`."""

import hashlib
from collections.abc import Iterator
from dataclasses import asdict
from importlib.metadata import entry_points
from itertools import takewhile
from pathlib import Path
from typing import Any

import click

from unfalter.cli import options
from unfalter.cli.console import json_line, native_logs_hidden, write_output
from unfalter.cli.extras import require_extra
from unfalter.files import read_bytes
from unfalter.model.licences import is_non_commercial
from unfalter.model.litert import LiteTagger
from unfalter.model.model_file import DEFAULT_MODEL, ModelFile, locate

_COMMERCIAL_USE = {
    True: "yes, on the terms of these licences and with these credits",
    False: "no, it learned from a source that is for non-commercial use",
    None: "unknown, since no licence was stated",
}


@click.command()
@click.argument("model", default=DEFAULT_MODEL)
@options.json_option
def inspect(model: str, as_json: bool) -> None:
    """Show what a model holds, and its licences.

    MODEL is a bundled model's name, a .tflite file, a checkpoint or a training run's folder.
    """
    path = locate(model)
    is_checkpoint = path.suffix == ".safetensors" or any(path.glob("*.safetensors"))
    facts = _with_terms(_checkpoint(path) if is_checkpoint else _model_file(path))
    if as_json:
        write_output(json_line(facts))
    else:
        facts.pop("recipe", None)  # Long; --json has it.
        facts["commercial_use"] = _COMMERCIAL_USE[facts["commercial_use"]]
        write_output("".join(_outline(facts, "")))


def _model_file(path: Path) -> dict[str, Any]:
    data = read_bytes(path)
    file = ModelFile.from_bytes(data, str(path))
    with native_logs_hidden():
        signature = LiteTagger(file).signature
    return {
        "path": str(path),
        "file_bytes": len(data),
        "sha256": hashlib.sha256(data).hexdigest(),
        "format_version": file.format_version,
        "vocabulary_size": len(file.vocabulary),
        **file.about,
        "geometry": asdict(file.geometry),
        "policy": asdict(file.policy),
        "signature": signature,
    }


def _checkpoint(path: Path) -> dict[str, Any]:
    require_extra("train")
    # Through an entry point, since the runtime must import without the trainer.
    (describe,) = entry_points(group="unfalter.descriptions", name="checkpoint")
    facts: dict[str, Any] = describe.load()(path)
    return facts


def _with_terms(facts: dict[str, Any]) -> dict[str, Any]:
    """The facts with `commercial_use` before the licences that decide it."""
    licences = facts.get("licences", [])
    allowed = not any(map(is_non_commercial, licences)) if licences else None
    before = dict(takewhile(lambda fact: fact[0] != "licences", facts.items()))
    return before | {"commercial_use": allowed} | facts


def _outline(facts: dict[str, Any], indent: str) -> Iterator[str]:
    for key, value in facts.items():
        if isinstance(value, dict):
            yield f"{indent}{key}:\n"
            yield from _outline(value, indent + "  ")
        elif isinstance(value, list):
            yield f"{indent}{key}:\n" + "".join(f"{indent}  {item}\n" for item in value)
        else:
            yield f"{indent}{key}: {round(value, 4) if isinstance(value, float) else value}\n"
