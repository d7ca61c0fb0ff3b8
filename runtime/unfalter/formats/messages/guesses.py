"""What every maker's message comes down to: some words, and how sure they are to stay."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from unfalter.formats.transcript.model import Transcript
from unfalter.formats.transcript.words import Chunk, Spoken, Time

# partial: the next guess replaces it. settled: it stays, and the speaker goes on. final: it stays,
# and the speaker has paused.
Standing = Literal["partial", "settled", "final"]


class Guess(NamedTuple):
    """A recogniser's words since its last settled or final ones."""

    text: str
    standing: Standing
    timed: Sequence[Chunk] = ()
    """The same words with their times and speakers, if the message lists them."""
    channel: str = ""
    """Empty unless the audio has several."""

    def words(self, source: str) -> list[Spoken]:
        """The text's words, each with what the list says of it."""
        transcript = Transcript(source)
        words = transcript.hear([Chunk(self.text)])
        transcript.repeat(self.timed, words)
        return words


def timed_chunk(
    text: object, start: float | None, end: float | None, speaker: object = None
) -> Chunk:
    """One entry of a message's list of words."""
    return Chunk(
        text if isinstance(text, str) else "",
        None if start is None else Time(start),
        None if end is None else Time(end),
        None if speaker is None else str(speaker),
    )


def objects(value: object) -> list[dict[str, Any]]:
    """The objects in a list; none if it is not a list."""
    members: Iterable[object] = value if isinstance(value, list) else ()
    return [member for member in members if isinstance(member, dict)]
