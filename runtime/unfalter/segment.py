"""One segment's way from heard words to a result: reader, decoder, transcript."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from unfalter.decoding.decoder import Decoder
from unfalter.decoding.hypothesis import Heard, Hypothesis
from unfalter.decoding.reader import Reader, Reading
from unfalter.decoding.recent import Recent
from unfalter.rendering.joining import tentative_text
from unfalter.rendering.transcript import Transcript
from unfalter.results import OpenWords, Result, word_of


class Segment:
    """Passes each stage's values to the next. Its callers count words from the last one taken."""

    def __init__(self, reader: Reader, decoder: Decoder, window_words: int) -> None:
        self._reader, self._decoder, self._window_words = reader, decoder, window_words
        self._readings: Recent[Reading] = Recent()
        self._transcript = Transcript()
        self._taken = 0

    def hear(self, words: Sequence[Heard], shared: int, ended: bool) -> int | None:
        """Follow these words, of which the first `shared` are as they were.

        If that reopens committed words, say which is the first.
        """
        readings, reach = self._readings, self._reader.reach_words
        at = min(len(readings), self._taken + shared)
        if at < len(readings):
            at = max(self._taken, at - reach)
        new = self._reader.read(words[at - self._taken :], readings[at - reach - 1 : at], ended)
        reopened = None
        if at < len(readings):
            old = readings[at:]
            same = sum(takewhile(bool, map(eq, old, new)))
            new = new[same:]
            if same < len(old):
                reopened = self._rewind(at + same, old[same], new[0] if new else None)
        for reading in new:
            readings.append(reading)
            for part in reading.parts:
                self._decoder.push(part)
        if ended:
            self._decoder.end()
        return reopened

    def _rewind(self, count: int, old: Reading, new: Reading | None) -> int | None:
        """Keep the first `count` words, of which the next was `old` and is now `new`."""
        was_committed = self._taken + len(self._transcript)
        self._readings.truncate(count)
        position = self._parts_before(count)
        self._decoder.rewind(position)
        open_from = self._decoder.committed_parts
        self._transcript.rewind(self._words_within(open_from, count) - self._taken)
        # The decoder looks again at one part more than can change.
        if new and _opens(old) == _opens(new):
            unchanged = position if _opens(new) else position + 1 - self._window_words
            open_from = max(open_from, unchanged)
        first = self._words_within(open_from, count)
        return first - self._taken if first < was_committed else None

    def _parts_before(self, word: int) -> int:
        return self._readings[word - 1].stop if word else 0

    def _words_within(self, parts: int, count: int) -> int:
        """How many of the first `count` words have no part beyond the first `parts`."""
        while count > self._taken and self._readings[count - 1].stop > parts:
            count -= 1
        return count

    def result(self, heard: Hypothesis, reopened: int | None, final: bool, waits: bool) -> Result:
        """Where the segment stands. Without `waits`, even the words held back are shown."""
        rest = self._settle(heard.words, waits)
        if final:
            return self._transcript.finished(heard.trailing_space, reopened)
        return self._transcript.so_far(rest, reopened)

    def _settle(self, words: Sequence[Heard], waits: bool) -> OpenWords:
        """Commit the words that have settled, and give the rest."""
        first = self._taken + len(self._transcript)
        readings, start = self._readings[first:], self._parts_before(first)
        decisions, waiting = self._decoder.decisions(start)
        committed, count, used = self._decoder.committed_parts, 0, 0
        for reading in readings:
            if reading.stop > committed:
                break
            word = word_of(reading, decisions[used : reading.stop - start], "committed")
            self._transcript.commit(reading.heard.space, word)
            count, used = count + 1, reading.stop - start
        shown, stop = start + len(decisions) - waiting * waits, len(readings)
        while stop > count and readings[stop - 1].stop > shown:
            stop -= 1
        readings, decisions = readings[count:stop], decisions[used:]
        text = tentative_text(self._transcript.seam, readings, decisions)
        return OpenWords(readings, decisions, words[first + stop - self._taken :], text)

    def take(self) -> Result:
        """Give up the committed words, and free all that no later word needs."""
        self._taken += len(self._transcript)
        self._decoder.lock(self._parts_before(self._taken))
        self._readings.forget_before(self._taken - self._reader.reach_words - 1)
        return self._transcript.take()


def _opens(reading: Reading) -> bool:
    """Whether a word is the first of an utterance that follows another."""
    first = reading.stop - len(reading.parts)
    return bool(reading.parts) and 0 < reading.parts[0].utterance_start == first
