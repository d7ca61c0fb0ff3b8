"""Fluent additions that share words with their sentence, as a repair does, and are all meant."""

from collections.abc import Sequence
from random import Random

from unfalter.model.labels import FLUENT
from unfalter.text.words import Token
from unfalter_corpora.generation.edits import Edit, Lexicon
from unfalter_corpora.generation.writing import unmarked

_JOINS = (
    *("and", "and", "and", "or", "or", ", not", "but not", "rather than", "instead of"),
    *("and then", "and also", "as well as", "and not", "or maybe", "or even", ", then"),
)


def joined_on(first: Sequence[Token], random: Random) -> list[Token]:
    """Some words, and a conjunction that makes whatever follows a second thing meant."""
    words = random.choice(_JOINS).split()
    last = unmarked(first[-1])._replace(comma=words[0] == "," or random.random() < 0.2)
    return [*first[:-1], last, *(Token(word) for word in words if word != ",")]


def alternative(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`for the nurses, not for the doctors`, `the oil, the tyres and the lights`"""
    if not (found := lexicon.replaceable(tokens, random)):
        return None
    position, other = found
    start = position - min(position, random.choices(range(4), (4, 4, 3, 1))[0])
    stop = position + 1 + (position + 1 < len(tokens) and random.random() < 0.3)
    item = [*tokens[start:position], other, *tokens[position + 1 : stop]]
    added = joined_on(item, random)
    third = lexicon.usage.other(tokens[position], random)
    if third and third.key != other.key and random.random() < 0.3:
        first = [*tokens[start:position], third, *tokens[position + 1 : stop]]
        added = [t for each in (first, item) for t in (*each[:-1], _with_comma(each[-1]))]
        added.append(Token(random.choice(("and", "or"))))
    return Edit(start, added, [FLUENT] * len(added))


def parallel(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`check the oil. check the tyres.`: a whole sentence again, about something else."""
    if not 3 <= len(tokens) <= 10 or not lexicon.usage.is_content(tokens[-1]):
        return None
    added = list(tokens)
    for _ in range(random.choice((1, 2, 2))):
        if found := lexicon.replaceable(added, random):
            added[found[0]] = found[1]
    if [token.key for token in added] == [token.key for token in tokens]:
        return None
    return Edit(0, added, [FLUENT] * len(added))


def _with_comma(token: Token) -> Token:
    return unmarked(token)._replace(comma=True)
