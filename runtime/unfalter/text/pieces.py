"""Word pieces: a word's spelling as rows of the embedding table."""

from collections.abc import Sequence

PADDING, UNKNOWN = 0, 1
SPECIAL_PIECES = ("[PAD]", "[UNK]")
CONTINUATION = "##"
PIECES_PER_WORD = 6

# Pieces are pooled, so the middle of a longer word would add nothing.
_LONGEST_WORD = 48


class Vocabulary:
    """Splits words by greedy longest match, as BERT does."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self.pieces = tuple(pieces)
        self._ids = {piece: index for index, piece in enumerate(self.pieces)}

    def __len__(self) -> int:
        return len(self.pieces)

    def __contains__(self, key: object) -> bool:
        return key in self._ids

    def encode(self, key: str) -> list[int]:
        """The ids of a normalised word, padded to `PIECES_PER_WORD`."""
        whole = self._ids.get(key)
        ids = [whole] if whole is not None else self._split(key)
        if len(ids) > PIECES_PER_WORD:
            # The ending says more about a word's part of speech than its middle does.
            ids = [*ids[: PIECES_PER_WORD - 1], ids[-1]]
        return ids + [PADDING] * (PIECES_PER_WORD - len(ids))

    def _split(self, key: str) -> list[int]:
        if not key or len(key) > _LONGEST_WORD:
            return [UNKNOWN]
        ids: list[int] = []
        start = 0
        while start < len(key):
            mark = CONTINUATION if start else ""
            for stop in range(len(key), start, -1):
                found = self._ids.get(mark + key[start:stop])
                if found is not None:
                    break
            ids.append(UNKNOWN if found is None else found)
            start = stop
        return ids
