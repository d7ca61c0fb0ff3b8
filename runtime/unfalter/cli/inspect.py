"""`unfalter inspect`."""

import hashlib
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import click

from unfalter.cli import options
from unfalter.cli.console import json_line, native_logs_hidden, write_output
from unfalter.files import read_bytes
from unfalter.litert import LiteTagger
from unfalter.model_file import DEFAULT_MODEL, FORMAT_VERSION, ModelFile, locate


@click.command()
@click.argument("model", default=DEFAULT_MODEL)
@options.json_option
def inspect(model: str, as_json: bool) -> None:
    """Show what a model file holds. MODEL is a bundled model's name or a path."""
    path = locate(model)
    data = read_bytes(path)
    file = ModelFile.from_bytes(data, str(path))
    with native_logs_hidden():
        signature = LiteTagger(file).signature
    facts = {
        "path": str(path),
        "file_bytes": len(data),
        "sha256": hashlib.sha256(data).hexdigest(),
        "format_version": FORMAT_VERSION,
        "vocabulary_size": len(file.vocabulary),
        **file.about,
        "geometry": asdict(file.geometry),
        "policy": asdict(file.policy),
        "signature": signature,
    }
    if as_json:
        write_output(json_line(facts))
    else:
        facts.pop("recipe", None)  # Long; --json has it.
        write_output("".join(_outline(facts, "")))


def _outline(facts: dict[str, Any], indent: str) -> Iterator[str]:
    for key, value in facts.items():
        if isinstance(value, dict):
            yield f"{indent}{key}:\n"
            yield from _outline(value, indent + "  ")
        elif isinstance(value, list):
            yield f"{indent}{key}:\n" + "".join(f"{indent}  {item}\n" for item in value)
        else:
            yield f"{indent}{key}: {round(value, 4) if isinstance(value, float) else value}\n"
