"""Rules that keep a word although the model would remove it.

A guard reads written words and never labels, and none further from its word than the model's
window reaches. So its decision freezes with the word, however the words arrived.
"""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal

from unfalter.guards.language import ENOUGH, Language
from unfalter.memo import Memo
from unfalter.text import lexicon
from unfalter.text.lexicon import HESITATIONS
from unfalter.text.words import is_pause, letter_span, tokenize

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
# These rules look past the next word only for what closes a code span, a note or a label.
_LOCAL = frozenset({"answer", "verb", "unit", "code", "note"})
_CLOSES = re.compile(r"[`\]:]")
_ANSWER_PARTS = {tuple(answer.split("-")) for answer in lexicon.ANSWERS}
_IN_ANSWERS = lexicon.ANSWERS.union(*_ANSWER_PARTS)
_KEYS = Memo[str, str](lambda word: tokenize(word).key)

_IS_CODE = Memo[str, bool](lambda word: _CODE.search(word) is not None)
_JOINS_CODE = Memo[str, bool](
    lambda word: _OPERATOR.fullmatch(word) is not None or _KEYS[word] in lexicon.ADDRESS_WORDS
)


class Neighbourhood:
    """A word among the words of its utterance that are within reach."""

    def __init__(self, words: Sequence[str], index: int, utterance: range, reach: int) -> None:
        first = index - reach if index > reach else 0
        start = first if first > utterance.start else utterance.start
        self.earlier, self.at = words[first:start], index - start
        self.words = words[start : min(utterance.stop, index + reach + 1)]
        self.word = words[index]
        self.key = _KEYS[self.word]
        self.text = " ".join(self.words)

    @cached_property
    def keys(self) -> list[str]:
        """Each word's normalised spelling."""
        return [_KEYS[word] for word in self.words]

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
        self.reaches_back: Mapping[str, bool] = Memo(
            lambda word: self._language.could_add(word) or _CLOSES.search(word) is not None
        )
        """Whether each word could make a guard keep one that is not beside it."""

    def check(self, near: Neighbourhood) -> Guard | None:
        """The first guard that keeps this word."""
        if self._keep and self._is_listed(near):
            return "keep"
        if self._is_foreign(near):
            return "language"
        for name, rule in _RULES_FOR[near.word]:
            if rule(near):
                return name
        return None

    def looks_only_beside(self, word: str) -> bool:
        """Whether this word stays removed once one follows it, unless a later one reaches back."""
        return not self._keep and all(name in _LOCAL for name, _ in _RULES_FOR[word])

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
    if near.key in lexicon.ANSWERS:
        return True
    for first, second in pairwise(near.words[max(0, near.at - 1) : near.at + 2]):
        pair = _KEYS[first], _KEYS[second]
        # "mm mm" and "uh uh" are more often two hesitations.
        if pair in _ANSWER_PARTS and pair[0] != pair[1] and not tokenize(first).comma:
            return True
    return False


def _acronym(near: Neighbourhood) -> bool:
    """`the ER`, unless everything is in capitals."""
    return not " ".join([*near.earlier, near.text]).isupper()


def _verb(near: Neighbourhood) -> bool:
    """`err`, unless punctuation sets it apart as a hesitation."""
    return not near.word.endswith((",", "..", "\u2026"))


def _unit(near: Neighbourhood) -> bool:
    """`6 mm`, `per mm`, `100 Ah`"""
    if not near.at or not (near.key == "mm" or near.letters(near.at) == "Ah"):
        return False
    before = near.at - 1
    return not tokenize(near.words[before]).comma and (
        _is_number(near.words[before]) or near.keys[before] in lexicon.BEFORE_UNITS
    )


def _is_number(word: str) -> bool:
    key, cut_off = tokenize(word)[:2]
    if key[:1].isdigit():
        return _NUMERAL.fullmatch(key) is not None
    return not cut_off and lexicon.NUMBERS.issuperset(key.split("-"))


def _is_letter(word: str) -> bool:
    return len(_KEYS[word]) == 1 and _KEYS[word].isalpha()


def _number(near: Neighbourhood) -> bool:
    """`seven seven two`, `five oh five`, `4 4`"""

    def belongs(at: int) -> bool:
        key, _, comma = tokenize(near.words[at])[:3]
        if key == "oh":
            # Not the "Oh," that opens an answer, nor the one in "oh no".
            return (at > 0 or not comma) and not near.is_corrected(at - 1)
        return key in lexicon.NUMBER_JOINERS or _is_number(near.words[at])

    run = near.run(belongs)
    if (
        len(run) < 2
        or not any(_is_number(near.words[at]) for at in run)
        or near.is_corrected(run[-1])
    ):
        return False
    # "one one of them" repeats a pronoun.
    return {near.keys[at] for at in run} != {"one"} or near.letters(run[-1] + 1) != "of"


def _spelling(near: Neighbourhood) -> bool:
    """`a n n a`, `B B seven`"""
    run = near.run(lambda at: _is_letter(near.words[at]) or _is_number(near.words[at]))
    if len(run) < 2 or near.is_corrected(run[-1]):
        return False
    # "a" and "I" are words, so they are letters only among others. A capital A is a letter.
    letters = [
        near.keys[at]
        for at in run
        if _is_letter(near.words[at])
        and (near.keys[at] not in "ai" or (at and near.letters(at) == "A"))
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
    if "`" in near.text:
        before, after = " ".join(near.words[: near.at]), " ".join(near.words[near.at + 1 :])
        if "`" in near.word or (before.count("`") % 2 and "`" in after):
            return True
    beside = near.words[max(0, near.at - 1) : near.at + 2]
    if near.key in HESITATIONS:
        return "=" in beside
    is_code = _IS_CODE[near.word] or any(map(_JOINS_CODE.__getitem__, beside))
    return is_code and not near.is_corrected(near.at)


def _name(near: Neighbourhood) -> bool:
    """`Bora Bora`, `New York, New York`: capitalised words that come again with no hesitation."""

    def is_name(at: int) -> bool:
        return near.letters(at).istitle() and near.keys[at] not in lexicon.ENGLISH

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
    if "[" in near.text:
        opened = " ".join(near.words[: near.at + 1]).rstrip("].,")
        if opened.rfind("[") > opened.rfind("]") and "]" in "".join(near.words[near.at :]):
            return True
    return ":" in near.text and _is_in_label(near)


def _is_in_label(near: Neighbourhood) -> bool:
    for word in near.words[near.at : near.at + _LONGEST_LABEL_WORDS]:
        if word[letter_span(word)[0] :][:1].islower():
            return False
        if word.endswith(":"):
            return True
    return False


def _rules_for(word: str) -> list[tuple[Guard, Callable[[Neighbourhood], bool]]]:
    """The rules, in order, that are about a word like this. Each then looks at its neighbours."""
    key = _KEYS[word]
    rules: list[tuple[Guard, Callable[[Neighbourhood], bool], bool]] = [
        ("answer", _answer, key in _IN_ANSWERS),
        ("acronym", _acronym, key in HESITATIONS and word.isupper()),
        ("verb", _verb, key == "err"),
        ("unit", _unit, key in ("mm", "ah")),
        ("number", _number, key == "oh" or key in lexicon.NUMBER_JOINERS or _is_number(word)),
        ("spelling", _spelling, _is_letter(word)),
        ("code", _code, True),
        ("name", _name, not word.islower()),
        ("note", _note, True),
    ]
    return [(name, rule) for name, rule, applies in rules if applies]


_RULES_FOR = Memo(_rules_for)
