"""Rules that keep a word although the model would remove it.

Each reads written words: those of the model's window, and about as many again before it.
"""

import re
from collections.abc import Callable
from typing import Literal

from unfalter.guards.neighbourhood import Neighbourhood, Sentence
from unfalter.text import lexicon
from unfalter.text.hesitations import is_tag
from unfalter.text.lexicon import HESITATIONS
from unfalter.text.parts import Part
from unfalter.text.phrases import Phrases
from unfalter.text.words import Token, is_pause, letter_span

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
# "mm mm" and "uh uh" are more often two hesitations.
_ANSWER_PAIRS = {
    pair for answer in lexicon.ANSWERS if len(set(pair := tuple(answer.split("-")))) == 2
}


class Guards:
    """The guards for some consecutive parts, the first of which has the place `offset`."""

    def __init__(self, parts: list[Part], offset: int, keep: Phrases) -> None:
        self._parts, self._offset, self._keep = parts, offset, keep
        self._sentences: dict[int, Sentence] = {}

    def of(self, place: int, is_corrected: bool) -> Guard | None:
        """The first guard that keeps a part. `is_corrected`: an editing phrase takes it back."""
        at = place - self._offset
        first = max(0, self._parts[at].sentence_start - self._offset)
        if first not in self._sentences:
            self._sentences[first] = Sentence(self._parts, first)
        return _first_guard(
            Neighbourhood(self._sentences[first], at - first), self._keep, is_corrected
        )


def _first_guard(near: Neighbourhood, keep: Phrases, is_corrected: bool) -> Guard | None:
    if keep and any(near.at in found for found in keep.found_in([p.token.key for p in near.parts])):
        return "keep"
    if near.key in HESITATIONS and is_tag(near.word):
        return None
    if near.sentence.is_foreign:
        return "language"
    if near.key in HESITATIONS:
        rules = _FOR_HESITATIONS
    else:
        rules = _FOR_CORRECTED_WORDS if is_corrected else _FOR_OTHER_WORDS
    for name, rule in rules:
        if rule(near):
            return name
    return None


def is_number(token: Token) -> bool:
    """Whether a word is a number, in digits or in letters."""
    if token.key[:1].isdigit():
        return _NUMERAL.fullmatch(token.key) is not None
    return not token.cut_off and lexicon.NUMBERS.issuperset(token.key.split("-"))


def is_letter(token: Token) -> bool:
    """Whether a word is one letter."""
    return len(token.key) == 1 and token.key.isalpha()


def _answer(near: Neighbourhood) -> bool:
    """`uh-huh`, also where a recogniser writes it as two words."""
    at, key = near.at, near.key
    return (
        key in lexicon.ANSWERS
        or ((key, near.key_at(at + 1)) in _ANSWER_PAIRS and not near.token.comma)
        or ((near.key_at(at - 1), key) in _ANSWER_PAIRS and not near.parts[at - 1].token.comma)
    )


def _acronym(near: Neighbourhood) -> bool:
    """`the ER`, unless everything is in capitals, or commas set an UM or an UH apart."""
    if not near.word.isupper():
        return False
    is_apart = not near.at or near.parts[near.at - 1].token.comma
    if near.key.startswith("u") and is_apart and (near.token.comma or near.token.dash):
        return False
    return not _is_all_capitals(near)


def _before_acronym(near: Neighbourhood) -> bool:
    """`the US`, `your IT`: read as the common word, the acronym would seem to start afresh."""
    after = near.letters(near.at + 1)
    if len(after) < 2 or not after.isupper() or near.token.comma or near.token.dash:
        return False
    key = near.key_at(near.at + 1)
    is_word = key in lexicon.ENGLISH and key != near.key
    return is_word and not near.token.cut_off and not _is_all_capitals(near)


def _is_all_capitals(near: Neighbourhood) -> bool:
    return " ".join([*(part.text for part in near.sentence.earlier), near.text]).isupper()


def _verb(near: Neighbourhood) -> bool:
    """`err`, unless punctuation sets it apart as a hesitation."""
    return near.key == "err" and not (near.token.comma or near.token.dash)


def _unit(near: Neighbourhood) -> bool:
    """`6 mm`, `per mm`, `100 Ah`"""
    if not near.at or not (near.key == "mm" or near.letters(near.at) == "Ah"):
        return False
    before = near.parts[near.at - 1].token
    return not before.comma and (is_number(before) or before.key in lexicon.BEFORE_UNITS)


