"""How one recogniser or another would write the same words: their marks and their case."""

from collections.abc import Container, Sequence
from random import Random

from unfalter.model.labels import FLUENT, INTERREGNUM, REPARANDUM
from unfalter.text.words import Token

_HESITATIONS = {"uh": 12, "um": 12, "er": 3, "erm": 2, "uhm": 1, "ah": 1.5, "eh": 0.5, "hmm": 1}
_HESITATIONS |= {"umm": 1, "uhh": 0.7, "mm": 0.5, "hm": 0.3, "err": 0.3, "mmm": 0.2}

# What is written where a speaker breaks off or pauses.
_PAUSE_MARKS = {"comma": 8, "": 5, "full_stop": 4, "dash": 4, "question": 0.4}
# How often that is drawn afresh. Were it only at slips, the mark alone would give the label away.
_AT_INTERRUPTION, _AT_CLAUSE_END, _MID_PHRASE = 0.6, 0.14, 0.006
_CAPITAL_AFTER_PAUSE = 0.12


def hesitation(random: Random) -> Token:
    """`uh`, `um` or a rarer one."""
    (key,) = random.choices(list(_HESITATIONS), list(_HESITATIONS.values()))
    return Token(key, comma=random.random() < 0.7)


def unmarked(token: Token) -> Token:
    """The word with no punctuation after it. One that is cut off stays so."""
    return Token(token.key, token.cut_off, capital=token.capital, capitals=token.capitals)


def in_own_case(
    tokens: Sequence[Token], labels: Sequence[int], names: Container[str]
) -> tuple[Token, ...]:
    """The words less the capitals that they owe to their place, so that they can be moved."""
    return tuple(
        token._replace(capital=False)
        if token.capital
        and not token.capitals
        and token.key not in names
        and (not at or _ends(tokens[at - 1]) or labels[at - 1] != FLUENT)
        else token
        for at, token in enumerate(tokens)
    )


def with_drawn_marks(tokens: Sequence[Token], labels: Sequence[int], random: Random) -> list[Token]:
    """The words with some of the marks between them drawn at random, most often at a slip's end."""
    written = list(tokens)
    for at, token in enumerate(tokens[:-1]):
        if token.cut_off or not token.key:
            continue
        if labels[at] in (REPARANDUM, INTERREGNUM) and labels[at + 1] != labels[at]:
            chance = _AT_INTERRUPTION
        else:
            chance = _MID_PHRASE if unmarked(token) == token else _AT_CLAUSE_END
        if random.random() < chance:
            (mark,) = random.choices(list(_PAUSE_MARKS), list(_PAUSE_MARKS.values()))
            marks = {name: name == mark for name in _PAUSE_MARKS if name}
            written[at] = Token(token.key, capital=token.capital, capitals=token.capitals, **marks)
    return written


def capitalised(tokens: Sequence[Token], names: Container[str], random: Random) -> list[Token]:
    """The words with a capital for each name, and for each that opens a sentence."""
    named = {token.key for token in tokens if token.capital}
    written = []
    for at, token in enumerate(tokens):
        before = tokens[at - 1]
        opens = not at or _ends(before)
        if not opens and (before.dash or before.comma):
            opens = random.random() < _CAPITAL_AFTER_PAUSE * (3 if before.dash else 0.2)
        is_name = token.key in names or (token.key in named and len(token.key) > 3)
        wanted = (opens or is_name) and token.key[:1].isalpha()
        written.append(token._replace(capital=True) if wanted and not token.capital else token)
    return written


def _ends(token: Token) -> bool:
    return token.full_stop or token.question
