"""The text as it was heard, with the removed words marked."""

from collections.abc import Iterator, Sequence

import click

from unfalter.formats.transcript.turns import Turn
from unfalter.reports.runs import runs
from unfalter.reports.terminal import harmless


def diff(turns: Sequence[Turn], on_terminal: bool) -> str:
    """Removed words are struck out in red on a terminal, and `[-in brackets-]` elsewhere."""
    return "".join(part for turn in turns for part in _parts(turn, on_terminal))


def _parts(turn: Turn, on_terminal: bool) -> Iterator[str]:
    def shown(text: str) -> str:
        return harmless(text) if on_terminal else text

    if turn.speaker:
        yield shown(f"{turn.speaker}: ")
    for space, text, removed in runs(turn, lambda word: word.removed):
        yield shown(space)
        if removed and on_terminal:
            yield click.style(shown(text), fg="red", strikethrough=True)
        else:
            yield f"[-{text}-]" if removed else shown(text)
    yield "\n" * bool(turn.result.words)
