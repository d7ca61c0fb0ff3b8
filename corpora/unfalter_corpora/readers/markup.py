"""Switchboard's disfluency markup: `[ reparandum + {F uh } repair ] /`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, MARKER, REPARANDUM
from unfalter.text.words import Token, tokenize
from unfalter_corpora.utterance import Utterance

# In this order: a comment can hold any mark, and a sound's name can hold a slash.
_NOT_SPEECH = re.compile(
    r"\*\s*\[\[.*?(?:\]\]|$)|<<.*?>>|<[^<>]*>|\{(?![ACDEF]\b)[^{}]*\}|[#()]|--", re.DOTALL
)
_MARK_OR_WORD = re.compile(r"\{[ACDEF]\b|[\[\]+}/]|[^\s\[\]+{}/]+")
_TERM_LABELS = {"{F": FILLER, "{E": FILLER, "{D": MARKER, "{C": FLUENT, "{A": FLUENT}

# A repair that is still open this many boundaries on has lost its closing bracket.
_MOST_JOINED_BOUNDARIES = 3


class Unit(NamedTuple):
    """An utterance, which may have no words, and the malformed marks in it."""

    utterance: Utterance
    faults: Counter[str]
    start: int
    """The index of its first item."""


@dataclass
class _Repair:
    start: int
    interruption: int | None = None
    onset: int | None = None
    stop: int | None = None


@dataclass
class _Draft:
    """An utterance that is being read."""

    tokens: list[Token] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)
    open_repairs: list[_Repair] = field(default_factory=list)
    repairs: list[_Repair] = field(default_factory=list)
    terms: list[int] = field(default_factory=list)
    faults: Counter[str] = field(default_factory=Counter)

    def read(self, item: str) -> None:
        innermost = self.open_repairs[-1] if self.open_repairs else None
        if item == "[":
            self.open_repairs.append(_Repair(len(self.tokens)))
        elif item == "+":
            if innermost is None or innermost.interruption is not None:
                self.faults["+ without ["] += 1
            else:
                innermost.interruption = innermost.onset = len(self.tokens)
        elif item == "]":
            if innermost is None:
                self.faults["] without ["] += 1
            else:
                self.close_repair()
        elif item in _TERM_LABELS:
            self.terms.append(_TERM_LABELS[item])
        elif item == "}":
            if self.terms:
                self.terms.pop()
            else:
                self.faults["} without {"] += 1
        else:
            self.add_word(tokenize(item), innermost)

    def add_word(self, token: Token, innermost: _Repair | None) -> None:
        if not token.key:
            # Punctuation that a sound or a bracket parted from its word.
            if self.tokens:
                self.tokens[-1] = self.tokens[-1].followed_by(token)
            return
        label = self.terms[-1] if self.terms else FLUENT
        if label != FLUENT and innermost is not None and innermost.onset == len(self.tokens):
            label = INTERREGNUM
            innermost.onset = len(self.tokens) + 1
        self.tokens.append(token)
        self.labels.append(label)

    def close_repair(self) -> None:
        repair = self.open_repairs.pop()
        repair.stop = len(self.tokens)
        if repair.interruption is None:
            self.faults["[ without +"] += 1
        else:
            self.repairs.append(repair)

    def finish(self, speaker: str) -> Utterance:
        while self.open_repairs:
            self.faults["[ without ]"] += 1
            self.close_repair()
        size = len(self.tokens)
        onsets: list[int | None] = [None] * size
        in_repair = [False] * size
        # Outer repairs close last; reversed, the innermost has the last word on each onset.
        for repair in reversed(self.repairs):
            assert repair.onset is not None and repair.stop is not None
            for index in range(repair.start, repair.onset):
                onsets[index] = repair.onset if repair.onset < size else None
                if self.labels[index] != INTERREGNUM:
                    self.labels[index] = REPARANDUM
            in_repair[repair.onset : repair.stop] = [True] * (repair.stop - repair.onset)
        return Utterance(
            tuple(self.tokens), tuple(self.labels), tuple(onsets), tuple(in_repair), speaker
        )


def parse(lines: Sequence[str], speaker: str, faults: Counter[str]) -> Iterator[Utterance]:
    """One speaker's utterances. Malformed marks are recovered from and counted in `faults`."""
    for unit in units([item for line in lines for item in marks_and_words(line)], speaker):
        faults.update(unit.faults)
        if unit.utterance:
            yield unit.utterance


def marks_and_words(line: str) -> list[str]:
    """A line of Switchboard's, less its comments and sounds."""
    return _MARK_OR_WORD.findall(_NOT_SPEECH.sub(" ", line))


def units(items: Sequence[str], speaker: str) -> Iterator[Unit]:
    """Read marks and words, from one boundary to the next."""
    start = 0
    while start < len(items):
        stop = _utterance_end(items, start)
        draft = _Draft()
        for item in items[start:stop]:
            if item != "/":
                draft.read(item)
        if draft.terms:
            draft.faults["{ without }"] += len(draft.terms)
        yield Unit(draft.finish(speaker), draft.faults, start)
        start = stop + 1


def _utterance_end(items: Sequence[str], start: int) -> int:
    """The first boundary with no repair open, or the very first if the repair never closes."""
    depth = 0
    boundaries: list[int] = []
    for index in range(start, len(items)):
        if items[index] == "[":
            depth += 1
        elif items[index] == "]":
            depth = max(0, depth - 1)
        elif items[index] == "/":
            if depth == 0:
                return index
            boundaries.append(index)
            if len(boundaries) > _MOST_JOINED_BOUNDARIES:
                break
    return boundaries[0] if depth and boundaries else len(items)
