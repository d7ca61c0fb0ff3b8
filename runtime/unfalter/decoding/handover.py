"""Finding, in a recogniser's whole hypothesis, the end of the words that were handed over."""

import re

from unfalter.text.words import tokenize

_TAIL_CHARACTERS = 200
# How far a rewrite of earlier words may move that end, and still be followed.
_DRIFT_CHARACTERS = 2000
_WORD = re.compile(r"\S+")


class Handover:
    """Remembers where the handed words end and the last few of them, but not the rest."""

    def __init__(self) -> None:
        self._end, self._tail = 0, ""

    def extend(self, text: str) -> None:
        """Note that this text, as it was heard, has been handed over too."""
        self._end += len(text)
        self._tail = (self._tail + text)[-_TAIL_CHARACTERS:]

    def rest(self, hypothesis: str, held: str) -> str:
        """The hypothesis less the handed words. `held` is what followed them until now."""
        in_place = hypothesis.startswith(self._tail, self._end - len(self._tail))
        if not in_place or hypothesis[self._end : self._end + 1].strip():
            end = self._find_end(hypothesis, held)
            if end is None:
                return ""
            self._end, self._tail = end, hypothesis[max(0, end - _TAIL_CHARACTERS) : end]
        rest = hypothesis[self._end :]
        return " " + rest if rest[:1].strip() else rest

    def _find_end(self, hypothesis: str, held: str) -> int | None:
        """Align the rewritten words with the old. None if the hypothesis stops short."""
        first = max(0, self._end - _DRIFT_CHARACTERS)
        words = list(_WORD.finditer(hypothesis, first, self._end + _DRIFT_CHARACTERS))
        handed = len(self._tail.split())
        old = [tokenize(word).key for word in f"{self._tail} {held}".split()]
        pairs = _common(old, [tokenize(word[0]).key for word in words])
        before = [pair for pair in pairs if pair[0] < handed]
        if len(pairs) > len(before):
            # Count back from the first open word that is still there.
            at, place = pairs[len(before)]
            count = max(place - (at - handed), before[-1][1] + 1 if before else 0)
        elif before:
            count = before[-1][1] + handed - before[-1][0]
        else:
            # Nothing says that these words were seen before, and to drop them could lose speech.
            return 0 if hypothesis.strip() else None
        return None if count > len(words) else words[count - 1].end() if count else first


def _common(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The places of the words that both have, in order: the longest run, then those around it."""
    from difflib import SequenceMatcher  # Seldom needed, so start-up does not pay for it.

    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return [(at + step, place + step) for at, place, size in blocks for step in range(size)]
