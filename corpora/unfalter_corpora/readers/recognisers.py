"""Logs of real recognisers' partial results, as the calls that they would make on a stream."""

import re
from collections.abc import Iterator
from pathlib import Path

from unfalter.errors import UnfalterError
from unfalter.files import read_bytes, read_text
from unfalter.formats.messages import Message, read_messages

_SUFFIXES = (".json", ".jsonl", ".txt")
_TIMED_LINE = re.compile(r"\s*(?:File:|Time:|\S+[ \t]+[\d.]+[ \t]+[\d.]+\s*\n)")
_RESULT = re.compile(r'"(?:text|alternatives)"\s*:')
_LABELLING = re.compile(
    r'"(?:labels?|tags|markup|verbatim|edited|clean(?:ed)?|(?:dis)?fluent)"\s*:'
    r'|\[[^"\]]*\+|\{[DEF] '
)


def is_log(path: Path) -> bool:
    """Whether a file is a log. Labelled speech comes under the same suffixes."""
    suffix = path.suffix.lower()
    if suffix not in (".jsonl", ".txt"):
        return False
    text = read_text(path)
    if suffix == ".txt":
        return _TIMED_LINE.match(text) is not None
    return '"partial"' in text or bool(_RESULT.search(text) and not _LABELLING.search(text))


def find_logs(path: Path) -> list[Path]:
    """A log, or the logs in a folder."""
    logs = (
        sorted(p for p in path.iterdir() if p.suffix.lower() in _SUFFIXES)
        if path.is_dir()
        else [path]
    )
    if not logs:
        raise UnfalterError(f"no recogniser's log in {path}; give a .jsonl file or its folder")
    return logs


def read(path: Path) -> list[Message]:
    """Vosk's JSON or, from a .txt file, Hough and Schlangen's timed blocks. All are whole."""
    if path.suffix.lower() == ".txt":
        messages = list(_timed_blocks(path))
    else:
        messages = list(read_messages(read_bytes(path).splitlines(True), "vosk", str(path)))
    if not any(message.text.strip() for message in messages):
        raise UnfalterError(f"{path} has no words; give a log that has some")
    return messages + [messages[-1]._replace(final=True)] * (not messages[-1].final)


def _timed_blocks(path: Path) -> Iterator[Message]:
    """A `Time:` block replaces the words from its first word's start on. A `File:` is a segment."""
    words: list[tuple[str, float]] = []
    in_block = False
    for number, line in enumerate([*read_text(path).splitlines(), "File:"], 1):
        if line.lstrip().startswith(("Time:", "File:")):
            final = line.lstrip().startswith("File:")
            if in_block:
                yield Message(" ".join(word for word, _ in words), final)
            words, in_block = [] if final else words, False
        elif line.strip():
            try:
                word, start, end = line.split()
                start_seconds, middle = float(start), (float(start) + float(end)) / 2
            except ValueError:
                raise UnfalterError(
                    f"{path}, line {number}: expected a word, its start and its end"
                ) from None
            while not in_block and words and words[-1][1] >= start_seconds:
                words.pop()
            words.append((word, middle))
            in_block = True
