"""What the model made of the newest words."""

from typing import NamedTuple

from unfalter.text.parts import Part


class Window(NamedTuple):
    """The parts that one run of the model scored, oldest first, with an entry for each."""

    first: int
    """The first part's place in the segment."""
    parts: list[Part]
    probabilities: list[list[float]]
    labels: list[int]
    opens: bool
    """Whether the first part is the first of its utterance."""
    ended: bool
    """Whether the last part is the last of its utterance."""
    is_full: bool
    """Whether one more part would push the first out."""
    earlier: list[Part]
    """The parts just before the window, for the guards to read."""
