"""Disfluencies written into fluent sentences, and fluent changes that look like them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from random import Random

from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, MARKER, REPARANDUM
from unfalter.text.words import Token
from unfalter_corpora.generation import meant, slips
from unfalter_corpora.generation.edits import Edit, Lexicon
from unfalter_corpora.generation.lookalikes import PHRASES, fill

Generator = Callable[[Sequence[Token], Lexicon, Random], Edit | None]

_LISTS = PHRASES["lists"]
_CLASSES = {word: _LISTS[name] for name in PHRASES["classes"] for word in _LISTS[name]}
_NUMBERS = frozenset(_LISTS["digit"] + _LISTS["count"] + _LISTS["tens"])
# Doubling one of these can be meant, so it is never written in as a slip.
_MEANT_TWICE = _NUMBERS | {*PHRASES["emphatic"], "had", "her", "no", "yes"}


def filler(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`we need uh more time`"""
    position = random.choice((0, *(random.randint(0, len(tokens)) for _ in range(3))))
    count = random.choices((1, 2), (9, 1))[0]
    words = [Token(random.choice(PHRASES["hesitations"]), comma=True) for _ in range(count)]
    if position == 0:
        return Edit(0, words, [FILLER] * count)
    before = tokens[position - 1]
    before = before._replace(comma=before.comma or random.random() < 0.7)
    return Edit(position - 1, [before, *words], [FLUENT] + [FILLER] * count, replaced=1)


