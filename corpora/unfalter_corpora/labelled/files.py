"""Finding a set's files, and giving each to the reader of its format."""

import re
from itertools import zip_longest
from pathlib import Path

from unfalter.errors import UnfalterError
from unfalter.files import read_text
from unfalter_corpora import dictations
from unfalter_corpora.labelled import pairs, records, tables, treebank
from unfalter_corpora.labelled.sheet import Mistake, Sheet

SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")

_JSON = (".jsonl", ".ndjson", ".json")
_SUFFIXES = (".txt", ".tsv", ".csv", ".conll", ".verbatim", *_JSON, *treebank.SUFFIXES)
_NOT_DATA = re.compile(r"[.~]|__MACOSX|readme|licen[cs]e", re.IGNORECASE)
_OPENS_OBJECT = re.compile(r'[\s\[]*\{\s*"')
_VERBATIM = re.compile(r"(?<![a-z])verbatim(?![a-z])", re.IGNORECASE)


def data_files(path: Path) -> list[Path]:
    """A file itself, or those in and below a folder, less the edited halves of pairs."""
    if not path.is_dir():
        return [path]
    found = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file()
        and file.suffix.lower() in _SUFFIXES
        and not any(map(_NOT_DATA.match, file.relative_to(path).parts))
    ]
    halves = {_edited_half(file) for file in found}
    # Treebank-3 has many calls in both forms. The papers score the tagged one.
    is_tagged = any(file.suffix.lower() == ".dps" for file in found)
    return [f for f in found if f not in halves and not (is_tagged and f.suffix.lower() == ".dff")]


def read_file(path: Path) -> Sheet:
    """All that a file holds. Its mistakes are listed, and not raised."""
    suffix = path.suffix.lower()
    if suffix in SPREADSHEETS:
        raise UnfalterError(f"{path} is a spreadsheet; save it as CSV in UTF-8")
    text = _text(path)
    sheet = Sheet(path, lines=text.rstrip().count("\n") + 1)
    if suffix in treebank.SUFFIXES:
        treebank.read(sheet, text)
    elif suffix in _JSON or _OPENS_OBJECT.match(text):
        records.read_json(sheet, text)
    elif dictations.is_dictations(text):
        _read_dictations(sheet, text)
    elif edited := _edited_half(path):
        _read_parallel(sheet, text, edited)
    else:
        tables.read(sheet, text)
    return sheet


def _text(path: Path) -> str:
    return re.sub(r"\r\n?", "\n", read_text(path))


def _read_dictations(sheet: Sheet, text: str) -> None:
    sheet.format = "dictations"
    for number, line in enumerate(text.split("\n"), 1):
        with sheet.at(number):
            try:
                if line.strip():
                    sheet.add(dictations.parse(line).utterance(sheet.side()))
            except ValueError as error:
                raise Mistake(str(error)) from None


def _edited_half(path: Path) -> Path | None:
    """The file that has "edited" where this one's name, or its folder's, has "verbatim"."""

    def swapped(name: str) -> str:
        return _VERBATIM.sub(lambda word: "Edited" if word[0].istitle() else "edited", name)

    folder = path.parent
    others = (folder / swapped(path.name), folder.parent / swapped(folder.name) / path.name)
    return next((other for other in others if other != path and other.is_file()), None)


def _read_parallel(sheet: Sheet, text: str, other: Path) -> None:
    sheet.format = "pairs"
    whole = _text(other)
    verbatim, edited = text.rstrip().split("\n"), whole.removesuffix("\n").split("\n")
    # An edited line is blank where the whole utterance was cut.
    if len(edited) < len(verbatim) or any(line.strip() for line in edited[len(verbatim) :]):
        # The editor broke the lines elsewhere, so only the words can be matched.
        pairs.add(sheet, 1, text, whole, is_file=True)
        return
    for line, (said, written) in enumerate(zip_longest(verbatim, edited, fillvalue=""), 1):
        pairs.add(sheet, line, said, written)
