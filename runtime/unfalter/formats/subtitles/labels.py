"""The speaker's label at the start of a line."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_LONGEST = 120
_DASH = r"(?P<dash>>>+\s*|[-\u2010-\u2015](?!\d)\s*)?"
_NUMBERED = r"(?i:speaker|spk)[ _]?(?:\d+|\w|\?)"
_CAPITALISED = r"[^\W_a-z][\w.'\u2019#-]*"
# One word that no sentence would have: guest3, ann_lee, iPhone, ann@example.org.
_USER_NAME = r"[a-z][a-z.-]*[\dA-Z_@][\w.@-]*"
_NAME = rf"(?:{_CAPITALISED}(?: {_CAPITALISED}){{0,3}}|{_USER_NAME})(?: ?\([^()]+\))?"
_ANY_NAME = r"[^\s:?!][^:?!]{0,59}"


def _label(name: str) -> re.Pattern[str]:
    certain = rf"\[[^\]]+\]:|\([^)]+\):|[\[(]{_NUMBERED}[\])]|(?i:speaker)\s?\w+:|{name}:"
    return re.compile(
        rf"{_DASH}(?:(?P<name>{certain})(?:\s+|$)|(?P<unsure>\[[A-Z][^\]]*\])\s+(?=\S))?"
    )


_LABEL, _ANY_LABEL = _label(_NAME), _label(_ANY_NAME)


class Label(NamedTuple):
    """A dash, a name, or both."""

    length: int = 0
    speaker: str = ""
    changes_speaker: bool = False
    """Whether it says that someone else speaks, and not who."""
    may_be_sound: bool = False
    """Nothing tells "[Ann]" from "[Music]", so such a label is never moved or dropped."""


def read_label(line: str, any_name: bool) -> Label:
    """The label that opens a line's visible text. With `any_name`, all before a colon is one."""
    label = (_ANY_LABEL if any_name else _LABEL).match(line[:_LONGEST])
    assert label
    name = (label["name"] or label["unsure"] or "").removesuffix(":")
    name = name[1:-1] if name.startswith(("[", "(")) else name
    return Label(label.end(), name, bool(label["dash"]) and not name, bool(label["unsure"]))


def are_all_named(lines: Iterable[str]) -> bool:
    """Whether these opening lines are a meeting's, where people type any name for themselves."""
    labels = [read_label(line, any_name=True) for line in set(lines)]
    named = sum(bool(label.speaker) and not label.may_be_sound for label in labels)
    return named > 1 and named > 0.75 * len(labels)
