"""A transcript: its words, and every copy that a file has of them."""

import re
from collections.abc import Iterable, Sequence

from unfalter.cleaner import Cleaner
from unfalter.formats.transcript.alignment import align
from unfalter.formats.transcript.copies import Copy, Piece, pieces_of
from unfalter.formats.transcript.sounds import speech_only
from unfalter.formats.transcript.turns import Turn, clean_turns
from unfalter.formats.transcript.words import Chunk, Spoken
from unfalter.limits import check_words

# Lines that are shorter than this, on average, are a word each and mean nothing as lines.
_WORDS_A_LINE = 1.5
_LABEL_WORDS = 4
_NUMBERED_LABEL = re.compile(r"(?:speaker|channel) ?\w+")


class Transcript:
    """A format gives it chunks. After `clean`, the format writes back each chunk's `written`."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._runs: list[tuple[list[Spoken], bool]] = []
        self._copies: list[Copy] = []
        self._speakers: set[str] = set()

    def hear(self, chunks: Iterable[Chunk], is_alternative: bool = False) -> list[Spoken]:
        """Take some speech that is cleaned on its own, such as a channel, and give its words.

        An alternative, which is a recogniser's second guess, is cleaned but not reported.
        """
        pieces = list(pieces_of(chunks))
        groups: list[list[Piece]] = []
        for piece in pieces:
            if not (groups and piece.is_first and piece.chunk.joins):
                groups.append([])
            groups[-1].append(piece)
        words = list(map(self._word, groups))
        if len(words) < _WORDS_A_LINE * sum(word.opens_line for word in words):
            for word in words:
                word.opens_line = False
        self._runs.append((words, is_alternative))
        self._add(pieces, bare=False)
        return words

    def _word(self, pieces: list[Piece]) -> Spoken:
        first, text = pieces[0], "".join(piece.text for piece in pieces)
        check_words(text, where=self._source)
        word = Spoken(
            text,
            opens_line=(first.is_first and first.chunk.opens_line) or "\n" in first.space,
            opens_turn=(first.is_first and first.chunk.opens_turn) or first.space.count("\n") > 1,
        )
        for piece in pieces:
            piece.word = word
        return word

    def repeat(self, chunks: Iterable[Chunk], words: Sequence[Spoken], bare: bool = False) -> None:
        """Take another copy of some words, with whatever it knows of their times and speakers.

        A `bare` copy has no capitals and no punctuation, and is given none.
        """
        pieces = list(pieces_of(chunks))
        labels = self._labels(pieces)
        speech = [piece for piece in pieces if piece not in labels]
        places = align([piece.text for piece in speech], [word.text for word in words])
        for piece, place in zip(speech, places, strict=True):
            piece.word = None if place is None else words[place]
        self._add(pieces, bare)

    def _add(self, pieces: list[Piece], bare: bool) -> None:
        self._speakers.update(
            piece.chunk.speaker.casefold() for piece in pieces if piece.chunk.speaker
        )
        self._copies.append(Copy(pieces, bare))

    def _labels(self, pieces: list[Piece]) -> set[Piece]:
        """The pieces that name a speaker at the start of a line, as "Speaker 0:" does."""
        labels: set[Piece] = set()
        for last, piece in enumerate(pieces):
            if not piece.text.endswith(":") or (piece.is_first and piece.is_last):
                continue
            for first in range(last, max(-1, last - _LABEL_WORDS), -1):
                if pieces[first].is_first or "\n" in pieces[first].space:
                    label = pieces[first : last + 1]
                    name = " ".join(each.text for each in label)[:-1].casefold()
                    if name in self._speakers or _NUMBERED_LABEL.fullmatch(name):
                        labels.update(label)
                    break
        return labels

    def clean(self, cleaner: Cleaner) -> list[Turn]:
        """Clean the words, and make the same cuts in every copy."""
        turns: list[Turn] = []
        for words, is_alternative in self._runs:
            cleaned = list(clean_turns(cleaner, speech_only(words)))
            turns += [] if is_alternative else cleaned
        for copy in self._copies:
            copy.write()
        return turns
