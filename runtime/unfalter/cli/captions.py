"""Live captions on a terminal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

from unfalter.results import Result, Word

_STYLES = {"committed": "bold", "tentative": "cyan", "waiting": "dim italic"}
_REMOVED = "red strike"
# A caption has to fit on the screen to be redrawn.
_LIVE_WORDS = 60


def caption(words: Sequence[Word]) -> Text:
    """Words in the style of their state. Their text is never read as markup or as escapes."""
    return Text(" ").join(
        Text(
            "".join(letter if letter.isprintable() else "\ufffd" for letter in word.text),
            _REMOVED if word.removed else _STYLES[word.state],
        )
        for word in words
    )


@contextmanager
def live_captions(changes: bool = False) -> Iterator[Callable[[Result], None]]:
    """A function that redraws the open segment, and leaves each finished one on the screen.

    With `changes`, each result has only the committed words that are new.
    """
    settled: list[Word] = []
    with Live(console=Console(), auto_refresh=False, transient=True) as live:

        def show(result: Result) -> None:
            words = result.words
            if changes or result.final:
                settled.extend(word for word in words if word.state == "committed")
                words = [word for word in words if word.state != "committed"]
            finished = []
            if result.final or len(settled) >= _LIVE_WORDS // 2:
                finished, settled[:] = settled[:], []
            live.update(caption([*settled, *words[-_LIVE_WORDS:]]), refresh=True)
            if finished:
                live.console.print(caption(finished))

        yield show
