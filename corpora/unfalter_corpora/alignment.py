"""Labels from a verbatim text and an edited one."""

from collections import defaultdict
from collections.abc import Sequence

from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, REPARANDUM
from unfalter.text.lexicon import HESITATIONS

_EDITING_OPENERS = HESITATIONS | {
    *("no", "nope", "not", "wait", "sorry", "oops", "whoops", "oh", "well", "actually", "rather"),
    *("instead", "or", "i", "i'm", "mean", "meant", "correction", "scratch", "strike", "make"),
    *("better", "excuse"),
}
# These continue an editing phrase, but alone they can just as well end a reparandum.
_EDITING_WORDS = _EDITING_OPENERS | {"that", "yet", "me", "tell", "say", "to"}


def align_by_deletion(verbatim: Sequence[str], edited: Sequence[str]) -> list[bool] | None:
    """Which verbatim words to keep so as to get the edited ones; None if deleting cannot.

    Of the ways to do it, this takes the fewest cuts, and then keeps the later copy of a repeat.
    """
    # For each count of edited words made so far, and whether the last word was kept:
    # the cheapest (cuts, -sum of kept positions), and the kept positions.
    Path = tuple[int, int, tuple[int, ...]]
    best: dict[tuple[int, bool], Path] = {(0, True): (0, 0, ())}
    for index, word in enumerate(verbatim):
        reached: dict[tuple[int, bool], Path] = {}
        for (made, after_kept), (cuts, earliness, kept) in best.items():
            moves = [((made, False), (cuts + after_kept, earliness, kept))]
            if made < len(edited) and edited[made] == word:
                moves.append(((made + 1, True), (cuts, earliness - index, (*kept, index))))
            for state, path in moves:
                reached[state] = min(reached.get(state, path), path)
        best = reached
    complete = [path for (made, _), path in best.items() if made == len(edited)]
    if not complete:
        return None
    chosen = set(min(complete)[2])
    return [index in chosen for index in range(len(verbatim))]


def label_cuts(keys: Sequence[str], kept: Sequence[bool]) -> list[int]:
    """Labels for an alignment. A cut is a reparandum and then any editing phrase."""
    labels = [FLUENT if keep else REPARANDUM for keep in kept]
    for stop in range(1, len(keys) + 1):
        if kept[stop - 1] or (stop < len(keys) and not kept[stop]):
            continue
        start = stop
        while start > 0 and not kept[start - 1] and keys[start - 1] in _EDITING_WORDS:
            start -= 1
        while start < stop and keys[start] not in _EDITING_OPENERS:
            start += 1
        follows_reparandum = start > 0 and not kept[start - 1]
        if follows_reparandum or all(key in HESITATIONS for key in keys[start:stop]):
            labels[start:stop] = [INTERREGNUM if follows_reparandum else FILLER] * (stop - start)
    return labels


def common_words(first: Sequence[str], second: Sequence[str]) -> int:
    """The length of the longest common subsequence, with a row of the usual table as bits."""
    places: dict[str, int] = defaultdict(int)
    for index, word in enumerate(first):
        places[word] |= 1 << index
    unmatched = everything = (1 << len(first)) - 1
    for word in second:
        matches = unmatched & places[word]
        unmatched = ((unmatched + matches) | (unmatched - matches)) & everything
    return len(first) - unmatched.bit_count()
