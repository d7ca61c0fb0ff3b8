"""The part of a corpus that a recipe asks for."""

from random import Random

from unfalter_corpora.readers.plain_text import may_hold_a_slip
from unfalter_corpora.utterance import Utterance
from unfalter_train.recipes.schema import Source

# A cap takes runs of this many utterances, so that those that are joined still follow each other.
_RUN = 20


def selected(utterances: list[Utterance], source: Source) -> list[Utterance]:
    """Those that are long enough and of the source's kind, up to its cap. The choice is fixed."""
    found = [utterance for utterance in utterances if len(utterance) >= source.shortest_words]
    if source.select != "all":
        wanted = source.select == "doubtful"
        found = [utterance for utterance in found if may_hold_a_slip(utterance.tokens) == wanted]
    if not source.most_words:
        return found
    starts = list(range(0, len(found), _RUN))
    Random(0).shuffle(starts)
    taken: list[Utterance] = []
    words = 0
    for start in starts:
        if words < source.most_words:
            taken += found[start : start + _RUN]
            words += sum(map(len, found[start : start + _RUN]))
    return taken
