"""Which word each piece of a copy is all or part of, in linear time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from unfalter.formats.transcript.words import letters

# After a difference, one shared word is trusted only this near. Further on, it takes two.
_NEAR = 4


def align(pieces: Sequence[str], words: Sequence[str]) -> list[int | None]:
    """For each piece, the place of its word; None if the words do not have it."""
    if pieces == words:
        return list(range(len(words)))
    ours, theirs = list(map(letters, pieces)), list(map(letters, words))
    anchors = _Anchors(ours, theirs)
    owners: list[int | None] = []
    place = 0
    while (at := len(owners)) < len(pieces):
        more = place < len(words)
        count = _spelling(pieces, at, words[place]) if more else 0
        if more and not count and ours[at]:
            count = _spelling(ours, at, theirs[place])
        if count:
            owners += [place] * count
            place += 1
        elif not ours[at]:
            # Punctuation that stands alone goes with the word before it.
            owners.append(owners[-1] if owners else None)
        elif more and not theirs[place]:
            place += 1
        else:
            skip_to, place = anchors.after(at, place)
            owners += [None] * (skip_to - at)
    return owners


def _spelling(pieces: Sequence[str], first: int, word: str) -> int:
    """How many pieces from `first` on spell the word; 0 if they do not."""
    length = 0
    for at in range(first, len(pieces)):
        if not word.startswith(pieces[at], length):
            break
        length += len(pieces[at])
        if length == len(word):
            return at + 1 - first
    return 0


class _Anchors:
    """Finds where two lists of words agree again."""

    def __init__(self, ours: list[str], theirs: list[str]) -> None:
        self._ours, self._theirs = ours, theirs

    @cached_property
    def _places(self) -> dict[tuple[str, ...], list[int]]:
        places = defaultdict(list)
        for place in range(len(self._theirs)):
            places[tuple(self._theirs[place : place + 2])].append(place)
        return places

    def after(self, at: int, place: int) -> tuple[int, int]:
        """The pair of places that skips the fewest words; the ends if there is none."""
        ours, theirs = self._ours, self._theirs
        best = len(ours), len(theirs)
        for ahead in range(at, len(ours)):
            if ahead + place >= sum(best):
                break
            if not ours[ahead]:
                continue
            near = range(place, min(place + _NEAR - (ahead - at), len(theirs)))
            found = [other for other in near if theirs[other] == ours[ahead]]
            far = self._places.get(tuple(ours[ahead : ahead + 2]), [])
            first = bisect_left(far, place)
            found += far[first : first + 1]
            if found and ahead + found[0] < sum(best):
                best = ahead, found[0]
        return best