def _number(near: Neighbourhood) -> bool:
    """`seven seven two`, `five oh five`, `4 4`"""

    def belongs(at: int) -> bool:
        token = near.parts[at].token
        if token.key == "oh":
            return at > 0 or not token.comma  # Not the "Oh," that opens an answer.
        return token.key in lexicon.NUMBER_JOINERS or is_number(token)

    run = near.run(belongs)
    if len(run) < 2 or not any(is_number(near.parts[at].token) for at in run):
        return False
    # "one one of them" repeats a pronoun.
    return {near.key_at(at) for at in run} != {"one"} or near.letters(run[-1] + 1) != "of"


def _spelling(near: Neighbourhood) -> bool:
    """`a n n a`, `B B seven`"""
    if not is_letter(near.token):
        return False
    tokens = [part.token for part in near.parts]
    run = near.run(lambda at: is_letter(tokens[at]) or is_number(tokens[at]))
    if len(run) < 2:
        return False
    # "a" and "I" are words, so they are letters only among others. A capital A is a letter.
    letters = [
        tokens[at].key
        for at in run
        if is_letter(tokens[at])
        and (tokens[at].key not in "ai" or (at and near.letters(at) == "A"))
    ]
    if len(set(letters)) != 1:
        return bool(letters)
    # One letter again and again may be a stutter: "b b but", "I w- I".
    stutter = near.key_at(run[-1] + 1).startswith(letters[0]) and near.word.islower()
    return not stutter and not any(tokens[at].cut_off for at in run)


def _in_backticks(near: Neighbourhood) -> bool:
    """A symbol, or any word of a code span."""
    if not any(map(str.isalnum, near.word)):
        return not is_pause(near.word)
    if "`" not in near.text:
        return False
    before, after = " ".join(near.words[: near.at]), " ".join(near.words[near.at + 1 :])
    return "`" in near.word or (before.count("`") % 2 == 1 and "`" in after)


def _assigned(near: Neighbourhood) -> bool:
    """`um = 3`"""
    return "=" in near.words[max(0, near.at - 1) : near.at + 2]


def _code(near: Neighbourhood) -> bool:
    """A URL, a path, an identifier, or a word that one of those is built from."""
    return bool(near.key) and (
        _CODE.search(near.word) is not None
        or any(
            part.token.key in lexicon.ADDRESS_WORDS or _OPERATOR.fullmatch(part.text)
            for part in near.parts[max(0, near.at - 1) : near.at + 2]
        )
    )


def _name(near: Neighbourhood) -> bool:
    """`Bora Bora`, `New York, New York`: capitalised words that come again with no hesitation."""
    if not near.token.capital or near.token.cut_off:
        return False
    run = near.run(lambda at: near.letters(at).istitle() and near.key_at(at) not in lexicon.ENGLISH)
    keys = [near.key_at(at) for at in run]
    return keys.count(near.key) > 1 and len(run) == run[-1] + 1 - run[0]


def _quoted(near: Neighbourhood) -> bool:
    """`he says "um" a lot`"""
    return _QUOTED.match(near.word) is not None


def _note(near: Neighbourhood) -> bool:
    """What was written and not said: `[laughs]`, or a speaker's label."""
    if "[" in near.text:
        opened = " ".join(near.words[: near.at + 1]).rstrip("].,")
        if opened.rfind("[") > opened.rfind("]") and "]" in "".join(near.words[near.at :]):
            return True
    for word in near.words[near.at : near.at + _LONGEST_LABEL_WORDS] if ":" in near.text else ():
        if word[letter_span(word)[0] :][:1].islower():
            return False
        if word.endswith(":"):
            return True
    return False


_Rules = tuple[tuple[Guard, Callable[[Neighbourhood], bool]], ...]

_FOR_HESITATIONS: _Rules = (
    ("answer", _answer),
    ("acronym", _acronym),
    ("verb", _verb),
    ("unit", _unit),
    ("code", _in_backticks),
    ("code", _assigned),
    ("note", _quoted),
)
_FOR_OTHER_WORDS: _Rules = (
    ("answer", _answer),
    ("acronym", _before_acronym),
    ("number", _number),
    ("spelling", _spelling),
    ("code", _in_backticks),
    ("code", _code),
    ("name", _name),
    ("note", _note),
)
# The others tell a meant repeat from a slipped one, which an editing phrase has settled.
_FOR_CORRECTED_WORDS: _Rules = (("code", _in_backticks), ("note", _note))
