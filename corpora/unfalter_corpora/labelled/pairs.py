"""A verbatim text and an edited one. Case and punctuation are ignored in aligning them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, takewhile

from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, REPARANDUM
from unfalter.text.lexicon import HESITATIONS
from unfalter.text.words import Token, ends_sentence, tokenize
from unfalter_corpora.alignment import align_by_deletion, label_cuts
from unfalter_corpora.labelled.sheet import Sheet, quoted
from unfalter_corpora.utterance import from_labels

# A transcriber's note, such as [laughter], which no recogniser would write.
_NOTE = re.compile(r"<[^<>]*>|\[[^\[\]+]*\]")
# An editor who cuts one of these alone has not cut a false start.
_PADDING = re.compile(
    r"(?:(?:you know|you see|i mean|i guess|kind of|sort of|like|well|so|oh|okay|ok|right|yeah"
    r"|basically|actually|literally) )*"
)
# The bundled models' window: after a longer cut, they would never see the repair.
_LONGEST_CUT_WORDS = 16
# Aligning takes cubic time, so a longer text goes a piece at a time.
_LONGEST_PIECE_WORDS = 80
# How many words on either side must agree, to part a text that has no sentence ends.
_ANCHOR_WORDS = 4


class _Unaligned(Exception):
    """Why deleting words is no account of an edit."""


def add(
    sheet: Sheet, line: int, verbatim: str, edited: str, speaker: str = "", is_file: bool = False
) -> None:
    """Label the words that the editor cut. A sentence that was rewritten is left out.

    If the verbatim text `is_file`, its line breaks count in the places that are reported.
    """
    tokens, sentence_ends, line_ends = _words(verbatim)
    wanted = [token.key for token in _words(edited)[0]]
    keys = [token.key for token in tokens]
    for said, written in _pieces(keys, wanted, {*sentence_ends, *line_ends}):
        try:
            labels = _labels(keys[said], wanted[written])
        except _Unaligned as reason:
            opening = f"in {quoted(' '.join(keys[said]))}, " if keys[said] else ""
            below = bisect_right(line_ends[:-1], said.start) if is_file else 0
            sheet.unaligned.append(sheet.place(line + below, f"{opening}{reason}"))
        else:
            sheet.add(from_labels(tokens[said], labels, sheet.side(speaker)))


def _words(text: str) -> tuple[list[Token], list[int], list[int]]:
    """The words, and how many of them come before each sentence's end, and each line's."""
    tokens, sentence_ends, line_ends = [], [], []
    for line in text.split("\n"):
        for word in _NOTE.sub(" ", line).split():
            if (token := tokenize(word)).key:
                tokens.append(token)
            if ends_sentence(word):
                sentence_ends.append(len(tokens))
        line_ends.append(len(tokens))
    return tokens, sentence_ends, line_ends


def _pieces(keys: list[str], wanted: list[str], ends: set[int]) -> Iterator[tuple[slice, slice]]:
    """Matching stretches of the two texts, parted only just after a word that both have."""
    said = written = 0
    steps = SequenceMatcher(None, keys, wanted, autojunk=False).get_opcodes()
    for kind, start, stop, other_start, _ in steps:
        for at in range(start + 1, min(stop + 1, len(keys))) if kind == "equal" else ():
            is_anchored = start + _ANCHOR_WORDS <= at <= stop - _ANCHOR_WORDS
            # At the edge of a match, the sentence may be the first copy of a repeat.
            is_repeated = at == stop and keys[at - 1] in keys[at : at + _LONGEST_CUT_WORDS]
            if (at in ends and not is_repeated) or (
                is_anchored and at - said >= _LONGEST_PIECE_WORDS
            ):
                yield slice(said, at), slice(written, other_start + at - start)
                said, written = at, other_start + at - start
    yield slice(said, None), slice(written, None)


def _labels(keys: Sequence[str], wanted: Sequence[str]) -> list[int]:
    if added := Counter(wanted) - Counter(keys):
        raise _Unaligned(f"the edited text adds {quoted(' '.join(added))}")
    if not wanted and not _is_padding(keys):
        raise _Unaligned("the edited text has none of the words")
    if len(keys) > 4 * _LONGEST_PIECE_WORDS:
        raise _Unaligned("the texts differ too often to be aligned")
    kept = align_by_deletion(keys, wanted)
    if kept is None:
        raise _Unaligned("the edited text has the words in another order")
    labels: list[int] = []
    for keep, run in groupby(_later_copies(keys, kept)):
        start = len(labels)
        stop = start + len(list(run))
        labels += [FLUENT] * (stop - start) if keep else _cut(keys[start:stop], keys[stop:])
    return labels


def _later_copies(keys: Sequence[str], kept: list[bool]) -> list[bool]:
    """The fewest cuts keep the first "is" of "is is uh", where the speaker took that one back."""
    kept = list(kept)
    for at in reversed(range(len(keys))):
        if kept[at]:
            cut = takewhile(lambda later: not kept[later], range(at + 1, len(keys)))
            if copies := [later for later in cut if keys[later] == keys[at]]:
                kept[at], kept[copies[-1]] = False, True
    return kept


def _cut(cut: Sequence[str], following: Sequence[str]) -> list[int]:
    """Labels that the default level removes, since the editor did."""
    if len(cut) > _LONGEST_CUT_WORDS:
        raise _Unaligned(f"the edited text drops {len(cut)} words in a row")
    spoken = [key for key in cut if key not in HESITATIONS]
    is_repeat = bool(spoken) and spoken == list(following[: len(spoken)])
    if _is_padding(cut) and not is_repeat:
        return [FILLER] * len(cut)
    lead = cut.index(spoken[0])
    rest = cut[lead:]
    labels = label_cuts(rest, [False] * len(rest))
    # The "i" of "and i and i think" could open an editing phrase, but it is said again.
    for at, key in enumerate(rest):
        if labels[at] == INTERREGNUM and key not in HESITATIONS and key in following[at : at + 1]:
            labels[: at + 1] = [REPARANDUM] * (at + 1)
    return [FILLER] * lead + labels


def _is_padding(keys: Sequence[str]) -> bool:
    phrase = "".join(f"{key} " for key in keys if key not in HESITATIONS)
    return _PADDING.fullmatch(phrase) is not None
