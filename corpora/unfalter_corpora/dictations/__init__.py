"""The project's own dictations, which are model-written and model-labelled.

A line is `kind | text`. README.md beside this file has the markup.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from unfalter.errors import UnfalterError
from unfalter.files import read_text
from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, MARKER, REPARANDUM
from unfalter.text.lexicon import HESITATIONS
from unfalter.text.words import tokenize
from unfalter_corpora.utterance import Corpus, Split, Utterance, from_words

LICENCE = "Apache-2.0"
CREDIT = "Dictations: the unfalter project, model-written and model-labelled"
FOLDER = Path(__file__).parent

_LINE = re.compile(r"\s*([^\W\d_][\w -]*?)\s*\|(.*)")
_PART = re.compile(r"\[([^\[\]{}]*)\]|\{([^\[\]{}]*)\}|([^\[\]{}]+)|(.)")
_EDITING_PHRASE = re.compile(r"(?<!\S)\+(?!\S)")


@dataclass(frozen=True)
class Dictation:
    """One line, with an entry in each tuple for each word as it is written."""

    kind: str
    words: tuple[str, ...]
    labels: tuple[int, ...]
    slips: tuple[range, ...]
    """The words of each `[...]`, which are to be deleted whole."""

    def utterance(self, speaker: str = "") -> Utterance:
        """The line as the model reads it."""
        return from_words(self.words, self.labels, speaker)


def parse(line: str) -> Dictation:
    """Read one line. A `ValueError` says what is wrong with it."""
    match = _LINE.fullmatch(line)
    if not match or not match[2].strip():
        raise ValueError("not a dictation; write it as: kind | text")
    words: list[str] = []
    labels: list[int] = []
    slips = []
    for slip, marker, plain, stray in _PART.findall(match[2]):
        if stray:
            raise ValueError(f"unbalanced brackets at {stray!r}; close each one, and nest none")
        if slip.strip():
            said, said_labels = _slip(slip)
            slips.append(range(len(words), len(words) + len(said)))
        else:
            said = (marker or plain).split()
            if words and plain[:1].strip() and not tokenize(said[0]).key:
                words[-1] += said.pop(0)  # Punctuation that a bracket parted from its word.
            said_labels = [MARKER if marker else FLUENT] * len(said)
        words += said
        labels += said_labels
    return Dictation(match[1].lower(), tuple(words), tuple(labels), tuple(slips))


def _slip(text: str) -> tuple[list[str], list[int]]:
    """With no `+`, only the hesitations at the slip's end are taken for its interregnum."""
    taken_back, *phrases = (part.split() for part in _EDITING_PHRASE.split(text))
    phrase = [word for words in phrases for word in words]
    while taken_back and tokenize(taken_back[-1]).key in HESITATIONS:
        phrase.insert(0, taken_back.pop())
    if not any(tokenize(word).key not in ("", *HESITATIONS) for word in taken_back):
        return taken_back + phrase, [FILLER] * len(taken_back + phrase)
    return taken_back + phrase, [REPARANDUM] * len(taken_back) + [INTERREGNUM] * len(phrase)


def is_dictations(text: str) -> bool:
    """Whether most of a text's lines open with a one-word kind and a bar, and some mark a slip.

    Pairs that a bar parts have more than one word before it, and no brackets.
    """
    lines = [line for line in text.splitlines() if line.strip()]
    found = [match for line in lines if (match := _LINE.fullmatch(line)) and " " not in match[1]]
    is_marked = any("[" in match[2] or match[1].lower() == "lookalike" for match in found)
    return is_marked and 2 * len(found) > len(lines)


def are_in(path: Path) -> bool:
    """Whether a path is a text file of dictations, or a folder whose `dev.txt` is one."""
    file = path / "dev.txt" if path.is_dir() else path
    return file.suffix.lower() == ".txt" and file.is_file() and is_dictations(read_text(file))


def read_file(path: Path) -> list[Dictation]:
    """Every line of a file that is not blank."""
    found = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        try:
            found += [parse(line)] if line.strip() else []
        except ValueError as error:
            raise UnfalterError(f"{path}, line {number}: {error}") from None
    if not found:
        raise UnfalterError(f"{path} has no dictations; write one a line, as: kind | text")
    return found


def read_split(folder: Path, split: Split) -> list[Dictation]:
    """`dev.txt` and `test.txt` are those splits, and a folder's other text files are train."""
    files = [
        file
        for file in sorted(folder.glob("*.txt"))
        if (file.stem if file.stem in ("dev", "test") else "train") == split
    ]
    if not files:
        raise UnfalterError(f"{folder} has no {split}.txt; give a folder of dictations that has")
    return [dictation for file in files for dictation in read_file(file)]


def bundled(split: Split, name: str = "") -> Corpus:
    """One split of the dictations that ship with the package, or one file of it."""
    found = read_file(FOLDER / name) if name else read_split(FOLDER, split)
    return Corpus("dictations", split, LICENCE, CREDIT, [each.utterance() for each in found])