def repeat(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`we need we need more time`"""
    position = _phrase_start(tokens, lexicon, random)
    keys = _keys(tokens, position, random.choices((1, 2, 3, 4, 5), (9, 6, 4, 2, 1))[0])
    if all(key in _MEANT_TWICE or key.isdigit() for key in keys):
        return None
    return _repair(position, keys, _pause(random), random)


def restart(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`we need to uh we need more time`, `what about no wait we need more time`"""
    if random.random() < 0.2:
        opening = lexicon.continuation("", random.randint(2, 5), random)
        # A bare "no" or "sorry" between two clauses is as likely to be meant.
        phrase = random.choice([entry for entry in PHRASES["corrections"] if " " in entry])
        whole = len(opening) < 2 or len(tokens) < 3
        return None if whole else _repair(0, opening, phrase.split(), random)
    position = _phrase_start(tokens, lexicon, random)
    keys = _keys(tokens, position, random.choices((1, 2, 3, 4), (3, 4, 2, 1))[0])
    astray = lexicon.continuation(keys[-1], random.choices((1, 2, 3), (6, 3, 1))[0], random)
    if position + len(keys) >= len(tokens):
        return None
    # With no editing phrase, only words that break off can be told from a parallel phrase.
    if astray[-1] in lexicon.commonest and random.random() < 0.6:
        return _repair(position, keys + astray, _pause(random), random)
    return _repair(position, keys + astray, _correction(random), random)


def substitution(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`in may no wait june`, `in may sorry in june`"""
    places = range(1, len(tokens))
    classed = [at for at in places if tokens[at].key in _CLASSES or tokens[at].key.isdigit()]
    content = [at for at in places if tokens[at].key not in lexicon.commonest]
    if not classed and not content:
        return None
    position = random.choice(classed if classed and random.random() < 0.7 else content or classed)
    key = tokens[position].key
    if key.isdigit():
        wrong = [str(random.randrange(10 ** min(len(key), 4)))]
    elif key in _CLASSES:
        wrong = random.choice(_CLASSES[key]).split()
    else:
        wrong = lexicon.continuation(tokens[position - 1].key, 1, random)
    if wrong == [key] or (position not in classed and wrong[0] in lexicon.commonest):
        return None
    retraced = min(position, random.choices((0, 1, 2, 3), (5, 3, 2, 1))[0])
    # The speaker may get a word further before noticing.
    overrun = _keys(tokens, position + 1, random.choices((0, 1), (5, 1))[0])
    said = _keys(tokens, position - retraced, retraced) + wrong + overrun
    return _repair(position - retraced, said, _correction(random), random)


def fragment(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`the prin- principal`. The hyphen goes when an example's flags are dropped."""
    position = random.randrange(len(tokens))
    key = tokens[position].key
    if len(key) < 3 or not key.isalpha():
        return None
    part = key[: random.randint(1, min(5, len(key) - 2))]
    # Without its hyphen, "the- theory" would teach it to delete from "the theory".
    if part in ("a", "i") or (len(part) > 1 and lexicon.counts[part] > 3):
        return None
    retraced = min(position, random.choices((0, 1, 2), (7, 2, 1))[0])
    said = [*map(Token, _keys(tokens, position - retraced, retraced)), Token(part, cut_off=True)]
    return Edit(position - retraced, said, [REPARANDUM] * len(said))


def emphasis(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """Fluent: `a very very long day`"""
    places = [at for at, token in enumerate(tokens) if token.key in ("very", "really", "many")]
    if not places:
        return None
    position = random.choice(places)
    return Edit(position, [Token(tokens[position].key, comma=random.random() < 0.5)], [FLUENT])


def spoken_number(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """Fluent: a numeral read out as digits, some of them alike."""
    places = [
        at for at, t in enumerate(tokens) if len(t.key) > 2 and t.key.replace("-", "").isdigit()
    ]
    if not places:
        return None
    words = [Token(key) for key in fill("{digits} {digits}", random).split()]
    return Edit(random.choice(places), words, [FLUENT] * len(words), replaced=1)


def retrace(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`a long uh a short day`: only a hesitation and the words said again mark the slip."""
    places = [
        at
        for at in range(1, len(tokens))
        if tokens[at - 1].key in lexicon.commonest and tokens[at].key not in lexicon.commonest
    ]
    if not places:
        return None
    position = random.choice(places)
    wrong = lexicon.continuation(tokens[position - 1].key, 1, random)
    # An item of a list starts as the one before it does, hesitation or none.
    listed = any(token.comma or token.key in ("and", "or") for token in tokens[position:][:3])
    if listed or wrong == [tokens[position].key] or wrong[0] in lexicon.commonest:
        return None
    retraced = min(position, random.choices((1, 2, 3), (6, 3, 1))[0])
    said = _keys(tokens, position - retraced, retraced) + wrong
    return _repair(position - retraced, said, [random.choice(PHRASES["hesitations"])], random)


def marker(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """`it was you know very late`, `it was like very late`"""
    places = [at for at in range(1, len(tokens) - 1) if tokens[at - 1].key in PHRASES["linking"]]
    if not places:
        return None
    position = random.choice(places)
    # Before a noun, "like" compares.
    amount = tokens[position].key in _NUMBERS or tokens[position].key in ("very", "really", "so")
    words = [Token("like")] if amount and random.random() < 0.6 else [Token("you"), Token("know")]
    comma = random.random() < 0.8
    words = [
        tokens[position - 1]._replace(comma=comma),
        *words[:-1],
        words[-1]._replace(comma=comma),
    ]
    return Edit(position - 1, words, [FLUENT] + [MARKER] * (len(words) - 1), replaced=1)


def grammatical_repeat(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """Fluent: `said that this road` becomes `said that that road`, and `had a` `had had a`."""
    for at, (first, second) in enumerate(pairwise(token.key for token in tokens[:-1])):
        if at and first == "that" and second in ("this", "the", "it"):
            return Edit(at + 1, [Token("that")], [FLUENT], replaced=1)
        if at and first == "had" and second in ("a", "an", "no", "some", "enough", "to"):
            return Edit(at, [Token("had")], [FLUENT])
    return None


KINDS: dict[str, Generator] = {
    kind.__name__: kind
    for kind in (
        filler,
        repeat,
        restart,
        substitution,
        fragment,
        emphasis,
        spoken_number,
        retrace,
        marker,
        grammatical_repeat,
        slips.correction,
        slips.false_start,
        slips.retraction,
        slips.swap,
        slips.addition,
        slips.stutter,
        slips.late_correction,
        meant.alternative,
        meant.parallel,
    )
}


def mixture(weights: Mapping[str, float]) -> Generator:
    """Makes one edit of a random kind; None if the sentence has no place for that kind."""
    kinds, shares = zip(*((KINDS[k], w) for k, w in weights.items() if w), strict=True)

    def edit(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
        kind: Generator = random.choices(kinds, shares)[0]
        return kind(tokens, lexicon, random)

    return edit


def _keys(tokens: Sequence[Token], start: int, count: int) -> list[str]:
    return [token.key for token in tokens[start : start + count]]


def _phrase_start(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> int:
    """Speakers mostly go back to the start of the sentence, or to a function word."""
    weights = [4 if token.key in lexicon.commonest else 1 for token in tokens]
    weights[0] = 12
    return random.choices(range(len(tokens)), weights)[0]


def _pause(random: Random) -> list[str]:
    return [random.choice(PHRASES["hesitations"])] if random.random() < 0.3 else []


def _correction(random: Random) -> list[str]:
    phrase: str = random.choice(PHRASES["corrections"])
    return _pause(random) + phrase.split()


def _repair(position: int, reparandum: list[str], interregnum: list[str], random: Random) -> Edit:
    tokens = [Token(key) for key in reparandum + interregnum]
    for last in {len(reparandum) - 1, len(tokens) - 1}:
        tokens[last] = tokens[last]._replace(comma=random.random() < 0.8)
    labels = [REPARANDUM] * len(reparandum) + [INTERREGNUM] * len(interregnum)
    return Edit(position, tokens, labels)
