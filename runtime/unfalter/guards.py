"""Rules that keep a word although the model would remove it.

A guard reads written words and never labels, and none further from its word than the model's
window reaches. So its decision freezes with the word, however the words arrived.
"""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Literal

from unfalter import lexicon
from unfalter.language import ENOUGH, Language
from unfalter.lexicon import HESITATIONS
from unfalter.words import is_pause, letter_span, tokenize

Guard = Literal[
    "keep",
    "language",
    "answer",
    "acronym",
    "verb",
    "unit",
    "number",
    "spelling",
    "code",
    "name",
    "note",
]

_NUMERAL = re.compile(r"\d[\d,.:/-]*")
_OPERATOR = re.compile(r"[%!:]*+[=+*/<>|&^~][=+*/<>|&^%~!:]*|[(){}\[\];]+")
_CODE = re.compile(r"\w[@/\\_=+<>|(\[]+\w|://|::|\(\)|\w\w\.\w\w|^(?:--?|[/\\@#~]|\./)[a-zA-Z]")
_QUOTED = re.compile(r"[\"'\u2018\u201c]\w+[,.]?[\"'\u2019\u201d]")
_LONGEST_LABEL_WORDS = 4


class Neighbourhood:
    """A word among the words of its utterance that are within reach."""

    def __init__(self, words: Sequence[str], index: int, utterance: range, reach: int) -> None:
        first = max(0, index - reach)
        start = max(first, utterance.start)
        self.earlier = words[first:start]
        words, at = words[start : min(utterance.stop, index + reach + 1)], index - start
        self.words, self.at = words, at
        self.keys = [tokenize(word).key for word in words]
        self.word, self.key = words[at], self.keys[at]

    def letters(self, at: int) -> str:
        """A word as written, less the punctuation at its edges; empty beyond either end."""
        word = self.words[at] if 0 <= at < len(self.words) else ""
        return word[slice(*letter_span(word))]

    def run(self, belongs: Callable[[int], bool]) -> list[int]:
        """The places around the word that pass a test, with only hesitations between them."""
        if not belongs(self.at):
            return []
        found = [self.at]
        for places in (range(self.at - 1, -1, -1), range(self.at + 1, len(self.words))):
            for at in places:
                if belongs(at):
                    found.append(at)
                elif self.keys[at] not in HESITATIONS:
                    break
        return sorted(found)

    def is_corrected(self, last: int) -> bool:
        """Whether an editing phrase follows. Cutting that alone would change the sense."""
        said = [key for key in self.keys[last + 1 :] if key and key not in HESITATIONS]
        return any(" ".join(said[:count]) in lexicon.CORRECTIONS for count in (1, 2))


class Guards:
    """The guards of one `Cleaner`: the general ones, and the words that its user listed."""

    def __init__(self, known: Container[str], keep: Iterable[str] = ()) -> None:
        self._language = Language(known)
        phrases = (tuple(tokenize(word).key for word in entry.split()) for entry in keep)
        self._keep = frozenset(filter(any, phrases))
        self._keep_lengths = {len(phrase) for phrase in self._keep}

    def check(self, near: Neighbourhood) -> Guard | None:
        """The first guard that keeps this word."""
        if self._keep and self._is_listed(near):
            return "keep"
        if self._is_foreign(near):
            return "language"
        for name, rule in _RULES:
            if rule(near):
                return name
        return None

    def _is_listed(self, near: Neighbourhood) -> bool:
        return any(
            tuple(near.keys[start : start + length]) in self._keep
            for length in self._keep_lengths
            for start in range(max(0, near.at + 1 - length), near.at + 1)
        )

    def _is_foreign(self, near: Neighbourhood) -> bool:
        own = self._language.foreignness(near.words)
        if abs(own) >= ENOUGH:
            return own > 0
        # A short sentence is most likely in the language of the one before.
        return own + self._language.foreignness(near.earlier) >= ENOUGH


def _answer(near: Neighbourhood) -> bool:
    """`uh-huh`, also where a recogniser writes it as two words."""
    # "mm mm" and "uh uh" are more often two hesitations.
    return near.key in lexicon.ANSWERS or any(
        "-".join(near.keys[at : at + 2]) in lexicon.ANSWERS
        and len(set(near.keys[at : at + 2])) == 2
        and not tokenize(near.words[at]).comma
        for at in range(max(0, near.at - 1), near.at + 1)
    )


def _acronym(near: Neighbourhood) -> bool:
    """`the ER`, unless everything is in capitals."""
    return (
        near.key in HESITATIONS
        and near.word.isupper()
        and not " ".join([*near.earlier, *near.words]).isupper()
    )


def _verb(near: Neighbourhood) -> bool:
    """`err`, unless punctuation sets it apart as a hesitation."""
    return near.key == "err" and not near.word.endswith((",", "..", "\u2026"))


