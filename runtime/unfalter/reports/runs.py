"""A turn's words as they were heard, in runs that met the same fate."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TypeVar

from unfalter.formats.transcript.turns import Turn
from unfalter.results import Word

Fate = TypeVar("Fate")

_SPACE_AND_WORD = re.compile(r"(\s*+)\S+")


def runs(turn: Turn, fate: Callable[[Word], Fate]) -> Iterator[tuple[str, str, Fate]]:
    """The whitespace before each run, its text, and its fate."""
    heard = zip(_SPACE_AND_WORD.finditer(turn.heard), turn.result.words, strict=True)
    for shared, group in groupby(heard, key=lambda pair: fate(pair[1])):
        start = stop = -1
        for match, _ in group:
            if start < 0:
                space, start = match[1], match.end(1)
            stop = match.end()
        yield space, turn.heard[start:stop], shared
