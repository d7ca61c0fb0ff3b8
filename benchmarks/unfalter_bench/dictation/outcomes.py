"""What became of one dictation. The dictations' README defines the four outcomes."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from unfalter.model.labels import REPARANDUM
from unfalter.text.lexicon import HESITATIONS
from unfalter.text.words import tokenize
from unfalter_corpora.dictations import Dictation

Outcome = Literal["right", "missed", "garbled", "lost"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
HARMFUL = ("garbled", "lost")

_BETWEEN_WORDS = re.compile(r"\s+|--?|\.\.\.|[\u2010-\u2015\u2026]")


def plain_words(text: str) -> list[str]:
    """The words without case or punctuation, and with those that a dash joins taken apart."""
    return [key for word in _BETWEEN_WORDS.split(text) if (key := tokenize(word).key)]


def outcome(dictation: Dictation, shown: str) -> Outcome:
    """Either copy of a repeat counts, since only the words are compared."""
    in_slips = {at for slip in dictation.slips for at in slip}
    meant = _words(dictation, (at for at in range(len(dictation.words)) if at not in in_slips))
    found = plain_words(shown)
    if found == meant:
        return "right"
    if not _is_within(meant, found):
        return "lost"
    return "missed" if _has_only_whole_slips(dictation, _spoken(found)) else "garbled"


def _has_only_whole_slips(dictation: Dictation, found: list[str]) -> bool:
    """Walk the dictation, and keep each place in `found` that the walk could have reached."""
    places, start = {0}, 0

    def after(words: list[str]) -> set[int]:
        return {at + len(words) for at in places if found[at : at + len(words)] == words}

    for slip in dictation.slips:
        places = after(_spoken(_words(dictation, range(start, slip.start))))
        said, start = _spoken(_words(dictation, slip)), slip.stop
        if _is_stutter(dictation, slip):
            for word in said:
                places |= after([word])
        else:
            places |= after(said)
    return len(found) in after(_spoken(_words(dictation, range(start, len(dictation.words)))))


def _is_stutter(dictation: Dictation, slip: range) -> bool:
    """Whether each of its words is said again, or completed, just after it."""
    said = _spoken(_words(dictation, slip))
    taken_back = _spoken(_words(dictation, (n for n in slip if dictation.labels[n] == REPARANDUM)))
    following = _spoken(_words(dictation, range(slip.stop, len(dictation.words))))[: len(said)]
    return said == taken_back and all(any(w.startswith(key) for w in following) for key in said)


def _words(dictation: Dictation, places: Iterable[int]) -> list[str]:
    return plain_words(" ".join(dictation.words[at] for at in places))


def _spoken(keys: list[str]) -> list[str]:
    return [key for key in keys if key not in HESITATIONS]


def _is_within(wanted: Sequence[str], found: Sequence[str]) -> bool:
    rest = iter(found)
    return all(key in rest for key in wanted)
