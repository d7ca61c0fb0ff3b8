"""The labelled corpora, by name."""

from collections.abc import Callable
from pathlib import Path

from unfalter_corpora import ami, disfl_qa, swda
from unfalter_corpora.utterance import Corpus, Split

READERS: dict[str, Callable[[Path, Split], Corpus]] = {
    "swda": swda.read,
    "ami": ami.read,
    "disfl_qa": disfl_qa.read,
}


def find(data: Path, name: str) -> Path:
    """`data/name` or `data/name.zip` if there is one; otherwise `data` may be the corpus itself."""
    return next((path for path in (data / name, data / f"{name}.zip") if path.exists()), data)
