"""How large an input can be. Each limit is far above real use, and only stops a runaway."""

import re

from unfalter.errors import UnfalterError

# Chinese and Thai have no spaces, so an hour of either can be one word.
WORD_CHARACTERS = 100_000
# Whisper writes a whole recording's JSON on one line.
LINE_BYTES = 64_000_000
MESSAGE_CHARACTERS = 4_000_000
JSON_DEPTH = 64
# Each channel of a live recording has a stream, with the model's cache.
CHANNELS = 64

_LONG_WORD = re.compile(rf"(?<!\S)\S{{{WORD_CHARACTERS + 1}}}")


def check_words(text: str, start: int = 0, where: str = "") -> None:
    """Refuse a text with too long a word after `start`. `where` is its place, for the error."""
    if len(text) - start > WORD_CHARACTERS and _LONG_WORD.search(text, start):
        raise UnfalterError(
            f"{where}{': ' * bool(where)}a word is over {WORD_CHARACTERS:,} characters; check "
            "that this is a transcript"
        )
