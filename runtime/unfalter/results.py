"""What a stream hands back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal, NamedTuple, overload

from unfalter.decoding.decisions import Decision, Rule
from unfalter.decoding.hypothesis import Heard
from unfalter.decoding.reader import Reading
from unfalter.guards.rules import Guard
from unfalter.model.labels import LABELS, Label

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
    """The rule that kept the word, if it or its slip would have been removed."""
    confidence: float | None = field(default=None, compare=False)
    """The model's probability for its decision to cut the word or not; None while it waits."""
    start: float | None = None
    """In seconds, if the recogniser gave it."""
    end: float | None = None
    rule: Rule | None = None
    """The user's own rule that removed the word, if one did."""
    parts: tuple["Word", ...] = ()
    """The pieces of a joined word such as `we—we`, if any of them is removed."""

    def to_dict(self) -> dict[str, Any]:
        """The word as plain values, as `--json` writes it."""
        plain = {"text": self.text, "label": self.label, "removed": self.removed}
        optional = {
            "guard": self.guard,
            "confidence": self.confidence,
            "start": self.start,
            "end": self.end,
            "rule": self.rule,
            "parts": [part.to_dict() for part in self.parts] or None,
        }
        return plain | {"state": self.state} | {k: v for k, v in optional.items() if v is not None}


def word_of(reading: Reading, decisions: Sequence[Decision], state: State) -> Word:
    """A heard word with the decisions for its parts."""
    _, text, start, end = reading.heard
    if not decisions:
        return Word(text, "reparandum", True, state, None, 1.0, start, end, "loops")
    parts: tuple[Word, ...] = ()
    if len(decisions) > 1 and any(decision.removed for decision in decisions):
        pairs = zip(reading.parts, decisions, strict=True)
        parts = tuple(_word(Heard("", part.text), each, state, ()) for part, each in pairs)
    # A joined word speaks through its first part that stays.
    return _word(reading.heard, min(decisions, key=lambda each: each.removed), state, parts)


def _word(heard: Heard, decision: Decision, state: State, parts: tuple[Word, ...]) -> Word:
    label, confidence, removed, guard, rule = decision
    confidence = round(min(1.0, max(0.0, confidence)), 3)
    _, text, start, end = heard
    return Word(text, LABELS[label], removed, state, guard, confidence, start, end, rule, parts)


class WordsAndText(NamedTuple):
    """Consecutive words, and the clean text that they make."""

    words: tuple[Word, ...] = ()
    text: str = ""


class OpenWords(NamedTuple):
    """The words that are not yet committed. They change with each call, and are seldom read."""

    tentative: Sequence[Reading] = ()
    decisions: Sequence[Decision] = ()
    """One for each of their parts."""
    waiting: Sequence[Heard] = ()
    text: str = ""

    def words(self) -> Iterator[Word]:
        """Each as a `Word`."""
        at = 0
        for reading in self.tentative:
            yield word_of(reading, self.decisions[at : at + len(reading.parts)], "tentative")
            at += len(reading.parts)
        for _, text, start, end in self.waiting:
            yield Word(text, None, False, "waiting", start=start, end=end)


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
    _committed: WordsAndText
    _open: OpenWords
    final: bool
    """Whether the segment has ended."""
    reopened_from: int | None = None
    """If this hypothesis rewrote words so as to reopen committed ones: the first one's index."""

    @property
    def committed(self) -> str:
        """The start of `text` that is settled."""
        return "".join((*self._blocks.texts, self._committed.text))

    @property
    def text(self) -> str:
        """What to show now."""
        return "".join((*self._blocks.texts, self._committed.text, self._open.text))

    @property
    def words(self) -> Sequence[Word]:
        """Every word heard, removed and waiting ones included."""
        return Words(self._blocks.words, (*self._committed.words, *self._open.words()))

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
