"""Joining the kept words, so that the text reads as if it had been written that way."""

import re
from typing import NamedTuple

from unfalter.results import Word
from unfalter.text.lexicon import CLAUSE_OPENERS, INTRODUCTORY, LEAD_ON
from unfalter.text.words import ends_sentence, letter_span, tokenize

_PAIRS = {
    "(": ")",
    "[": "]",
    "{": "}",
    '"': '"',
    "'": "'",
    "\u201c": "\u201d",
    "\u2018": "\u2019",
    "\u00ab": "\u00bb",
    "*": "*",
    "_": "_",
}
_CLOSERS = "".join(_PAIRS.values())
_PAUSES = ",;:"
_END_MARKS = ".?!"
_TRAILING_OFF = re.compile(r"(?:\.\.\.|--|[\u2013\u2014\u2026])$")
# These belong to their word ('cause, goin', the dogs'), and go when it does.
_APOSTROPHE = re.compile(
    r"(?<!\w)['\u2018](?=(?:cause|em|till?|bout|kay)\b|\d)|(?<=in|\ws)['\u2019](?!\w)",
    re.IGNORECASE,
)


class Written(NamedTuple):
    """What keeping a word adds to the text."""

    trail: str
    """The closing punctuation of the word before."""
    space: str
    body: str
    """The word, up to its last letter."""


class Joint(NamedTuple):
    """All that is unwritten after the last kept word's letters."""

    trail: str = ""
    """That word's closing punctuation, which a cut may still change."""
    key: str = ""
    stands_alone: bool = False
    """Whether that word can be a phrase in itself: an opening "yes", or a list's item."""
    sentence_has_words: bool = False
    any_words: bool = False
    cut: bool = False
    """Whether words have been removed since. The other fields describe that cut."""
    space: str = ""
    openers: str = ""
    capital: bool = False
    paused_before: bool = False
    paused_after: bool = False

    def keep(self, space: str, text: str) -> tuple[Written, "Joint"]:
        """The text up to a kept word's last letter, and the joint after it."""
        (start, stop), key = letter_span(text), tokenize(text).key
        body, trail = text[:stop], self.trail
        if self.cut:
            space = _wider(self.space, space) if self.any_words else self.space
            if self.paused_before and not self._owns_comma(key, quotes=start > 0):
                trail = trail.removesuffix(",")
            if self.capital and text[start:stop].islower():
                body = body[:start] + body[start].title() + body[start + 1 :]
            body = self.openers + body
        if self.sentence_has_words:
            alone = trail.endswith(",") and key not in LEAD_ON
        else:
            alone = key in INTRODUCTORY or key.endswith("ly")
        after = Joint(text[stop:], key, alone, not ends_sentence(text), any_words=True)
        return Written(trail, space, body), after

    def _owns_comma(self, next_key: str, quotes: bool) -> bool:
        """Whether the comma before a hesitation would be there without it."""
        if self.stands_alone or quotes:
            return True
        # Two commas are most often a pair around what was cut.
        return self.key not in LEAD_ON and (not self.paused_after or next_key in CLAUSE_OPENERS)

    def remove(self, space: str, word: Word) -> "Joint":
        """The joint once this word is cut out as well."""
        text = _APOSTROPHE.sub("", word.text)
        start, stop = letter_span(text)
        # A repair takes its reparandum's place, so the punctuation before that is meant for it.
        is_aside = word.label != "reparandum"
        joint = self
        if not self.cut:
            paused = self.trail.endswith(",") and is_aside and not start
            joint = self._replace(cut=True, space=space, paused_before=paused)
        elif self.any_words:
            joint = self._replace(space=_wider(self.space, space))
        trail, in_sentence = joint.trail, joint.sentence_has_words
        openers = joint.openers + "".join(mark for mark in text[:start] if mark in _PAIRS)
        closes = ends_sentence(text)
        if closes and self.sentence_has_words:
            trail = _TRAILING_OFF.sub("", trail)
        for mark in text[stop:]:
            in_phrase = self.sentence_has_words and not openers
            if openers and mark == _PAIRS[openers[-1]]:
                openers = openers[:-1]
            elif mark in _CLOSERS and self.any_words:
                trail = trail.rstrip(_PAUSES) + mark
            elif mark in _END_MARKS and closes and in_phrase:
                trail, in_sentence = trail.rstrip(_PAUSES) + mark, False
            elif mark in ";:" and in_phrase and is_aside:
                trail = trail.rstrip(_PAUSES) + mark
        return joint._replace(
            trail=trail,
            sentence_has_words=in_sentence,
            openers=openers,
            capital=joint.capital or self._passes_capital(space, text),
            paused_after=text.endswith(","),
        )

    def _passes_capital(self, space: str, text: str) -> bool:
        """Whether a removed word has a capital for its place's sake, and not its own."""
        start, _ = letter_span(text)
        if not text[start : start + 1].isupper():
            return False
        if not self.sentence_has_words or start or space.count("\n") > 1:
            return True
        # After a line break, a bullet, a label or "p.m.", a sentence may begin or may not.
        may_open = "\n" in space or not self.key or self.trail.endswith((":", "."))
        return may_open and not self.cut and tokenize(text).key.partition("'")[0] != "i"

    def close(self) -> str:
        """What ends the text if no more words are kept."""
        return self.trail.removesuffix(",") if self.cut else self.trail


def _wider(first: str, second: str) -> str:
    """Of the spaces on either side of a cut, the one with more line breaks."""
    return second if second.count("\n") > first.count("\n") else first
