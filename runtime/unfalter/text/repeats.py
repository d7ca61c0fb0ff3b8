"""Repeat features: which earlier words a word says again.

Most reparanda are rough copies of their repairs. A small model is slow to learn to compare
words, and cannot compare those outside its vocabulary, so it is told. The graph derives the
distances and the attention biases from these links.
"""

from collections.abc import Sequence

ABSENT, UNRELATED, SAME, SIMILAR = range(4)

_LINK_BYTES = 4
_UNRELATED = UNRELATED.to_bytes(_LINK_BYTES, "little")
_NO_INITIAL = " "  # No key starts with a space.


class Linker:
    """Links each word of an utterance to the `size` places that end with its own."""

    def __init__(self, size: int, earlier: Sequence[str] = ()) -> None:
        earlier = earlier[max(0, len(earlier) + 1 - size) :]
        absent = size - len(earlier)
        self._keys = [""] * absent + list(earlier)
        self._initials = "".join([key[:1] or _NO_INITIAL for key in self._keys])
        self._unlinked = bytearray(_LINK_BYTES * absent) + _UNRELATED * len(earlier)

    def link(self, key: str) -> bytearray:
        """Take the next word, and give its links as little-endian int32s, oldest first.

        It is similar to a word that it completes (`re`, `rearrange`), and to one that differs
        only after an apostrophe (`it's`, `it`, `it'll`).
        """
        keys, initials, initial = self._keys, self._initials[1:], key[:1]
        del keys[0]
        row = self._unlinked = self._unlinked[_LINK_BYTES:] + _UNRELATED
        # Only words with the same initial can be linked, and one search finds them all.
        if key and initial in initials:
            row, at = row[:], initials.find(initial)
            while at >= 0:
                other = keys[at]
                if other == key:
                    row[_LINK_BYTES * at] = SAME
                elif key.startswith(other) or ("'" in other and _stem(other) == _stem(key)):
                    row[_LINK_BYTES * at] = SIMILAR
                at = initials.find(initial, at + 1)
        keys.append(key)
        self._initials = initials + (initial or _NO_INITIAL)
        return row


def _stem(key: str) -> str:
    return key.partition("'")[0]
