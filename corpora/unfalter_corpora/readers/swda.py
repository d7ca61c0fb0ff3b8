"""The Switchboard Dialog Act corpus, as Christopher Potts distributes it."""

import csv
import io
import re
from collections import Counter, defaultdict
from pathlib import Path

from unfalter.errors import UnfalterError
from unfalter.files import decode
from unfalter_corpora.readers import markup
from unfalter_corpora.readers.archive import members
from unfalter_corpora.utterance import Corpus, Split, Utterance

LICENCE = "CC-BY-NC-SA-3.0"
CREDIT = "Switchboard Dialog Act corpus: Jurafsky, Shriberg and Biasca 1997; Stolcke et al. 2000"

CALLS: dict[Split, range] = {
    "train": range(2000, 4000),
    "dev": range(4500, 5000),
    "test": range(4000, 4200),
}
_FILE_NAME = re.compile(r"sw_\d+_(\d+)\.utt\.csv")


def read(path: Path, split: Split) -> Corpus:
    """One of the standard splits, from a folder or from `swda.zip`."""

    def wanted(name: str) -> bool:
        match = _FILE_NAME.fullmatch(name)
        return match is not None and int(match[1]) in CALLS[split]

    utterances: list[Utterance] = []
    faults: Counter[str] = Counter()
    for name, data in members(path, wanted):
        for caller, lines in _sides(decode(data, name), name).items():
            utterances += markup.parse(lines, f"{Path(name).name}:{caller}", faults)
    if not utterances:
        calls = CALLS[split]
        raise UnfalterError(
            f"{path} holds no SwDA {split} calls (sw_*_{calls[0]}.utt.csv to "
            f"sw_*_{calls[-1]}.utt.csv); give swda.zip or the folder it unpacks to"
        )
    return Corpus("swda", split, LICENCE, CREDIT, utterances, faults)


def _sides(text: str, name: str) -> dict[str, list[str]]:
    """Each caller's lines, apart, since a repair can run on past the other's turn."""
    advice = "use the file as it is in swda.zip"
    rows = csv.reader(io.StringIO(text, newline=""), strict=True)
    sides: dict[str, list[str]] = defaultdict(list)
    try:
        filled = (row for row in rows if any(cell.strip() for cell in row))
        header = [cell.strip().lower() for cell in next(filled, [])]
        if not {"caller", "text"} <= set(header):
            raise UnfalterError(
                f"{name}: the first row does not name comma-separated 'caller' and 'text' "
                f"columns; {advice}"
            )
        caller, words = header.index("caller"), header.index("text")
        for row in filled:
            if len(row) <= max(caller, words) or any(row[len(header) :]):
                raise csv.Error(f"{len(row)} columns where the header has {len(header)}")
            sides[row[caller].strip()].append(row[words])
    except csv.Error as error:
        raise UnfalterError(f"{name}, line {rows.line_num}: {error}; {advice}") from None
    return sides
