"""Bracket markup as people type it: `[ the real + {F uh } the principal ]`."""

import re
from collections.abc import Iterator

from unfalter.text.lexicon import HESITATIONS
from unfalter.text.words import tokenize
from unfalter_corpora.labelled.sheet import Mistake, Sheet, quoted
from unfalter_corpora.readers import markup

MARKED = re.compile(r"\[[^\]\n]*\+|\{[ACDEF]\s")

_NOT_SPEECH = re.compile(r"\*\s*\[\[.*?\]\]|<+[^<>]*>+")
# Unlike Switchboard, people write "and/or" and "C++", so those marks stay in their words.
_ITEM = re.compile(r"[\[\]{}]|[^\s\[\]{}]+")
_GLUED_PLUS = re.compile(r"(?<!\+)(\+)(?!\+)")
_TERMS = ("F", "E", "D", "C", "A")
_ADVICE = {
    "[ without +": "write a repair as [ taken back + said instead ], and a sound as <laughter>",
    "+ without [": "give each repair its own [ and ], or write 'plus'",
}


def add(sheet: Sheet, text: str, speaker: str = "") -> None:
    """Read one line, which must close all that it opens."""
    items = list(_typed_terms(list(_items(text))))
    units = list(markup.units(items, sheet.side(speaker)))
    if fault := next((fault for unit in units for fault in unit.faults), None):
        advice = _ADVICE.get(fault, "open and close each bracket on the same line")
        raise Mistake(f"unbalanced brackets, {fault}; {advice}")
    for unit in units:
        sheet.add(unit.utterance)


def _items(text: str) -> Iterator[str]:
    items = _ITEM.findall(_NOT_SPEECH.sub(" ", text))
    lacks_plus = items.count("+") < items.count("[")
    depth = 0
    for item in items:
        depth += (item == "[") - (item == "]")
        if item == "-/":
            yield "/"
        elif depth > 0 and lacks_plus:
            yield from filter(None, _GLUED_PLUS.split(item))
        else:
            yield item


def _typed_terms(items: list[str]) -> Iterator[str]:
    """Join each `{` to its letter. Papers leave that out of `+ {I mean}` and `{uh}`."""
    at = 0
    while at < len(items):
        item, at = items[at], at + 1
        if item != "{":
            yield item
            continue
        inside = items[at : items.index("}", at)] if "}" in items[at:] else items[at:]
        first = inside[0] if inside else ""
        is_interregnum = items[max(0, at - 2)] == "+"
        is_letter = len(first) == 1 and first.upper() != "I"
        if is_letter and first.upper() in _TERMS:
            yield "{" + first.upper()
            at += 1
        elif not is_letter and (
            is_interregnum or all(tokenize(word).key in HESITATIONS for word in inside)
        ):
            yield "{F"
        else:
            raise Mistake(
                f"unknown label {quoted('{' + first)}; use {{F for a filler, {{E for an editing "
                "term, {D for a marker, or <laughter> for a sound"
            )
