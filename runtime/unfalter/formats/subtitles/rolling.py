"""Captions that show the same speech again: lines that roll up, grow, or are highlighted."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from unfalter.formats.subtitles import markup
from unfalter.formats.subtitles.shown import Shown
from unfalter.formats.transcript.words import LONG_SILENCE_SECONDS, Time

# Rolling captions hold the finished line on its own for a moment, before the next is typed.
_HOLD_SECONDS = 0.05
# A speaker often says a word or two twice, but seldom a whole line of this many.
_LINE_WORDS = 3
# No screen has more rows of captions.
_MOST_LINES = 16


def share_repeats(shown: Sequence[Shown], loops: bool) -> None:
    """Make each word that is shown again the same chunk as when it was first shown.

    With `loops`, a cue that is the last one over again, tags and all, is a recogniser's loop.
    """
    grows = [False, *(_grows(*pair) for pair in pairwise(shown)), False]
    for at, (before, now) in enumerate(pairwise(shown), 1):
        if loops and now.cue.text == before.cue.text:
            continue
        now.again = _shown_again(before, now, is_typed=grows[at - 1] or grows[at + 1])
        originals = before.words[len(before.words) - now.again :]
        for word, original in zip(now.words, originals, strict=False):
            word.chunk = original.chunk
        if 0 < now.again == len(now.words) == len(before.words) and _tags(now) != _tags(before):
            _time_highlight(before)
            _time_highlight(now)


def _said(shown: Shown) -> list[tuple[str, str]]:
    return [(line.label.speaker, word.chunk.text) for line in shown.lines for word in line.words]


def _grows(before: Shown, now: Shown) -> bool:
    old, new = _said(before), _said(now)
    return 0 < len(old) < len(new) and new[: len(old)] == old


def _shown_again(before: Shown, now: Shown, is_typed: bool) -> int:
    """How many words `now` opens with that are the last lines of `before`."""
    gap = now.cue.start - before.cue.end
    if gap > LONG_SILENCE_SECONDS:
        return 0
    old, new = _said(before), _said(now)
    lengths = [len(line.words) for line in reversed(before.lines) if line.words]
    line_ends = set(accumulate(len(line.words) for line in now.lines))
    for lines, count in reversed(list(enumerate(accumulate(lengths[:_MOST_LINES]), 1))):
        if old[-count:] != new[:count]:
            continue
        if count not in line_ends:
            is_again = lines > 1 or is_typed
        elif count < len(new):
            is_again = count >= _LINE_WORDS or gap <= _HOLD_SECONDS
        else:
            is_held = now.cue.end - now.cue.start <= _HOLD_SECONDS
            is_restyled = count == len(old) and _tags(now) != _tags(before)
            is_again = is_held or is_restyled or count >= _LINE_WORDS
        if is_again:
            return count
    return 0


def _tags(shown: Shown) -> list[list[str]]:
    return [
        [piece for piece in gap if piece.strip()] for line in shown.lines for gap in line.gaps
    ] + [[word.raw] for word in shown.words]


def _time_highlight(shown: Shown) -> None:
    """A cue that highlights one word has that word's times."""
    styled = [word for line in shown.lines for word in markup.styled_words(line)]
    if len(styled) == 1:
        chunk = styled[0].chunk
        chunk.start, chunk.end = chunk.start or Time(shown.cue.start), Time(shown.cue.end)
