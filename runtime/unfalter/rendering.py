"""Joining the kept words, so that the text reads as if it had been written that way."""

import re
from typing import NamedTuple

from unfalter.words import ends_sentence, letter_span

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
        start, stop = letter_span(text)
        body, trail = text[:stop], self.trail
        if self.cut:
            if self.paused_before and self.paused_after:
                # The two commas were a pair around what was cut.
                trail = trail.removesuffix(",")
            if self.capital and text[start:stop].islower():
                body = body[:start] + body[start].title() + body[start + 1 :]
            space = _wider(self.space, space) if self.any_words else self.space
            body = self.openers + body
        return Written(trail, space, body), Joint(text[stop:], not ends_sentence(text), True)

    def remove(self, space: str, text: str) -> "Joint":
        """The joint once this word is cut out as well."""
        text = _APOSTROPHE.sub("", text)
        start, stop = letter_span(text)
        joint = self
        if not self.cut:
            joint = self._replace(cut=True, space=space, paused_before=self.trail.endswith(","))
        elif self.any_words:
            joint = self._replace(space=_wider(self.space, space))
        # A new line in the middle of a cut is the middle of a sentence too.
        opens_line = space.count("\n") > self.cut or (self.trail.endswith(":") and not self.cut)
        opens_sentence = not self.sentence_has_words or opens_line or start > 0
        trail, in_sentence = joint.trail, joint.sentence_has_words
        openers = joint.openers + "".join(mark for mark in text[:start] if mark in _PAIRS)
        closes = ends_sentence(text)
        for mark in text[stop:]:
            if openers and mark == _PAIRS[openers[-1]]:
                openers = openers[:-1]
            elif mark in _CLOSERS and self.any_words:
                trail = trail.rstrip(_PAUSES) + mark
            elif mark in _END_MARKS and closes and self.sentence_has_words and not openers:
                trail, in_sentence = trail.rstrip(_PAUSES) + mark, False
        return joint._replace(
            trail=trail,
            sentence_has_words=in_sentence,
            openers=openers,
            capital=joint.capital or (opens_sentence and text[start : start + 1].isupper()),
            paused_after=text.endswith(","),
        )

    def close(self) -> str:
        """What ends the text if no more words are kept."""
        return self.trail.removesuffix(",") if self.cut else self.trail


def _wider(first: str, second: str) -> str:
    """Of the spaces on either side of a cut, the one with more line breaks."""
    return second if second.count("\n") > first.count("\n") else first
