"""The removed spans with their times, for audio editors."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby

from unfalter.formats.transcript.turns import Turn
from unfalter.formats.transcript.words import Spoken
from unfalter.results import Word


@dataclass(frozen=True)
class Cut:
    """Consecutive removed words of one speaker."""

    file: str
    start: float | None
    """In seconds; None if the file has no times."""
    end: float | None
    exact: bool
    """False if the words are only known to lie between those times, among words that stay."""
    text: str
    labels: list[str]
    speaker: str


def find_cuts(turns: Sequence[Turn], source: str) -> Iterator[Cut]:
    """Each span, in the file's order."""
    for turn in turns:
        spoken = turn.spoken or [Spoken(word.text) for word in turn.result.words]
        pairs = zip(spoken, turn.result.words, strict=True)
        parts = (part for said, word in pairs for part in _parts(said, word))
        for removed, group in groupby(parts, key=lambda pair: pair[1].removed):
            if removed:
                yield _cut(list(group), turn.speaker, source)


def _parts(said: Spoken, word: Word) -> Iterator[tuple[Spoken, Word]]:
    """The word, or each part of a joined one. Nothing says when one part gives way to the next."""
    if word.removed or not word.parts:
        yield said, word
        return
    start, end = (time and time._replace(exact=False) for time in (said.start, said.end))
    yield from ((Spoken(part.text, start=start, end=end), part) for part in word.parts)


def _cut(span: list[tuple[Spoken, Word]], speaker: str, source: str) -> Cut:
    start, end = span[0][0].start, span[-1][0].end
    text = " ".join(word.text for _, word in span)
    labels = list(dict.fromkeys(str(word.label) for _, word in span))
    if start is None:
        return Cut(source, None, None, False, text, labels, speaker)
    # A recording's last word may have no end, and a careless cue may end before it starts.
    if end is None or end.seconds < start.seconds:
        end = start._replace(exact=False)
    return Cut(source, start.seconds, end.seconds, start.exact and end.exact, text, labels, speaker)


def as_json(cuts: Sequence[Cut]) -> str:
    """A list of objects."""
    return json.dumps([asdict(cut) for cut in cuts], ensure_ascii=False, indent=1) + "\n"


def as_labels(cuts: Sequence[Cut]) -> str:
    """Audacity's label track: start, end and a name, with tabs between them.

    A name never starts with the speaker's words, which a spreadsheet might take for a formula.
    """
    return "".join(
        f"{cut.start:.3f}\t{cut.end:.3f}\t{'' if cut.exact else 'somewhere here, '}"
        f"{' + '.join(cut.labels)}: {cut.text}\n"
        for cut in cuts
    )
