"""Joining the kept words, so that the text reads as if it had been written that way."""

from collections.abc import Sequence
from functools import lru_cache

from unfalter.decoding.decisions import Decision
from unfalter.decoding.reader import Reading
from unfalter.model.labels import LABELS, Label
from unfalter.rendering.seam import Seam, Written
from unfalter.results import Word


def write_word(seam: Seam, space: str, word: Word) -> tuple[Written, Seam]:
    """What a word adds to the text, which is nothing if it is removed, and the seam after it."""
    if word.rule == "loops":
        return Written(), seam.skip_copy(word.text)
    whole = None
    for part in word.parts or (word,):
        written, _, seam = _write_part(seam, space, part.text, part.label if part.removed else None)
        if not part.removed:
            whole = whole._replace(body=whole.body + "".join(written)) if whole else written
        space = ""
    return whole or Written(), seam


def tentative_text(seam: Seam, readings: Sequence[Reading], decisions: Sequence[Decision]) -> str:
    """The text that follows the committed words, as it would be if the segment ended now."""
    texts, decided = [], iter(decisions)
    for reading in readings:
        if not reading.parts:
            seam = seam.skip_copy(reading.heard.text)
        for part in reading.parts:
            decision = next(decided)
            label = LABELS[decision.label] if decision.removed else None
            _, text, seam = _write_part(seam, part.space, part.text, label)
            texts.append(text)
    return "".join(texts) + seam.close()


# Each call writes the whole window again, and nearly all of it as the last call did.
@lru_cache(maxsize=256)
def _write_part(
    seam: Seam, space: str, text: str, removed_as: Label | None
) -> tuple[Written, str, Seam]:
    """What the part adds, in pieces and as one text, and the seam after it."""
    if removed_as:
        return Written(), "", seam.remove(space, text, removed_as)
    written, seam = seam.keep(space, text)
    return written, "".join(written), seam
