"""One copy of some words in a file: where each word is written, and making the cuts there."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter

from unfalter.formats.transcript.respelling import edges, respell, spread
from unfalter.formats.transcript.words import Chunk, Spoken, Time, letters

_SPACE_AND_PIECE = re.compile(r"(\s*+)(\S+)")


@dataclass(slots=True, eq=False)
class Piece:
    """As much of one word as one chunk holds."""

    chunk: Chunk
    space: str
    """The whitespace before it."""
    text: str
    is_first: bool
    is_last: bool
    word: Spoken | None = None
    """None for what is not in the transcript, such as a speaker's label. That is left alone."""


def pieces_of(chunks: Iterable[Chunk]) -> Iterator[Piece]:
    """The chunks, parted at whitespace."""
    for chunk in chunks:
        found = _SPACE_AND_PIECE.findall(chunk.text.rstrip())
        for at, (space, text) in enumerate(found):
            yield Piece(chunk, space, text, at == 0, at == len(found) - 1)


def joining(texts: Sequence[str]) -> list[bool]:
    """Which of some chunks go on with the word before them.

    Whisper puts a space before each word, so there a chunk with none is the rest of a word. Other
    writers strip each chunk, or each sentence after the first, and a missing space means nothing.
    """
    filled = [text for text in texts if text.strip()]
    spaced = sum(text[0].isspace() for text in filled)
    are_short = all(len(text.split(maxsplit=1)) == 1 for text in filled)
    if not spaced or not (are_short or 2 * spaced >= len(filled)):
        return [False] * len(texts)
    joins, last = [], " "
    for text in texts:
        opens_sentence = last in ".?!" and (text[:1].isupper() or not are_short)
        joins.append(bool(text[:1].strip() and last.strip()) and not opens_sentence)
        last = text[-1:] or last
    return joins


class Copy:
    """Pieces that are tied to their words. A `bare` copy has no capitals and no punctuation."""

    def __init__(self, pieces: list[Piece], bare: bool = False) -> None:
        self._pieces, self._bare = pieces, bare
        for word, group in self._by_word():
            if word:
                _learn(word, group)

    def _by_word(self) -> Iterator[tuple[Spoken | None, list[Piece]]]:
        return ((word, list(group)) for word, group in groupby(self._pieces, attrgetter("word")))

    def write(self) -> None:
        """Give each chunk its new text, once the words are cleaned."""
        marks = not self._bare and self._is_punctuated()
        changed: dict[Piece, str] = {}
        for word, group in self._by_word():
            if word and word.written is None:
                changed |= dict.fromkeys(group, "")
            elif word and word.written and word.written != word.text:
                texts = [piece.text for piece in group]
                new = respell("".join(texts), word.text, word.written, not self._bare, marks)
                changed |= zip(group, _spaced(group, spread(texts, new)), strict=True)
        self._keep_marks_apart(changed)
        for chunk, shared in groupby(self._pieces, attrgetter("chunk")):
            pieces = list(shared)
            if any(piece in changed for piece in pieces):
                chunk.written = _rewritten(pieces, changed)

    def _is_punctuated(self) -> bool:
        """Some lists of words leave out the punctuation that the text has."""
        ends = [
            bool(edges(group[-1].text)[2]) or not letters(group[-1].text)
            for word, group in self._by_word()
            if word and edges(word.text)[2]
        ]
        return 2 * sum(ends) >= len(ends)

    def _keep_marks_apart(self, changed: dict[Piece, str]) -> None:
        """Where a full stop is a chunk of its own, it stays one when the word before it goes."""
        kept = [at for at, piece in enumerate(self._pieces) if changed.get(piece, piece.text)]
        for at, following in pairwise([*kept, len(self._pieces)]):
            piece = self._pieces[at]
            new = changed.get(piece, "")
            if not (mark := edges(new)[2]) or edges(piece.text)[2] or not piece.is_last:
                continue
            for other in reversed(self._pieces[at + 1 : following]):
                if other.text == other.chunk.text and not letters(other.text):
                    changed[piece], changed[other] = new.removesuffix(mark), mark
                    break


def _learn(word: Spoken, pieces: list[Piece]) -> None:
    """Take the speaker and the times that a word's chunks have."""
    starts = [_time(piece.chunk.start, piece.is_first) for piece in pieces]
    ends = [_time(piece.chunk.end, piece.is_last) for piece in reversed(pieces)]
    start, end = next(filter(None, starts), None), next(filter(None, ends), None)
    if start and (start.exact or not word.start):
        word.start = start
    if end and (end.exact or not word.end):
        word.end = end
    if pieces[0].chunk.speaker is not None:
        word.speaker = pieces[0].chunk.speaker


def _time(time: Time | None, at_edge: bool) -> Time | None:
    return time if at_edge or not time else Time(time.seconds, False)


def _spaced(pieces: list[Piece], texts: list[str]) -> list[str]:
    """If a word loses its first chunks, the next takes the space that opened the word."""
    first = next((at for at, text in enumerate(texts) if text), 0)
    if first and pieces[0].space and not pieces[first].space:
        texts[first] = " " + texts[first]
    return texts


def _rewritten(pieces: list[Piece], changed: dict[Piece, str]) -> str:
    """A chunk's text. It starts and ends with the whitespace that it had, and keeps its lines."""
    chunk = pieces[0].chunk
    parts: list[str] = []
    space = ""
    for piece in pieces:
        if parts:
            space = max(space or piece.space, piece.space, key=_line_breaks)
        elif piece.is_first or (chunk.joins and not space):
            space = piece.space
        if text := changed.get(piece, piece.text):
            parts += space, text
            space = ""
    return "".join(parts) + chunk.text[len(chunk.text.rstrip()) :] if parts else ""


def _line_breaks(space: str) -> int:
    return space.count("\n") or space.count("\r")
