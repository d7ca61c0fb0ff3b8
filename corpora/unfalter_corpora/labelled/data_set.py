"""A user's files as one set, checked and split."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from unfalter.errors import UnfalterError
from unfalter_corpora.labelled import treebank
from unfalter_corpora.labelled.files import data_files, read_file
from unfalter_corpora.labelled.held_out import hold_out, is_disfluent, without_copies
from unfalter_corpora.labelled.sheet import DataError, Sheet
from unfalter_corpora.readers import swda
from unfalter_corpora.utterance import SPLITS, Corpus, Split, Utterance

HEADINGS = {
    "unaligned": "Sentences that did not align, and are left out",
    "recovered": "Malformed marks, read as well as they can be",
}

_SPLIT_NAMES: dict[str, Split] = {
    **{split: split for split in SPLITS},
    "training": "train",
    "val": "dev",
    "valid": "dev",
    "validation": "dev",
}
_CALL = re.compile(r"sw(\d{4})")
_SHOWN_NOTES = 3


@dataclass(frozen=True)
class DataSet:
    """Its train split shares no sentence with the others, unless it is Treebank-3's own."""

    path: Path
    sheets: list[Sheet]
    splits: dict[Split, list[Utterance]]
    has_own_dev: bool
    """Whether files were named as dev. If not, part of train is held out."""
    copies: int
    """How many utterances were kept out of train for matching a held-out one."""

    @classmethod
    def load(cls, path: Path) -> "DataSet":
        """Read a file or a folder, and refuse one that is malformed or has nothing to learn."""
        if not path.exists():
            raise UnfalterError(f"no corpus at {path}; give the file or folder that holds it")
        named = {file: split for file in data_files(path) if (split := _split_of(file, path))}
        if not named:
            raise UnfalterError(f"{path} has no .txt, .tsv, .csv, .jsonl, .dps or .dff file")
        sheets = [read_file(file) for file in named]
        groups = {split: [s for s in sheets if named[s.path] == split] for split in SPLITS}
        mistakes = [mistake for sheet in sheets for mistake in sheet.mistakes] or [
            lack for group in groups.values() if group and (lack := _lack(group))
        ]
        if mistakes:
            raise DataError(mistakes)
        splits = {split: _utterances(group) for split, group in groups.items()}
        if not groups["dev"]:
            splits["train"], splits["dev"] = hold_out(splits["train"])
        size = len(splits["train"])
        if not (groups["dev"] and all(sheet.licence == treebank.LICENCE for sheet in sheets)):
            splits["train"] = without_copies(splits["train"], splits["dev"] + splits["test"])
        return cls(path, sheets, splits, bool(groups["dev"]), size - len(splits["train"]))

    @property
    def utterances(self) -> list[Utterance]:
        """All of them, in the files' order."""
        return _utterances(self.sheets)

    @property
    def unaligned(self) -> list[str]:
        """Where each pair, or part of one, was left out, and why."""
        return [note for sheet in self.sheets for note in sheet.unaligned]

    @property
    def recovered(self) -> list[str]:
        """Where each malformed mark of Treebank-3's is."""
        return [note for sheet in self.sheets for note in sheet.recovered]

    def warnings(self) -> list[str]:
        """What a command that uses the set should say of it, in brief."""
        lines = []
        for notes, heading in zip((self.unaligned, self.recovered), HEADINGS.values(), strict=True):
            if notes:
                more = ["  'unfalter check' lists the rest."] * (len(notes) > _SHOWN_NOTES)
                shown = [f"  {note}" for note in notes[:_SHOWN_NOTES]]
                lines += [f"{heading}: {len(notes):,}", *shown, *more]
        return lines

    def corpus(self, split: Split) -> Corpus:
        """One split, which must have some disfluency in it."""
        if not any(map(is_disfluent, self.splits[split])):
            if split == "test":
                raise UnfalterError(
                    f"{self.path} has no test split; put a test.* file in its folder"
                )
            raise UnfalterError(
                f"{_extent(self.sheets)}: too few different disfluent sentences to have some in "
                f"both train and dev ({split} has none); add more"
            )
        licensed = next((sheet for sheet in self.sheets if sheet.licence), self.sheets[0])
        name = self.path.resolve().name
        return Corpus(name, split, licensed.licence, licensed.credit, self.splits[split])


def _split_of(file: Path, root: Path) -> Split | None:
    """By its name, or its folder's. The standard splits leave some Switchboard calls out."""
    if file == root:
        return "train"
    if file.suffix.lower() in treebank.SUFFIXES and (call := _CALL.fullmatch(file.stem.lower())):
        return next((split for split, calls in swda.CALLS.items() if int(call[1]) in calls), None)
    words = re.findall("[a-z]+", str(file.relative_to(root)).lower())
    return next((_SPLIT_NAMES[word] for word in words if word in _SPLIT_NAMES), "train")


def _utterances(sheets: Sequence[Sheet]) -> list[Utterance]:
    return [utterance for sheet in sheets for utterance in sheet.utterances]


def _lack(sheets: Sequence[Sheet]) -> str:
    """Why these files, which make one split, are of no use; empty if they are of some."""
    utterances = _utterances(sheets)
    if any(map(is_disfluent, utterances)):
        return ""
    if unaligned := [note for sheet in sheets for note in sheet.unaligned]:
        return (
            f"{unaligned[0]}, and no pair that aligns has a disfluency; give the verbatim text "
            "first, and an edited text that only deletes from it"
        )
    if not utterances:
        return f"{_extent(sheets)}: the set is empty; give some labelled speech"
    return (
        f"{_extent(sheets)}: no disfluency in {len(utterances):,} utterances, read as "
        f"{sheets[0].format}; mark some, or give verbatim text beside edited text"
    )


def _extent(sheets: Sequence[Sheet]) -> str:
    first = sheets[0]
    lines = f"line 1 to {first.lines:,}" if first.lines > 1 else "line 1"
    return f"{first.path}, {lines}" + f", and {len(sheets) - 1:,} more files" * (len(sheets) > 1)