def _unit(near: Neighbourhood) -> bool:
    """`6 mm`, `per mm`, `100 Ah`"""
    if not near.at or not (near.key == "mm" or near.letters(near.at) == "Ah"):
        return False
    before = near.at - 1
    return not tokenize(near.words[before]).comma and (
        _is_number(near, before) or near.keys[before] in lexicon.BEFORE_UNITS
    )


def _is_number(near: Neighbourhood, at: int) -> bool:
    key, cut_off, _ = tokenize(near.words[at])
    if key[:1].isdigit():
        return _NUMERAL.fullmatch(key) is not None
    return not cut_off and lexicon.NUMBERS.issuperset(key.split("-"))


def _is_letter(near: Neighbourhood, at: int) -> bool:
    return len(near.keys[at]) == 1 and near.keys[at].isalpha()


def _number(near: Neighbourhood) -> bool:
    """`seven seven two`, `five oh five`, `4 4`"""

    def belongs(at: int) -> bool:
        key, _, comma = tokenize(near.words[at])
        if key == "oh":
            # Not the "Oh," that opens an answer, nor the one in "oh no".
            return (at > 0 or not comma) and not near.is_corrected(at - 1)
        return key in lexicon.NUMBER_JOINERS or _is_number(near, at)

    run = near.run(belongs)
    if len(run) < 2 or not any(_is_number(near, at) for at in run) or near.is_corrected(run[-1]):
        return False
    # "one one of them" repeats a pronoun.
    return {near.keys[at] for at in run} != {"one"} or near.letters(run[-1] + 1) != "of"


def _spelling(near: Neighbourhood) -> bool:
    """`a n n a`, `B B seven`"""
    if not _is_letter(near, near.at):
        return False
    run = near.run(lambda at: _is_letter(near, at) or _is_number(near, at))
    if len(run) < 2 or near.is_corrected(run[-1]):
        return False
    # "a" and "I" are words, so they are letters only among others. A capital A is a letter.
    letters = [
        near.keys[at]
        for at in run
        if _is_letter(near, at) and (near.keys[at] not in "ai" or (at and near.letters(at) == "A"))
    ]
    if len(set(letters)) != 1:
        return bool(letters)
    # One letter again and again may be a stutter: "b b but", "I w- I".
    stutter = near.letters(run[-1] + 1).lower().startswith(letters[0]) and near.word.islower()
    return not stutter and not any(tokenize(near.words[at]).cut_off for at in run)


def _code(near: Neighbourhood) -> bool:
    """A URL, a path, an identifier, a symbol, or a word that one of those is built from."""
    if not near.key:
        return not is_pause(near.word)
    before, after = " ".join(near.words[: near.at]), " ".join(near.words[near.at + 1 :])
    if "`" in near.word or (before.count("`") % 2 and "`" in after):
        return True
    if near.key in HESITATIONS:
        return any(word == "=" for word in near.words[max(0, near.at - 1) : near.at + 2])
    beside = range(max(0, near.at - 1), min(len(near.words), near.at + 2))
    return not near.is_corrected(near.at) and (
        _CODE.search(near.word) is not None
        or any(
            _OPERATOR.fullmatch(near.words[at]) or near.keys[at] in lexicon.ADDRESS_WORDS
            for at in beside
        )
    )


def _name(near: Neighbourhood) -> bool:
    """`Bora Bora`, `New York, New York`: capitalised words that come again with no hesitation."""

    def is_name(at: int) -> bool:
        return near.letters(at).istitle() and near.keys[at] not in lexicon.ENGLISH

    if near.word.islower():
        return False
    run = near.run(is_name)
    return (
        near.key not in HESITATIONS
        and [near.keys[at] for at in run].count(near.key) > 1
        and HESITATIONS.isdisjoint(near.keys[run[0] : run[-1]])
        and not tokenize(near.word).cut_off
    )


def _note(near: Neighbourhood) -> bool:
    """What was written and not said: `[laughs]`, a speaker's label, a word that is only quoted."""
    if near.key in HESITATIONS:
        return _QUOTED.match(near.word) is not None
    opened = " ".join(near.words[: near.at + 1]).rstrip("].,")
    in_brackets = opened.rfind("[") > opened.rfind("]") and "]" in "".join(near.words[near.at :])
    return in_brackets or _is_in_label(near)


def _is_in_label(near: Neighbourhood) -> bool:
    for word in near.words[near.at : near.at + _LONGEST_LABEL_WORDS]:
        if word[letter_span(word)[0] :][:1].islower():
            return False
        if word.endswith(":"):
            return True
    return False


_RULES: tuple[tuple[Guard, Callable[[Neighbourhood], bool]], ...] = (
    ("answer", _answer),
    ("acronym", _acronym),
    ("verb", _verb),
    ("unit", _unit),
    ("number", _number),
    ("spelling", _spelling),
    ("code", _code),
    ("name", _name),
    ("note", _note),
)
