"""Finding, in a recogniser's whole hypothesis, the end of what `take_committed` has taken."""

import re
from collections.abc import Sequence

from unfalter.text.words import tokenize

_TAIL_CHARACTERS = 200
# A rewrite of the last taken words is looked for this far on either side of their likely place.
_DRIFT_WORDS = 400
_ANCHOR_WORDS = 5
_WORD = re.compile(r"\S+")


class TakenWords:
    """Remembers how many words were taken and the last few of them, but not the rest."""

    def __init__(self) -> None:
        self._words, self._end, self._tail = 0, 0, ""

    def extend(self, text: str) -> None:
        """Note that this text, as it was heard, has been taken too."""
        self._words += len(text.split())
        self._end += len(text)
        self._tail = (self._tail + text)[-_TAIL_CHARACTERS:]

    def rest(self, hypothesis: str, held: str) -> str:
        """The hypothesis less the taken words. `held` is what followed them until now."""
        in_place = hypothesis.startswith(self._tail, self._end - len(self._tail))
        if not in_place or hypothesis[self._end : self._end + 1].strip():
            words = list(_WORD.finditer(hypothesis))
            count = self._count_taken([tokenize(word[0]).key for word in words], held)
            if count is None:
                return ""
            end = words[count - 1].end() if count else 0
            self._words, self._end = count, end
            self._tail = hypothesis[max(0, end - _TAIL_CHARACTERS) : end]
        rest = hypothesis[self._end :]
        return " " + rest if rest[:1].strip() else rest

    def _count_taken(self, new: list[str], held: str) -> int | None:
        """Align the rewritten words with the old. None if the hypothesis stops short."""
        # A tail that is cut to length may begin inside a word.
        tail = self._tail.split()[len(self._tail) < self._end :] or self._tail.split()
        taken = len(tail)
        old = [tokenize(word).key for word in (*tail, *held.split())]
        likely = _nearest_place(old, taken, new, self._words)
        if likely >= taken and new[likely - taken : likely] == old[:taken]:
            return likely
        first = max(0, likely - _DRIFT_WORDS)
        pairs = _common(old, new[first : likely + _DRIFT_WORDS])
        before = [pair for pair in pairs if pair[0] < taken]
        if len(pairs) > len(before):
            # Count back from the first open word that is still there.
            at, place = pairs[len(before)]
            count = max(place - (at - taken), before[-1][1] + 1 if before else 0)
        elif before:
            count = before[-1][1] + taken - before[-1][0]
        else:
            # Nothing says that these words were seen before, and to drop them could lose speech.
            return 0 if new else None
        return None if first + count > len(new) else first + count


def _nearest_place(old: Sequence[str], taken: int, new: Sequence[str], expected: int) -> int:
    """Where in `new` most runs of `old` put the end of its first `taken` words.

    Of equally good places, the nearest to `expected` wins, since speech repeats itself.
    """
    starts: dict[tuple[str, ...], list[int]] = {}
    for at in range(len(old) + 1 - _ANCHOR_WORDS):
        starts.setdefault(tuple(old[at : at + _ANCHOR_WORDS]), []).append(at)
    votes = {expected: 0}
    for place in range(len(new)):
        for at in starts.get(tuple(new[place : place + _ANCHOR_WORDS]), ()):
            votes[place + taken - at] = votes.get(place + taken - at, 0) + 1
    return max(votes, key=lambda end: (votes[end], -abs(end - expected)))


def _common(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The places of the words that both have, in order: the longest run, then those around it."""
    from difflib import SequenceMatcher  # Seldom needed, so start-up does not pay for it.

    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return [(at + step, place + step) for at, place, size in blocks for step in range(size)]
