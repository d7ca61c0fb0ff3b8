"""New labelled examples made from one that has a slip, so that none is learned by heart."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from unfalter.model.labels import FLUENT, INTERREGNUM, REPARANDUM
from unfalter.text.lexicon import CORRECTIONS, HESITATIONS, NUMBERS
from unfalter.text.words import Token
from unfalter_corpora.generation.editing_phrases import editing_phrases
from unfalter_corpora.generation.edits import Edit
from unfalter_corpora.generation.meant import joined_on
from unfalter_corpora.generation.usage import Usage

_SWAPPED_SHARE = 0.3
_RARE_SHARE = 0.2
# Said twice, a word may be a slip or an idiom, and another in its place need not be the same.
_NEAR_WORDS = 2


class _Slip(NamedTuple):
    """Its reparandum is `start:phrase`, and its interregnum `phrase:stop`."""

    start: int
    phrase: int
    stop: int


def with_other_words(
    tokens: Sequence[Token], labels: Sequence[int], usage: Usage, random: Random
) -> tuple[Token, ...]:
    """The same sentence about other things. A word changes everywhere, so a repeat stays one.

    Some become rare words, wherever they stand, so that being unknown says nothing of a label.
    """
    keys = [token.key for token in tokens]
    fixed = {*HESITATIONS, *CORRECTIONS}
    for at, (token, label) in enumerate(zip(tokens, labels, strict=True)):
        following = keys[at + 1 : at + 1 + _NEAR_WORDS]
        if label not in (FLUENT, REPARANDUM) or (label == FLUENT and token.key in following):
            fixed.add(token.key)
        elif label == REPARANDUM:
            completed = [k for k in keys[at + 1 :] if k != token.key and k.startswith(token.key)]
            if completed and token.key not in usage.function_words:
                fixed.update((token.key, *completed))
    swaps: dict[str, str] = {}
    for token in tokens:
        if usage.is_content(token) and token.key not in fixed and random.random() < _SWAPPED_SHARE:
            other = usage.other(token, random)
            is_number = token.key in NUMBERS or not token.key.isalpha()
            if usage.rare and not is_number and random.random() < _RARE_SHARE * (1 + token.capital):
                other = Token(random.choice(usage.rare))
            if other and other.key not in (*keys, *swaps.values()) and other.key not in fixed:
                swaps.setdefault(token.key, other.key)
    return tuple(t._replace(key=swaps[t.key]) if t.key in swaps else t for t in tokens)


def with_other_slip(tokens: Sequence[Token], labels: Sequence[int], random: Random) -> Edit | None:
    """One of the sentence's slips, said another way, or left out, or turned into what is meant."""
    if not (slips := _slips(labels)):
        return None
    slip = random.choice(slips)
    start, phrase, stop = slip
    kind = editing_phrases().kind_of(list(tokens[phrase:stop]))
    if stop == len(tokens):
        return None
    choice = random.random()
    if choice < 0.12:
        return Edit(start, [], [], stop - start)
    if not kind:
        return None
    if choice < 0.24 and kind == "correction" and phrase - start <= 5:
        both = joined_on(tokens[start:phrase], random)
        return Edit(start, both, [FLUENT] * len(both), stop - start)
    said = editing_phrases().draw(kind, random) if choice < 0.8 else list(tokens[phrase:stop])
    if kind == "correction" and random.random() < 0.4:
        return _retraced(tokens, labels, slip, said, random)
    return Edit(phrase, said, [INTERREGNUM] * len(said), stop - phrase)


def _retraced(
    tokens: Sequence[Token], labels: Sequence[int], slip: _Slip, said: list[Token], random: Random
) -> Edit | None:
    """The repair goes back one word less, or a few words more."""
    start, phrase, stop = slip
    editing = [INTERREGNUM] * len(said)
    if phrase - start > 1 and tokens[start].key == tokens[stop].key and random.random() < 0.6:
        marks = [FLUENT] + [REPARANDUM] * (phrase - start - 1) + editing
        return Edit(start, [*tokens[start:phrase], *said], marks, stop + 1 - start)
    first = max(0, start - random.randint(1, 3))
    again = tokens[first:start]
    if any(labels[first:start]) or any(token.full_stop or token.question for token in again):
        return None
    marks = [REPARANDUM] * (phrase - first) + editing + [FLUENT] * len(again)
    return Edit(first, [*tokens[first:phrase], *said, *again], marks, stop - first)


def _slips(labels: Sequence[int]) -> list[_Slip]:
    found, at = [], 0
    while at < len(labels):
        start = at
        while at < len(labels) and labels[at] == REPARANDUM:
            at += 1
        phrase = at
        while at < len(labels) and labels[at] == INTERREGNUM:
            at += 1
        if phrase > start:
            found.append(_Slip(start, phrase, at))
        at = max(at, start + 1)
    return found
