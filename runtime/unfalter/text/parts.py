"""The unit that every later stage works on."""

from typing import NamedTuple

from unfalter.text.words import Token


class Part(NamedTuple):
    """A heard word, or one piece of a joined word such as `we—we`, with what is known of it."""

    space: str
    """The whitespace before it."""
    text: str
    token: Token
    """What the model reads."""
    utterance_start: int
    """The place in the segment of the first part after the last wall."""
    sentence_start: int
    foreignness: int
    """The evidence that it gives against English, for the `language` guard."""
