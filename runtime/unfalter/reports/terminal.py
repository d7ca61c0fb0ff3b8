"""Text from outside, made fit for a terminal."""

import re

# Control characters, less the tab and line breaks.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_LONE_RETURN = re.compile(r"\r(?![\r\n])")


def harmless(text: str) -> str:
    """The text with nothing in it that a terminal would obey, or that would hide a line."""
    return _CONTROL.sub("\ufffd", _LONE_RETURN.sub("\n", text))
