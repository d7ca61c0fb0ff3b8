"""Slips as people make them when they dictate, written into fluent sentences."""

from collections.abc import Sequence
from random import Random

from unfalter.model.labels import FLUENT, INTERREGNUM, REPARANDUM
from unfalter.text.lexicon import NUMBERS
from unfalter.text.words import Token
from unfalter_corpora.generation.editing_phrases import editing_phrases
from unfalter_corpora.generation.edits import Edit, Lexicon
from unfalter_corpora.generation.writing import hesitation, unmarked

_DETERMINERS = ("the", "a", "my", "your", "our", "this")
_LONGEST_RETRACTION = 22


def correction(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`for the nurses or rather for the doctors`: a word of like meaning, then the right one."""
    if not (found := lexicon.replaceable(tokens, random)):
        return None
    position, wrong = found
    start = position - min(position, random.choices(range(6), (10, 6, 4, 2, 1, 1))[0])
    # The speaker often finishes the phrase before noticing.
    stop = position + 1
    while stop < len(tokens) and random.random() < (
        0.55 if lexicon.usage.is_content(tokens[stop]) else 0.2
    ):
        stop += 1
    said = [*tokens[start:position], wrong, *tokens[position + 1 : stop]]
    if random.random() < 0.3 and (second := lexicon.replaceable(said, random)):
        said[second[0]] = second[1]
    if len(said) > 9 or [t.key for t in said] == [t.key for t in tokens[start:stop]]:
        return None
    return _slip(start, said, editing_phrases().draw("correction", random))


def false_start(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`could you put the we need more time`: another sentence's opening, plainly unfinished."""
    if len(tokens) < 4:
        return None
    has_phrase = random.random() < 0.25
    for _ in range(12):
        shared = [tokens[0].key] if random.random() < 0.3 else []
        keys = shared + lexicon.continuation("".join(shared), random.randint(1, 8), random)
        last = keys[-1]
        if has_phrase and len(keys) > 1 and last in lexicon.usage.function_words:
            return _slip(0, list(map(Token, keys)), editing_phrases().draw("restart", random))
        if len(keys) > 1 and lexicon.usage.cannot_follow(last, tokens[0].key):
            return _slip(0, list(map(Token, keys)), _pause(random))
    return None


def retraction(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`we need more time scratch that`: the whole sentence goes, whether or not another follows."""
    if not 3 <= len(tokens) <= _LONGEST_RETRACTION:
        return None
    phrase = editing_phrases().draw("retraction", random)
    phrase[-1] = unmarked(phrase[-1])._replace(full_stop=True)
    if random.random() < 0.4:
        return _slip(0, list(tokens), phrase)._replace(replaced=len(tokens))
    other = lexicon.continuation("", _LONGEST_RETRACTION, random)
    return _slip(0, list(map(Token, other)), phrase) if 3 <= len(other) <= 12 else None


def swap(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`it is it was late`, `for a the team`: one small word for another, with no editing phrase."""
    usage = lexicon.usage
    for _ in range(8):
        position = random.choice((0, 1, random.randrange(len(tokens))))
        if position + 1 >= len(tokens) or tokens[position].key not in usage.function_words:
            continue
        start = position - min(position, random.choices((0, 1, 2, 3), (4, 4, 2, 1))[0])
        wrong = usage.other(tokens[position], random)
        if wrong and usage.cannot_follow(wrong.key, tokens[start].key):
            return _slip(start, [*tokens[start:position], wrong], _pause(random))
    return None


def addition(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`a bag a paper bag`: going back to put a word in."""
    size = random.choices((2, 3, 4), (1, 5, 3))[0]
    if len(tokens) < size:
        return None
    start = random.choice((0, *(random.randint(0, len(tokens) - size) for _ in range(3))))
    said = list(tokens[start : start + size])
    if any(unmarked(token) != token for token in said[:-1]):
        return None
    if size == 2:
        return _slip(start, said[1:], _pause(random)) if said[0].key in _DETERMINERS else None
    if start and lexicon.usage.is_content(said[0]):
        return None
    del said[random.randrange(1, size - 1)]
    return _slip(start, said, _pause(random))


def stutter(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`we we we need`, `we ne- we need we need`: several tries at the same words."""
    start = random.choice((0, random.randrange(len(tokens))))
    if tokens[start].key not in lexicon.usage.function_words or tokens[start].key in ("no", "very"):
        return None
    said: list[Token] = []
    for size in sorted(random.choices((1, 2, 3), (6, 3, 1), k=random.choice((2, 2, 3)))):
        said += map(unmarked, tokens[start : start + size])
        if len(said[-1].key) > 3 and random.random() < 0.2:
            said[-1] = Token(said[-1].key[: random.randint(1, 3)], cut_off=True)
    return _slip(start, said, _pause(random))


def late_correction(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """Fluent: `send ann the form sorry bob`. No deletion gives what was meant, so all must stay."""
    if not (found := lexicon.replaceable(tokens, random)):
        return None
    position, right = found
    rest = tokens[position + 1 :]
    is_distinct = right.capital or right.key[0].isdigit() or right.key in NUMBERS
    if not is_distinct or not 1 <= len(rest) <= 6 or any(t.capital for t in rest):
        return None
    if any(t.key[:1].isdigit() or t.key in NUMBERS for t in rest):
        return None
    added = [*editing_phrases().draw("correction", random), right._replace(full_stop=True)]
    return Edit(len(tokens), added, [FLUENT] * len(added))


def _pause(random: Random) -> list[Token]:
    return [hesitation(random)] if random.random() < 0.3 else []


def _slip(position: int, reparandum: list[Token], interregnum: list[Token]) -> Edit:
    said = [*reparandum[:-1], unmarked(reparandum[-1])._replace(comma=True)]
    labels = [REPARANDUM] * len(said) + [INTERREGNUM] * len(interregnum)
    return Edit(position, said + interregnum, labels)
