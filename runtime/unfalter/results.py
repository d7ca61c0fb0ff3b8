"""What a stream hands back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, NamedTuple, overload

from unfalter.guards.rules import Guard
from unfalter.model.labels import Label

State = Literal["waiting", "tentative", "committed"]

BLOCK_WORDS = 64


@dataclass(frozen=True, slots=True)
class Word:
    """One whitespace-separated word, as it was heard."""

    text: str
    label: Label | None
    """The model's own label; None while the word waits."""
    removed: bool
    state: State
    guard: Guard | None = None
    """The rule that kept the word, if its label would have had it removed."""

    def to_dict(self) -> dict[str, Any]:
        """The word as plain values, as `--json` writes it."""
        plain = {"text": self.text, "label": self.label, "removed": self.removed}
        return plain | {"state": self.state} | ({"guard": self.guard} if self.guard else {})


# Consecutive words and the clean text that they make. Each word makes two, so it is a plain tuple.
Passage = tuple[tuple[Word, ...], str]


class Blocks(NamedTuple):
    """The committed words that a stream's results share."""

    words: tuple[tuple[Word, ...], ...] = ()
    """`BLOCK_WORDS` in each."""
    texts: tuple[str, ...] = ()
    """Their clean text, in a few long parts."""


class Words(Sequence[Word]):
    """A read-only view: full blocks that a stream shares between its results, and the rest."""

    __slots__ = ("_blocks", "_rest")

    def __init__(self, blocks: tuple[tuple[Word, ...], ...], rest: tuple[Word, ...]) -> None:
        self._blocks, self._rest = blocks, rest

    def __len__(self) -> int:
        return len(self._blocks) * BLOCK_WORDS + len(self._rest)

    def __iter__(self) -> Iterator[Word]:
        return chain(*self._blocks, self._rest)

    @overload
    def __getitem__(self, index: int) -> Word: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Word, ...]: ...
    def __getitem__(self, index: int | slice) -> Word | tuple[Word, ...]:
        if isinstance(index, slice):
            return tuple(self[at] for at in range(len(self))[index])
        at = range(len(self))[index]
        in_blocks = len(self._blocks) * BLOCK_WORDS
        if at >= in_blocks:
            return self._rest[at - in_blocks]
        return self._blocks[at // BLOCK_WORDS][at % BLOCK_WORDS]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words | tuple | list) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Result:
    """The current segment at one moment. Later calls on the stream do not change it."""

    _blocks: Blocks
    _committed: Passage
    _open: Passage
    final: bool
    """Whether the segment has ended."""
    reopened_from: int | None = None
    """If this hypothesis rewrote words so as to reopen committed ones: the first one's index."""

    @property
    def committed(self) -> str:
        """The start of `text` that is settled."""
        return "".join((*self._blocks.texts, self._committed[1]))

    @property
    def text(self) -> str:
        """What to show now."""
        return "".join((*self._blocks.texts, self._committed[1], self._open[1]))

    @property
    def words(self) -> Sequence[Word]:
        """Every word heard, removed and waiting ones included."""
        return Words(self._blocks.words, self._committed[0] + self._open[0])

    def to_dict(self) -> dict[str, Any]:
        """The result as plain values, as `--json` writes it."""
        plain = {
            "text": self.text,
            "committed": self.committed,
            "final": self.final,
            "words": [word.to_dict() for word in self.words],
        }
        if self.reopened_from is not None:
            plain["reopened_from"] = self.reopened_from
        return plain

    def _content(self) -> tuple[object, ...]:
        # `reopened_from` is about how the stream got here, so it takes no part in equality.
        return self.text, self.committed, self.final, self.words

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def __repr__(self) -> str:
        return f"Result(text={self.text!r}, committed={self.committed!r}, final={self.final})"
