"""The five labels, and the levels that say which of them are removed."""

from typing import Literal, get_args

Label = Literal["fluent", "reparandum", "interregnum", "filler", "marker"]
Level = Literal["fillers", "repeats", "repairs", "all"]

# The order of the disfluency head's outputs, and so part of the model format.
LABELS: tuple[Label, ...] = get_args(Label)
FLUENT, REPARANDUM, INTERREGNUM, FILLER, MARKER = range(len(LABELS))
LEVELS: tuple[Level, ...] = get_args(Level)

# The paper's positive class.
DISFLUENT = frozenset({REPARANDUM, INTERREGNUM})
# What the default level cuts, when the model is sure enough of a whole slip.
CUT = DISFLUENT | {FILLER}
