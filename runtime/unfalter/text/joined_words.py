"""Words that are written as one and were said as several: `we—we`, `b-b-bridge`."""

import re
from itertools import pairwise

from unfalter.text.lexicon import ANSWERS, ENGLISH, HESITATIONS, PREFIXES, SAID_TWICE
from unfalter.text.words import tokenize

# A longer chain is more likely a drawing or an identifier, and would fill the model's window.
_MOST_PARTS = 8
_LONGEST_WORD = 200
_AFTER_DASH = re.compile(
    r"(?:(?<=[^\W_][\u2014\u2015\u2026])|(?<=[^\W_]--)|(?<=[^\W_]\.\.\.)|(?<=[^\W\d_]\u2013))"
    r"(?=[^\W_])"
)
_AFTER_HYPHEN = re.compile(r"(?<=[^\W\d_][-\u2010\u2011])(?=[^\W\d_])")
_NOT_SPEECH = re.compile(r"[/\\@=_`<>]")
_VOWEL = re.compile(r"[aeiouy]")


def split_joined(text: str) -> list[str]:
    """A word's parts, each with the mark that follows it. Most words are one part."""
    if text.isalnum() or len(text) > _LONGEST_WORD or _NOT_SPEECH.search(text):
        return [text]
    parts = [part for piece in _AFTER_DASH.split(text) for part in _split_hyphens(piece)]
    return parts if len(parts) <= _MOST_PARTS else [text]


def _split_hyphens(text: str) -> list[str]:
    """Hyphens mostly make one word, so they part only a stutter or a hesitation."""
    pieces = _AFTER_HYPHEN.split(text)
    keys = [tokenize(piece).key for piece in pieces]
    if len(pieces) == 1 or tokenize(text).key in ANSWERS:
        return [text]
    if HESITATIONS.issuperset(keys) or {"uh", "um"}.intersection(keys[1:-1]):
        return pieces
    tries = 0
    for first, second in pairwise(keys):
        if not second.startswith(first):
            break
        tries += 1
    if tries and _is_stutter(keys[:tries], keys[tries]):
        return [*pieces[:tries], "".join(pieces[tries:])]
    return [text]


def _is_stutter(tries: list[str], word: str) -> bool:
    """`th-think` and `I-I` are; `re-read`, `t-test`, `so-so` and `ha-ha-ha` are not."""
    if word in ENGLISH or word.partition("'")[0] in ENGLISH:
        return not SAID_TWICE.issuperset(tries)
    if word == tries[0]:
        return False
    first = tries[0]
    is_fragment = len(first) == 2 or (len(first) == 3 and not _VOWEL.search(first))
    return len(tries) > 1 or (is_fragment and first not in PREFIXES)
