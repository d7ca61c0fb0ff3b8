"""From a recogniser's guesses to calls on a stream, which takes a whole segment each time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from unfalter.decoding.hypothesis import TimedWord
from unfalter.formats.messages.guesses import Guess
from unfalter.formats.transcript.words import Spoken, is_long_after
from unfalter.limits import check_words
from unfalter.results import Result
from unfalter.stream import Stream

# Every call compares the whole segment, so one that is this long ends with its next settled words.
_LONGEST_SEGMENT_WORDS = 2_000


class Message(NamedTuple):
    """One call on a stream."""

    text: str
    final: bool
    whole: bool = True
    """Whether `text` is the whole hypothesis, and not only the new words."""
    timed: Sequence[TimedWord] = ()
    """The same words, if all of them have times."""
    pause: bool = False
    """Whether the speaker has paused, and the recogniser will not revise these words."""
    channel: str = ""
    """Each channel of the audio needs a stream of its own."""

    def send(self, stream: Stream) -> Result:
        """Make the call that it stands for."""
        call = stream.update if self.whole else stream.append
        result = call(self.timed or self.text, self.final)
        return stream.flush() if self.pause else result


@dataclass
class Segment:
    """One channel's open segment. With `join`, a final guess is only a pause in it."""

    join: bool
    channel: str
    _texts: list[str] = field(default_factory=list)
    _timed: list[TimedWord] = field(default_factory=list)
    _count: int = 0
    _last: Spoken | None = None
    """The last word that is settled."""

    def take(self, guess: Guess, where: str) -> Iterator[Message]:
        """The calls for one guess. A new speaker or a long silence ends the segment before it."""
        check_words(guess.text, where=where)
        words = guess.words(where) if guess.timed else []
        for before, word in zip([self._last, *words], words, strict=False):
            word.speaker = word.speaker or (before.speaker if before else None)
        # Who speaks can still change in a partial guess.
        turns = [words]
        if guess.standing != "partial" and words:
            turns = [list(turn) for _, turn in groupby(words, attrgetter("speaker"))]
        for turn in turns:
            text = guess.text if len(turns) == 1 else " ".join(word.text for word in turn)
            if turn and self._is_parted_from(turn[0], guess.standing != "partial"):
                yield self._message("", [], final=True)
                self._clear()
            if guess.standing == "partial":
                yield self._message(text, turn, final=False)
                continue
            pauses = guess.standing == "final" and turn is turns[-1]
            final = (pauses and not self.join) or self._count >= _LONGEST_SEGMENT_WORDS
            yield self._message(text, turn, final)._replace(pause=pauses and not final)
            if final:
                self._clear()
            else:
                self._settle(text, turn)

    def _is_parted_from(self, word: Spoken, knows_speaker: bool) -> bool:
        if self._last is None:
            return False
        is_another = knows_speaker and word.speaker != self._last.speaker
        return is_another or is_long_after(self._last, word)

    def _message(self, text: str, words: list[Spoken], final: bool) -> Message:
        timed = self._timed + _timed(words)
        has_times = len(timed) == self._count + (len(words) or bool(text.strip()))
        text = " ".join(filter(None, [*self._texts, text.strip()])) if self._texts else text
        return Message(text, final, timed=timed if has_times else (), channel=self.channel)

    def _settle(self, text: str, words: list[Spoken]) -> None:
        if text.strip():
            self._texts.append(text.strip())
            self._timed += _timed(words)
            self._count += len(text.split())
            self._last = words[-1] if words else None

    def _clear(self) -> None:
        self._texts, self._timed, self._count, self._last = [], [], 0, None


def _timed(words: list[Spoken]) -> list[TimedWord]:
    return [
        TimedWord(word.text, word.start.seconds, word.end.seconds)
        for word in words
        if word.start and word.end
    ]
