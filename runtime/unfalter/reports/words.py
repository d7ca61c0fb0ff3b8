"""A whole file as one final result, in plain values."""

from collections.abc import Iterator, Sequence
from typing import Any

from unfalter.formats.transcript.turns import Turn


def as_result(turns: Sequence[Turn]) -> dict[str, Any]:
    """What `Result.to_dict` gives, with a line break between turns."""
    text = "\n".join(filter(None, (turn.result.text for turn in turns)))
    words = [word for turn in turns for word in _words(turn)]
    return {"text": text, "committed": text, "final": True, "words": words}


def _words(turn: Turn) -> Iterator[dict[str, Any]]:
    spoken = iter(turn.spoken)
    for word in turn.result.words:
        plain, timed = word.to_dict(), next(spoken, None)
        if timed and timed.start and timed.end and timed.start.exact and timed.end.exact:
            plain |= {"start": timed.start.seconds, "end": timed.end.seconds}
        yield plain
