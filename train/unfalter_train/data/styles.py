"""Examples as recognisers write them, for a model that reads marks and case."""

from itertools import compress
from random import Random

import numpy as np

from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, REPARANDUM
from unfalter.text.words import Token
from unfalter_corpora.generation import writing
from unfalter_corpora.generation.usage import Usage
from unfalter_train.data.examples import ONE_HOT, Example
from unfalter_train.recipes.schema import Examples

# What the side task predicts after a word. Class 0 is a word that it does not score.
MARKS = ("unscored", "none", "comma", "full stop", "question mark")

# Of the examples that keep their marks, and of those that do not: the shares in each case.
_CASES = {True: (88, 10, 2), False: (16, 77, 7)}
_NO_COMMAS, _NO_LAST_MARK, _DASH_APART = 0.1, 0.15, 0.35
_COMPLETED_WITHIN_WORDS = 4


def styled(example: Example, config: Examples, usage: Usage, random: Random) -> Example:
    """The example in one style or another. It may come back empty."""
    example = _with_hesitations(example, config.hesitations, random)
    is_marked = random.random() < config.keep_flags
    example = _less_fragments(example, is_marked, random.random() < config.keep_partial_words)
    if not example.tokens:
        return example
    labels, hidden = example.labels, None
    if is_marked:
        tokens = writing.with_drawn_marks(example.tokens, labels, random)
        tokens = writing.capitalised(tokens, usage.names, random)
        if random.random() < _NO_COMMAS:
            tokens = [token._replace(comma=False) for token in tokens]
        if random.random() < _NO_LAST_MARK:
            tokens[-1] = writing.unmarked(tokens[-1])
    else:
        hidden = _mark_classes(example)
        bare = [Token(t.key, capital=t.capital, capitals=t.capitals) for t in example.tokens]
        tokens = writing.capitalised(bare, usage.names, random)
    case = random.choices(("written", "lower", "upper"), _CASES[is_marked])[0]
    if case != "written":
        upper = case == "upper"
        tokens = [
            t._replace(capital=upper and t.key[:1].isalpha(), capitals=upper and _has_case(t))
            for t in tokens
        ]
    if is_marked and random.random() < _DASH_APART:
        return _with_dashes_apart(Example(tuple(tokens), example.targets))
    return Example(tuple(tokens), example.targets, hidden_marks=hidden)


def _has_case(token: Token) -> bool:
    return len(token.key) > 1 and token.key.islower()


def _with_hesitations(example: Example, rate: float, random: Random) -> Example:
    """A hesitation can stand anywhere and changes no label, so it must be no sign of a slip."""
    tokens, targets = example.tokens, example.targets
    for at in reversed(range(len(tokens))):
        if random.random() >= rate * (3 if not at or tokens[at - 1].full_stop else 1):
            continue
        before = targets[at - 1].argmax() if at else FLUENT
        label = INTERREGNUM if before in (REPARANDUM, INTERREGNUM) else FILLER
        if before == REPARANDUM == targets[at].argmax():
            label = REPARANDUM
        sound, head = writing.hesitation(random), tokens[:at]
        if at and sound.comma and writing.unmarked(head[-1]) == head[-1]:
            head = (*head[:-1], head[-1]._replace(comma=random.random() < 0.7))
        tokens = (*head, sound, *tokens[at:])
        targets = np.insert(targets, at, ONE_HOT[label], axis=0)
    return Example(tokens, targets)


def _less_fragments(example: Example, is_marked: bool, keep_partial_words: bool) -> Example:
    """Without its hyphen, a fragment that nothing completes would teach it to cut unknown words."""
    tokens = example.tokens

    def stays(at: int, token: Token) -> bool:
        if not token.cut_off:
            return is_marked or bool(token.key)
        following = tokens[at + 1 : at + 1 + _COMPLETED_WITHIN_WORDS]
        is_plain = is_marked or any(other.key.startswith(token.key) for other in following)
        return keep_partial_words and is_plain

    kept = [stays(at, token) for at, token in enumerate(tokens)]
    return Example(tuple(compress(tokens, kept)), example.targets[kept])


def _mark_classes(example: Example) -> tuple[int, ...] | None:
    """The marks after the fluent words, if the text was punctuated at all."""
    if not any(token.full_stop or token.question for token in example.tokens):
        return None
    return tuple(
        0 if label != FLUENT else 4 if t.question else 3 if t.full_stop else 1 + (t.comma or t.dash)
        for t, label in zip(example.tokens, example.labels, strict=True)
    )


def _with_dashes_apart(example: Example) -> Example:
    """A dash with a space before it is a word of its own, with the label of the one before."""
    tokens: list[Token] = []
    rows = []
    for at, token in enumerate(example.tokens):
        is_parted = token.dash and bool(token.key)
        tokens += [token._replace(dash=False), Token("", dash=True)] if is_parted else [token]
        rows += [at] * (1 + is_parted)
    return Example(tuple(tokens), example.targets[rows])
