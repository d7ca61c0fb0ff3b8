"""The punctuation, spacing and capitals between two kept words, whatever was cut between them."""

import re
from typing import NamedTuple

from unfalter.model.labels import Label
from unfalter.text import lexicon
from unfalter.text.hesitations import is_tag
from unfalter.text.words import ends_sentence, letter_span, line_breaks, tokenize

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


_ELLIPSIS = re.compile(r"(?:\.\.\.|\u2026)$")
_JOINING_MARK = re.compile(r"(?:\.\.\.|--?|[\u2010-\u2015\u2026])$")
_GREETING_WORDS = 4


class Written(NamedTuple):
    """What keeping a word adds to the text."""

    trail: str = ""
    """The closing punctuation of the word before."""
    space: str = ""
    body: str = ""
    """The word, up to its last letter."""


class Cut(NamedTuple):
    """What the words removed since the last kept one leave behind."""

    space: str
    first: str
    """The first of them, as it was written."""
    paused_before: bool
    """Whether the comma before them may only have marked a hesitation."""
    last: str = ""
    openers: str = ""
    """Their quotes and brackets that are still open."""
    capital: bool = False
    """Whether they opened a sentence with a capital."""
    ending: str = ""
    """Their ellipsis or full stop, which stays only if the sentence does not go on."""
    taken_back: int = 0
    """How many of them are a reparandum."""
    is_bracketed: bool = False
    """Whether a comma opened a correction, so that another may close it."""


