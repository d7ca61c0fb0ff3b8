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
    heard = zip(_SPACE_AND_WORD.findall(turn.heard), turn.result.words, strict=True)
    parts = (
        ("" if at else space, part)
        for space, word in heard
        for at, part in enumerate(word.parts or (word,))
    )
    for shared, group in groupby(parts, key=lambda pair: fate(pair[1])):
        (space, first), *rest = group
        yield space, first.text + "".join(gap + part.text for gap, part in rest), shared
