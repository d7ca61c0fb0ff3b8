"""The text as it was heard, with the removed words marked."""

import re
from collections.abc import Iterator, Sequence

import click

from unfalter.formats.turns import Turn
from unfalter.reports.runs import runs

# Control characters, less the tab and line breaks: a terminal would obey them.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def diff(turns: Sequence[Turn], on_terminal: bool) -> str:
    """Removed words are struck out in red on a terminal, and `[-in brackets-]` elsewhere."""
    return "".join(part for turn in turns for part in _parts(turn, on_terminal))


def _parts(turn: Turn, on_terminal: bool) -> Iterator[str]:
    def shown(text: str) -> str:
        return _CONTROL.sub("\ufffd", text) if on_terminal else text

    if turn.speaker:
        yield shown(f"{turn.speaker}: ")
    for space, text, removed in runs(turn, lambda word: word.removed):
        yield shown(space)
        if removed and on_terminal:
            yield click.style(shown(text), fg="red", strikethrough=True)
        else:
            yield f"[-{text}-]" if removed else shown(text)
    yield "\n" * bool(turn.result.words)
