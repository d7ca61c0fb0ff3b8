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
from unfalter.model.graph_contents import GraphContents
from unfalter.model.licences import is_non_commercial
from unfalter.model.litert import LiteTagger
from unfalter.model.model_file import DEFAULT_MODEL, ModelFile, locate

_COMMERCIAL_USE = {
    True: "yes, on the terms of these licences and with these credits",
    False: "no, it learned from a source that is for non-commercial use",
    None: "unknown, since no licence was stated",
}
# The keys of a model's scores that say what they were measured on.
_SAMPLE = ("data", "utterances", "words")


@click.command()
@click.argument("model", default=DEFAULT_MODEL)
@click.argument("other", required=False)
@options.json_option
def inspect(model: str, other: str | None, as_json: bool) -> None:
    """Show what a model holds: its licences, its scores, its ops and its bytes by part.

    MODEL is a bundled model's name, a .tflite file, a checkpoint or a training run's folder. OTHER
    is a second one to show after it.
    """
    first = _facts(model)
    if other:
        second = _facts(other)
        shown = [_with_caveat(first, second, other), _with_caveat(second, first, model)]
    else:
        shown = [_with_caveat(first, ModelFile.read(locate(DEFAULT_MODEL)).about, DEFAULT_MODEL)]
    write_output("".join(map(json_line, shown)) if as_json else "\n".join(map(_text, shown)))


def _facts(model: str) -> dict[str, Any]:
    path = locate(model)
    is_checkpoint = path.suffix == ".safetensors" or any(path.glob("*.safetensors"))
    return _with_terms(_checkpoint(path) if is_checkpoint else _model_file(path))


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
        **_contents(file, data),
    }


def _contents(file: ModelFile, data: bytes) -> dict[str, Any]:
    try:
        graph = GraphContents(file.graph)
    except ModuleNotFoundError:
        return {"ops_note": "tflite-runtime cannot list a graph's ops; ai-edge-litert can"}
    parts = graph.bytes_by_part() | {"vocabulary": len("\n".join(file.vocabulary.pieces).encode())}
    return {
        "ops": graph.ops(),
        "oldest_runtime": graph.oldest_runtime(),
        "bytes_by_part": parts | {"description": len(data) - sum(parts.values())},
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


def _with_caveat(facts: dict[str, Any], other: dict[str, Any], name: str) -> dict[str, Any]:
    """The facts with a note among the scores, if the other model's are on different data."""
    ours, theirs = facts.get("scores"), other.get("scores")
    if not ours or not theirs or all(ours.get(key) == theirs.get(key) for key in _SAMPLE):
        return facts
    note = (
        f"These scores and those of {name} are on different data, so they cannot be compared. "
        "Run 'unfalter evaluate' on each, with the same --data."
    )
    return facts | {"scores": {"note": note} | ours}


def _text(facts: dict[str, Any]) -> str:
    shown = {key: value for key, value in facts.items() if key != "recipe"}  # Long; --json has it.
    shown["commercial_use"] = _COMMERCIAL_USE[facts["commercial_use"]]
    if "ops" in facts:
        shown["ops"] = {
            name: f"{op['count']}, version {op['version']}" for name, op in facts["ops"].items()
        }
        shown["oldest_runtime"] = f"TensorFlow Lite {facts['oldest_runtime']}, by its ops' versions"
    return "".join(_outline(shown, ""))


def _outline(facts: dict[str, Any], indent: str) -> Iterator[str]:
    for key, value in facts.items():
        if isinstance(value, dict):
            yield f"{indent}{key}:\n"
            yield from _outline(value, indent + "  ")
        elif isinstance(value, list):
            yield f"{indent}{key}:\n" + "".join(f"{indent}  {item}\n" for item in value)
        else:
            yield f"{indent}{key}: {round(value, 4) if isinstance(value, float) else value}\n"
