"""From heard words to the parts that the model reads."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from unfalter.decoding import loops
from unfalter.decoding.hypothesis import Heard
from unfalter.guards.language import foreignness
from unfalter.text.hesitations import as_usually_spelled
from unfalter.text.joined_words import split_joined
from unfalter.text.parts import Part
from unfalter.text.phrases import Phrases
from unfalter.text.words import ends_sentence, is_wall, tokenize


class Reading(NamedTuple):
    """One heard word, as it is read."""

    heard: Heard
    parts: tuple[Part, ...]
    """Most words are one part. A surplus copy in a loop has none, so the model never sees it."""
    stop: int
    """How many parts the segment has, up to and with this word's."""
    last: Part | None
    """The newest of those."""
    surplus: int = 0
    """How many of the following words belong to the same surplus copy."""


@dataclass(frozen=True)
class Reader:
    """A cleaner's way of reading. It remembers nothing."""

    format_version: int
    vocabulary: Container[str]
    keep: Phrases
    cuts_loops: bool = False

    @property
    def reach_words(self) -> int:
        """How far on either side of a word others can change how it is read."""
        return loops.REACH_WORDS if self.cuts_loops else 0

    def read(self, heard: Sequence[Heard], before: Sequence[Reading], ended: bool) -> list[Reading]:
        """The readings of these words, up to the first that may yet turn out to be in a loop."""
        previous = before[-1] if before else None
        tokens = [tokenize(each.heard.text) for each in before] if self.cuts_loops else []
        tokens += [tokenize(word.text) for word in heard] if self.cuts_loops else []
        readings = []
        for at, word in enumerate(heard, len(before)):
            surplus = previous.surplus if previous else 0
            if self.cuts_loops and not surplus:
                first = max(0, at - self.reach_words)
                near = tokens[first : at + self.reach_words]
                found = loops.surplus_words(near, at - first, ended, self.keep)
                if found is None:
                    break
                surplus = found
            if previous and surplus:
                previous = Reading(word, (), previous.stop, previous.last, surplus - 1)
            else:
                previous = self._in_parts(word, previous)
            readings.append(previous)
        return readings

    def _in_parts(self, word: Heard, previous: Reading | None) -> Reading:
        at, last = (previous.stop, previous.last) if previous else (0, None)
        parts, space = [], word.space
        for text in split_joined(word.text) if self.format_version > 1 else [word.text]:
            utterance = sentence = at
            if last and not is_wall(last.text, space):
                closes = ends_sentence(last.text)
                sentence = at if closes else last.sentence_start
                utterance = at if closes and self.format_version == 1 else last.utterance_start
            token = as_usually_spelled(text, tokenize(text))
            last = Part(
                space, text, token, utterance, sentence, foreignness(token, self.vocabulary)
            )
            parts.append(last)
            at, space = at + 1, ""
        return Reading(word, tuple(parts), at, last)
