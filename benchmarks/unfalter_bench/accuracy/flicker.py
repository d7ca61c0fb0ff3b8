"""Flicker on a real recogniser's output: its own, and what unfalter adds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from unfalter.formats.messages import Message
from unfalter.results import Word
from unfalter.stream import Stream


@dataclass(frozen=True)
class Flicker:
    """Changes to words that were already on the screen, for each word of the final transcript."""

    hypotheses: int
    words: int
    recogniser: float
    """Words that the recogniser took back: all after the start that two hypotheses share."""
    recogniser_shown: float
    """Those of them that unfalter was showing. It hid the rest, as waiting or removed."""
    added: float
    """Words that the recogniser left alone, and unfalter hid or brought back: the next three."""
    removed_after_shown: float
    waiting_after_shown: float
    shown_after_removed: float


def replay(stream: Stream, messages: Iterable[Message]) -> Flicker:
    """Send each hypothesis to the stream, and compare each result with the last."""
    counts: Counter[str] = Counter()
    before: Sequence[Word] = ()
    for message in messages:
        after = tuple(message.send(stream).words)
        shared = 0
        for old, new in zip(before, after, strict=False):
            if old.text != new.text:
                break
            shared += 1
            if _is_shown(old) and not _is_shown(new):
                counts["removed" if new.removed else "waiting"] += 1
            counts["restored"] += old.removed and _is_shown(new)
        counts["rewritten"] += len(before) - shared
        counts["rewritten_shown"] += sum(map(_is_shown, before[shared:]))
        counts["hypotheses"] += 1
        counts["words"] += len(after) * message.final
        before = () if message.final else after
    counts["added"] = counts["removed"] + counts["waiting"] + counts["restored"]
    rates = ("rewritten", "rewritten_shown", "added", "removed", "waiting", "restored")
    words = counts["words"]
    return Flicker(counts["hypotheses"], words, *(counts[key] / max(words, 1) for key in rates))


def _is_shown(word: Word) -> bool:
    return word.state != "waiting" and not word.removed
