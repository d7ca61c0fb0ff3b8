"""Words as RoBERTa reads them: written out, in its own pieces, several texts to a row."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from unfalter.text.words import Token
from unfalter_train.data.packing import Arrays, RowPacker, Span
from unfalter_train.recipes.schema import ROBERTA_WINDOW_WORDS

ROW_PIECES = 2 * ROBERTA_WINDOW_WORDS + 2
_MOST_PIECES_A_WORD = 6
# With its punctuation, and its share of the pieces that open and close a text.
_PIECES_A_WORD, _PIECES_A_BARE_WORD = 1.4, 1.35

Place = tuple[int, NDArray[np.intp]]


def rows_for(words: float, marks: bool) -> int:
    """How many rows this many words usually fill."""
    return math.ceil(words * (_PIECES_A_WORD if marks else _PIECES_A_BARE_WORD) / ROW_PIECES)


class Speller:
    """Turns a text's tokens into the ids of a pre-trained model's tokenizer."""

    def __init__(self, name: str, marks: bool) -> None:
        import transformers

        self._marks = marks
        self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
        self._known: dict[Token, list[int]] = {}

    def spell(self, tokens: Sequence[Token]) -> tuple[list[int], list[int]]:
        """The text's ids, and the place among them of each word's first piece."""
        words = [self._word(token) for token in (tokens if self._marks else _bare(tokens))]
        limit = _MOST_PIECES_A_WORD
        while sum(min(limit, len(word)) for word in words) + 2 > ROW_PIECES:
            limit -= 1
        ids, firsts = [self._tokenizer.bos_token_id], []
        for word in words:
            firsts.append(len(ids))
            # The last piece is the word's punctuation, if it has any.
            ids += word if len(word) <= limit else [*word[: limit - 1], word[-1]]
        return [*ids, self._tokenizer.eos_token_id], firsts

    def _word(self, token: Token) -> list[int]:
        if token not in self._known:
            written = " " + token.written()
            self._known[token] = self._tokenizer.encode(written, add_special_tokens=False)
        return self._known[token]


def _bare(tokens: Sequence[Token]) -> list[Token]:
    """Hyphens, and full stops between sentences. The closing piece stands for the last stop."""
    inner = [Token(t.key, t.cut_off, full_stop=t.full_stop or t.question) for t in tokens[:-1]]
    return [*inner, Token(tokens[-1].key, tokens[-1].cut_off)]


class Rows:
    """One batch of the network's inputs, as it is filled."""

    def __init__(self, count: int) -> None:
        self._packer = RowPacker(count, ROW_PIECES)
        self._ids = np.zeros((count, ROW_PIECES), np.int32)

    def add(self, ids: list[int], firsts: list[int]) -> Place | None:
        """Put a spelled text in, and give its row and its words' columns; None if it is full."""
        cells = self._packer.place(Span(0, len(ids), True))
        if not cells:
            return None
        self._ids[cells] = ids
        return cells[0], cells[1].start + np.array(firsts)

    def add_all(self, spelled: Sequence[tuple[list[int], list[int]]]) -> list[Place | None]:
        """`add` for each text. The longest go in first, so that the short ones fill the gaps."""
        places: list[Place | None] = [None] * len(spelled)
        for index in sorted(range(len(spelled)), key=lambda index: -len(spelled[index][0])):
            places[index] = self.add(*spelled[index])
        return places

    @property
    def arrays(self) -> Arrays:
        """`ids`, their `places` in their own texts, and which of the `texts` each belongs to."""
        packed = self._packer.arrays
        return {"ids": self._ids, "places": packed["words"], "texts": packed["windows"]}
