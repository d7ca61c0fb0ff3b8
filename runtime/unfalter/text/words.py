"""What the model is told about a written word, and where sentences end."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc`", "''''")
_HYPHENS = "-\u2010\u2011"
_CLOSERS = "\"')]}\u2019\u201d\u00bb"
_ABBREVIATIONS = frozenset(
    {"mr", "mrs", "ms", "dr", "prof", "st", "mt", "sr", "jr", "vs", "gen", "sen", "rev", "gov"}
)
_INITIALS = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]")
_PAUSE = re.compile(r"[,\u2010-\u2015\u2026-]+|\.{2,}")
_DASH = re.compile(r"[\u2012-\u2015]|--|\.\.")
_FULL_STOP = re.compile(r"[!:;]|(?<!\.)\.(?!\.)")


# How many of a token's flags a model of each format reads.
FLAGS = {1: 2, 2: 7}


class Token(NamedTuple):
    """A word as the model sees it."""

    key: str
    """The spelling without case or edge punctuation; empty for a word of symbols alone."""
    cut_off: bool = False
    comma: bool = False
    full_stop: bool = False
    """Also an exclamation mark, a colon or a semicolon. Model format 1 reads none from here on."""
    question: bool = False
    dash: bool = False
    """Also an ellipsis."""
    capital: bool = False
    capitals: bool = False
    """Whether it has two letters or more, and all are capitals."""

    def followed_by(self, marks: "Token") -> "Token":
        """This word with the marks of some punctuation that stood apart from it."""
        return self._replace(
            comma=self.comma or marks.comma,
            full_stop=self.full_stop or marks.full_stop,
            question=self.question or marks.question,
            dash=self.dash or marks.dash,
        )

    def written(self) -> str:
        """A word that gives this token."""
        letters = self.key.upper() if self.capitals else self.key
        letters = letters[:1].upper() + letters[1:] if self.capital else letters
        marks = "-" * self.cut_off + "\u2014" * self.dash + "," * self.comma
        return letters + marks + "." * self.full_stop + "?" * self.question or "*"


def letter_span(text: str) -> tuple[int, int]:
    """Where a word starts and stops once the punctuation at its edges is left out."""
    start, stop = 0, len(text)
    while start < stop and not text[start].isalnum():
        start += 1
    # A combining mark belongs to the letter before it.
    while stop > start and unicodedata.category(text[stop - 1])[0] not in "LNM":
        stop -= 1
    return start, stop


# Text reuses few spellings, so a corpus loads in a fraction of the time and the memory.
@lru_cache(maxsize=8192)
def tokenize(text: str) -> Token:
    """Normalise one whitespace-separated word."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    text = text.translate(_APOSTROPHES)
    start, stop = letter_span(text)
    tail = text[stop:]
    # Two hyphens are a dash between whole words.
    cut_off = tail != "" and tail[0] in _HYPHENS and not tail.startswith("--")
    letters = text[start:stop]
    marks = tail if letters else text
    dash = _DASH.search(marks) is not None or (not letters and marks[:1] in tuple(_HYPHENS))
    return Token(
        letters.lower(),
        cut_off,
        comma="," in marks,
        full_stop=_FULL_STOP.search(marks) is not None,
        question="?" in marks,
        dash=dash,
        capital=letters[:1].isupper(),
        capitals=len(letters) > 1 and letters.isupper(),
    )


def is_pause(text: str) -> bool:
    """Whether a word is only a comma, a dash or an ellipsis."""
    return _PAUSE.fullmatch(text) is not None


def line_breaks(space: str) -> int:
    """How many lines end in a gap, by any convention. A paragraph separator counts as two."""
    ends = space.count("\n") + space.count("\r") - space.count("\r\n")
    return ends + space.count("\u2028") + 2 * space.count("\u2029")


def is_wall(text: str, space_after: str) -> bool:
    """Whether no slip can span the gap after a word: a blank line, or a speaker's name."""
    is_label = text.endswith(":") and not text.islower()
    return is_label or (space_after != " " and line_breaks(space_after) > 1)


def ends_sentence(text: str) -> bool:
    """Whether a word's own punctuation closes its sentence."""
    text = text.rstrip(_CLOSERS)
    if text.endswith(("?", "!")):
        return True
    if not text.endswith(".") or text.endswith(".."):
        return False
    start, _ = letter_span(text)
    stem = text[start:-1]
    return not (stem.lower() in _ABBREVIATIONS or _INITIALS.fullmatch(stem))
