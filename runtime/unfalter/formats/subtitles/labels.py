"""The speaker's label at the start of a line."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

_LONGEST = 120
_DASH = r"(?P<dash>>>+\s*|[-\u2010-\u2015](?!\d)\s*)?"
_NUMBERED = r"(?i:speaker|spk)[ _]?(?:\d+|\w|\?)"
_CAPITALISED = r"[^\W_a-z][\w.'\u2019#-]*"
# One word that no sentence would have: guest3, ann_lee, iPhone, ann@example.org.
_USER_NAME = r"[a-z][a-z.-]*[\dA-Z_@][\w.@-]*"
_NAME = rf"(?:{_CAPITALISED}(?: {_CAPITALISED}){{0,3}}|{_USER_NAME})(?: ?\([^()]+\))?"
_ANY_NAME = r"[^\s:?!][^:?!]{0,59}"
_IN_BRACKETS = r"\[[A-Z][^\]]*\]"


def _label(name: str, unsure: str) -> re.Pattern[str]:
    certain = rf"\[[^\]]+\]:|\([^)]+\):|[\[(]{_NUMBERED}[\])]|(?i:speaker)\s?\w+:|{name}:"
    return re.compile(rf"{_DASH}(?:(?P<name>{certain})(?:\s+|$)|(?P<unsure>{unsure})\s+(?=\S))?")


# Where a line is says how likely it is to open with a name.
Place = Literal["later line", "first line", "first line in a meeting"]
_LABELS: dict[Place, re.Pattern[str]] = {
    "later line": _label(_NAME, _IN_BRACKETS),
    "first line": _label(_NAME, rf"{_IN_BRACKETS}|[^\W\d][\w.-]*:"),
    "first line in a meeting": _label(_ANY_NAME, _IN_BRACKETS),
}


class Label(NamedTuple):
    """A dash, a name, or both."""

    length: int = 0
    speaker: str = ""
    changes_speaker: bool = False
    """Whether it says that someone else speaks, and not who."""
    is_unsure: bool = False
    """Whether it may be no name, as "[Music]" and "reasons:" are not. If so, it stays put."""


def read_label(line: str, place: Place) -> Label:
    """The label that opens a line's visible text."""
    label = _LABELS[place].match(line[:_LONGEST])
    assert label
    name = (label["name"] or label["unsure"] or "").removesuffix(":")
    name = name[1:-1] if name.startswith(("[", "(")) else name
    return Label(label.end(), name, bool(label["dash"]) and not name, bool(label["unsure"]))


def are_all_named(lines: Iterable[str]) -> bool:
    """Whether these opening lines are a meeting's, where people type any name for themselves."""
    labels = [read_label(line, "first line in a meeting") for line in set(lines)]
    named = sum(bool(label.speaker) and not label.is_unsure for label in labels)
    return named > 1 and named > 0.75 * len(labels)