class Seam(NamedTuple):
    """All that is still unwritten after the last kept word's letters."""

    trail: str = ""
    """That word's closing punctuation, which a cut may still change."""
    key: str = ""
    stands_alone: bool = False
    """Whether a comma after it is its own: an opening "yes", a greeting, or a list's item."""
    sentence_has_words: bool = False
    any_words: bool = False
    greeting_words: int = 0
    """How many more words may belong to a greeting."""
    repair_words: int = 0
    """How many more words may belong to a repair that a comma opened."""
    cut: Cut | None = None

    def keep(self, space: str, text: str) -> tuple[Written, "Seam"]:
        """The text up to a kept word's last letter, and the seam after it."""
        stop, key = letter_span(text)[1], tokenize(text).key
        written, repair_words = Written(self.trail, space, text[:stop]), self.repair_words
        if self.cut:
            written = self._across(self.cut, space, text)
            repair_words = (self.cut.taken_back + 3) * self.cut.is_bracketed
        elif repair_words and self.trail == ",":
            written = written._replace(trail="" if key in lexicon.CONTINUATIONS else ",")
            repair_words = 0
        if self.sentence_has_words:
            greeting_words = max(0, self.greeting_words - 1) * (not self.trail)
            alone = (
                greeting_words > 0 or written.trail.endswith(",")
            ) and key not in lexicon.LEAD_ON
        else:
            greeting_words = _GREETING_WORDS * (key in lexicon.GREETINGS)
            alone = key in lexicon.INTRODUCTORY or key.endswith("ly")
        goes_on = not ends_sentence(text)
        repair_words = max(0, repair_words - 1) * goes_on
        return written, Seam(text[stop:], key, alone, goes_on, True, greeting_words, repair_words)

    def _across(self, cut: Cut, space: str, text: str) -> Written:
        """Join a kept word to the last one, over the words cut between them."""
        (start, stop), token, trail = letter_span(text), tokenize(text), self.trail
        opens_sentence = token.capital and token.key.partition("'")[0] != "i"
        trails_off = opens_sentence and not cut.taken_back
        if cut.ending and (trails_off or line_breaks(space) > 1):
            trail = trail.rstrip(_PAUSES) + cut.ending
        elif cut.paused_before and not self._owns_comma(cut, token.key, quotes=start > 0):
            trail = trail.removesuffix(",")
        if self.any_words and not cut.space:
            # The cut began inside a joined word, whose dash only marked the hesitation.
            trail = trail if cut.taken_back else _JOINING_MARK.sub("", trail)
            space = space or " " * (not trail)
        else:
            space = _wider(cut.space, space) if self.any_words else cut.space
        letters = text[start:stop]
        if cut.capital and letters.islower():
            letters = letters[0].title() + letters[1:]
        elif self._loses_capital(cut, letters, space):
            letters = letters[:1].lower() + letters[1:]
        return Written(trail, space, cut.openers + text[:start] + letters)

    def _owns_comma(self, cut: Cut, next_key: str, quotes: bool) -> bool:
        """Whether the comma before a hesitation would be there without it."""
        if self.stands_alone or quotes:
            return True
        # Two commas are most often a pair around what was cut.
        is_paired = cut.last.endswith((",", "...", "\u2026"))
        return self.key not in lexicon.LEAD_ON and (
            not is_paired or next_key in lexicon.CLAUSE_OPENERS
        )

    def _loses_capital(self, cut: Cut, letters: str, space: str) -> bool:
        """Whether a repair has its capital only from a break inside the slip.

        A repair is a word of the same kind as the one whose place it takes, and so has its case.
        """
        first, last, key = tokenize(cut.first), tokenize(cut.last), tokenize(letters).key
        is_moved = cut.taken_back and self.sentence_has_words and not line_breaks(space)
        if not is_moved or first.capital or not (last.full_stop or last.question or last.dash):
            return False
        if (
            letters[1:] != letters[1:].lower()
            or key.partition("'")[0] in lexicon.ALWAYS_CAPITALISED
        ):
            return False
        if key == first.key or key in lexicon.ENGLISH or key in lexicon.NUMBERS:
            return True
        # A name often takes the place of "him" or of "the manager".
        may_be_name = first.key in lexicon.ENGLISH or first.key in lexicon.STAND_INS
        return first.key.isalpha() and not may_be_name

    def remove(self, space: str, text: str, label: Label | None) -> "Seam":
        """The seam once this word is cut out as well."""
        if is_tag(text):
            text = "uh" + text[letter_span(text)[1] :].lstrip("]>}")
        text = _APOSTROPHE.sub("", text)
        start, stop = letter_span(text)
        # A repair takes its reparandum's place, so the punctuation before that is meant for it.
        is_aside = label != "reparandum"
        cut = self.cut or Cut(space, text, self.trail.endswith(",") and is_aside and not start)
        taken_back = cut.taken_back + (not is_aside)
        openers = cut.openers + "".join(mark for mark in text[:start] if mark in _PAIRS)
        trail, in_sentence, ending = self.trail, self.sentence_has_words, ""
        closes = ends_sentence(text)
        if closes and in_sentence and not taken_back:
            trail = _TRAILING_OFF.sub("", trail)
        for mark in text[stop:]:
            in_phrase = self.sentence_has_words and not openers and not self.trail.endswith(":")
            if openers and mark == _PAIRS[openers[-1]]:
                openers = openers[:-1]
            elif mark in _CLOSERS and self.any_words:
                trail, ending = trail.rstrip(_PAUSES) + ending + mark, ""
            elif mark in _END_MARKS and closes and in_phrase and taken_back:
                ending += mark
            elif mark in _END_MARKS and closes and in_phrase:
                trail, in_sentence = trail.rstrip(_PAUSES) + mark, False
            elif mark in ";:" and in_phrase and not taken_back:
                trail = trail.rstrip(_PAUSES) + mark
        if (ellipsis := _ELLIPSIS.search(text)) and in_sentence and trail in ("", ","):
            ending = ellipsis[0]
        opened = (
            label == "interregnum"
            and cut.last.endswith(",")
            and tokenize(text).key not in lexicon.HESITATIONS
        )
        cut = cut._replace(
            space=_wider(cut.space, space) if self.any_words else cut.space,
            last=text,
            openers=openers,
            capital=cut.capital or self._passes_capital(space, text),
            ending=ending,
            taken_back=taken_back,
            is_bracketed=cut.is_bracketed or opened,
        )
        return self._replace(trail=trail, sentence_has_words=in_sentence, cut=cut)

    def _passes_capital(self, space: str, text: str) -> bool:
        """Whether a removed word has a capital for its place's sake, and not its own."""
        start, _ = letter_span(text)
        if not text[start : start + 1].isupper() or (self.cut and self.cut.taken_back):
            return False
        if not self.sentence_has_words or start or line_breaks(space) > 1:
            return True
        # After a line break, a bullet, a label or "p.m.", a sentence may begin or may not.
        may_open = line_breaks(space) > 0 or not self.key or self.trail.endswith((":", "."))
        return may_open and not self.cut and tokenize(text).key.partition("'")[0] != "i"

    def skip_copy(self, text: str) -> "Seam":
        """The seam after a word of a loop's surplus copy. The kept copy ends as the last did."""
        if self.cut:
            return self
        trail = text[letter_span(text)[1] :]
        return self._replace(trail=trail, sentence_has_words=not ends_sentence(text))

    def close(self) -> str:
        """What ends the text if no more words are kept."""
        if not self.cut:
            return self.trail
        trail = self.trail if self.cut.space else _JOINING_MARK.sub("", self.trail)
        return trail.removesuffix(",") + self.cut.ending


def _wider(first: str, second: str) -> str:
    """Of the spaces on either side of a cut, the one with more line breaks."""
    return second if line_breaks(second) > line_breaks(first) else first
