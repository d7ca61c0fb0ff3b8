"""Rev's earnings calls, each verbatim and professionally edited. For evaluation only."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

from unfalter.errors import UnfalterError
from unfalter.files import decode
from unfalter_corpora.readers.archive import members

_VERSIONS = ("verbatim_transcripts", "nonverbatim_transcripts")


class Call(NamedTuple):
    """One call's two texts, with a line for each speaker's turn."""

    name: str
    verbatim: str
    edited: str


def read(path: Path) -> list[Call]:
    """Every call that has both versions."""
    verbatim: dict[str, str] = {}
    edited: dict[str, str] = {}
    for name, data in members(path, lambda name: name.endswith(".nlp")):
        for version, texts in zip(_VERSIONS, (verbatim, edited), strict=True):
            if version in Path(name).parts:
                texts[Path(name).stem] = _text(decode(data, name), name)
    calls = [Call(name, verbatim[name], edited[name]) for name in verbatim if name in edited]
    if not calls:
        raise UnfalterError(
            f"{path} has no call in both {' and '.join(_VERSIONS)}; give the folder that holds them"
        )
    return calls


def _text(table: str, name: str) -> str:
    rows = csv.DictReader(io.StringIO(table, newline=""), delimiter="|", quoting=csv.QUOTE_NONE)
    parts, speaker = [], None
    for row in rows:
        if any(row.get(column) is None for column in ("token", "speaker", "punctuation")):
            raise UnfalterError(
                f"{name}, line {rows.line_num}: no token|speaker|punctuation columns; use the "
                "file as it is published"
            )
        parts.append(" " if row["speaker"] == speaker else "\n")
        parts.append((row.get("prepunctuation") or "") + row["token"] + row["punctuation"])
        speaker = row["speaker"]
    return "".join(parts).strip()
