"""The five labels, and the levels that say which of them are removed."""

from typing import Literal, get_args

from unfalter.text.lexicon import HESITATIONS

Label = Literal["fluent", "reparandum", "interregnum", "filler", "marker"]
Level = Literal["fillers", "repairs", "all"]

# The order of the disfluency head's outputs, and so part of the model format.
LABELS: tuple[Label, ...] = get_args(Label)
FLUENT, REPARANDUM, INTERREGNUM, FILLER, MARKER = range(len(LABELS))
LEVELS: tuple[Level, ...] = get_args(Level)

# The paper's positive class.
DISFLUENT = frozenset({REPARANDUM, INTERREGNUM})


def is_removed(label: int, key: str, level: Level) -> bool:
    """Whether `level` removes a word with this label and this normalised spelling."""
    if label == FLUENT:
        return False
    if level == "fillers":
        return key in HESITATIONS
    return level == "all" or label != MARKER
