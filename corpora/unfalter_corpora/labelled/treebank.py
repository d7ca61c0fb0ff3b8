"""Treebank-3's Switchboard files: `.dff`, and `.dps`, which adds parts of speech."""

import re
from collections import defaultdict
from collections.abc import Iterator

from unfalter_corpora.labelled.sheet import Sheet
from unfalter_corpora.labelled.word_labels import is_clitic
from unfalter_corpora.readers import markup

SUFFIXES = (".dps", ".dff")
LICENCE = "LDC user agreement for Treebank-3"
CREDIT = "Treebank-3 (LDC99T42): Marcus, Santorini, Marcinkiewicz and Taylor 1999"

_RULE = re.compile(r"\s*={5,}\s*")
_TURN = re.compile(r"\s*(?:@*([AB])\.\d+:|Speaker([AB])\d*/SYM(?:\s+\./\.)?)")
_TAG = re.compile(r"(?<=.)/[^/\[\]{}+]+(?=[\]}]*$)")
_BOUNDARIES = ("E_S", "N_S")
_UNINTELLIGIBLE = "MUMBLEx"


def read(sheet: Sheet, text: str) -> None:
    """Read a call. The release has malformed marks, so they are recovered from, as SwDA's are."""
    sheet.format, sheet.licence, sheet.credit = "Treebank-3", LICENCE, CREDIT
    is_tagged = sheet.path.suffix.lower() == ".dps"
    # Each caller's items are kept apart, since a repair can run on past the other's turn.
    sides: dict[str, list[tuple[int, str]]] = defaultdict(list)
    caller = ""
    for line, written in enumerate(text.split("\n"), 1):
        if turn := _TURN.match(written):
            caller, written = turn[1] or turn[2], written[turn.end() :]
        if caller and not _RULE.fullmatch(written):
            items = _untagged(written) if is_tagged else markup.marks_and_words(written)
            for item in items:
                _append(sides[caller], line, item, is_tagged)
    if text.strip() and not caller:
        example = "SpeakerA1/SYM ./." if is_tagged else "A.1:"
        sheet.mistakes.append(
            sheet.place(1, f"no line opens a turn, as '{example}' does; give Treebank-3's own file")
        )
    for caller, side in sides.items():
        for unit in markup.units([item for _, item in side], sheet.side(caller)):
            sheet.recovered += [sheet.place(side[unit.start][0], fault) for fault in unit.faults]
            sheet.add(unit.utterance)


def _untagged(written: str) -> Iterator[str]:
    for item in written.split():
        word = "/" if item in _BOUNDARIES else _TAG.sub("", item)
        if word != _UNINTELLIGIBLE:
            yield from markup.marks_and_words(word)


def _append(side: list[tuple[int, str]], line: int, item: str, is_tagged: bool) -> None:
    """Contractions are put together again, as the runtime meets them."""
    if is_tagged and is_clitic(item) and side and side[-1][1][-1].isalnum():
        side[-1] = (side[-1][0], side[-1][1] + item)
    else:
        side.append((line, item))
