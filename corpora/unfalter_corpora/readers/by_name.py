"""The labelled corpora, by name."""

import zipfile
from collections.abc import Callable
from pathlib import Path

from unfalter_corpora import labelled
from unfalter_corpora.labelled.files import SPREADSHEETS, data_files
from unfalter_corpora.readers import ami, disfl_qa, swda
from unfalter_corpora.utterance import Corpus, Split

READERS: dict[str, Callable[[Path, Split], Corpus]] = {
    "swda": swda.read,
    "ami": ami.read,
    "disfl_qa": disfl_qa.read,
    "labelled": labelled.read,
}


def find(data: Path, name: str) -> Path:
    """`data/name` or `data/name.zip` if there is one; otherwise `data` may be the corpus itself."""
    return next((path for path in (data / name, data / f"{name}.zip") if path.exists()), data)


def is_own(data: Path) -> bool:
    """Whether `data`, with no corpus named, is a user's own files and not SwDA or its folder."""
    if not data.is_dir():
        return data.is_file() and data.suffix.lower() != ".zip" and not _is_archive(data)
    if any(find(data, name) != data for name in READERS if name != "labelled"):
        return False
    return not any(data.rglob("sw_*.utt.csv")) and bool(data_files(data))


def _is_archive(file: Path) -> bool:
    """A spreadsheet is a zip too, and gets advice of its own."""
    return file.suffix.lower() not in SPREADSHEETS and zipfile.is_zipfile(file)
