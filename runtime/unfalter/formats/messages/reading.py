"""Reading a recogniser's messages from lines, as they arrive."""

import json
import re
from collections.abc import Generator, Iterable, Iterator
from typing import Literal

from unfalter.errors import UnfalterError
from unfalter.files import decode
from unfalter.formats.json_text import nesting
from unfalter.formats.messages.guesses import Guess
from unfalter.formats.messages.makers import ADVICE, Makers
from unfalter.formats.messages.segments import Message, Segment
from unfalter.limits import CHANNELS, MESSAGE_CHARACTERS, check_words

# "vosk" is another name for "json".
MessageFormat = Literal["json", "lines", "words", "vosk"]

_DECODER, _NOT_SPACE = json.JSONDecoder(), re.compile(r"\S")
# What sherpa-onnx's server sends last.
_DONE = "Done!"

Lines = Iterable[tuple[int, str]]


def read_messages(
    lines: Iterable[bytes], form: MessageFormat, source: str, join: bool = False
) -> Iterator[Message]:
    """Each call as soon as its last line has arrived. With `join`, a final result is a pause."""
    numbered = ((number, decode(line, source, number)) for number, line in enumerate(lines, 1))
    if form == "words":
        yield from _new_words(numbered, source, join)
        return
    segments: dict[str, Segment] = {}
    for guess, where in (_hypotheses if form == "lines" else _guesses)(numbered, source):
        segment = segments.setdefault(guess.channel, Segment(join, guess.channel))
        if len(segments) > CHANNELS:
            raise UnfalterError(f"{where}: over {CHANNELS} channels; clean them apart")
        yield from segment.take(guess, where)


def _new_words(lines: Lines, source: str, join: bool) -> Iterator[Message]:
    pending = False
    for number, line in lines:
        check_words(line, where=f"{source}, line {number}")
        if (text := line.strip()) or pending:
            pending, ends = bool(text), not text
            yield Message(text, final=ends and not join, whole=False, pause=ends and join)


def _hypotheses(lines: Lines, source: str) -> Iterator[tuple[Guess, str]]:
    last = ""
    for number, line in lines:
        if (text := line.strip()) or last:
            yield Guess(text or last, "partial" if text else "final"), f"{source}, line {number}"
        last = text


def _guesses(lines: Lines, source: str) -> Iterator[tuple[Guess, str]]:
    makers = Makers()
    for value, where in _values(lines, source):
        for guess in makers.read(value, where):
            yield guess, where
    for guess in makers.end():
        yield guess, source


def _values(lines: Lines, source: str) -> Iterator[tuple[object, str]]:
    """Vosk spreads an object over lines, so read on until its brackets close."""
    held: list[str] = []
    first = size = depth = 0
    for number, line in lines:
        if not held:
            if line.strip() in ("", _DONE):
                continue
            first, size, depth = number, 0, 0
        held.append(line)
        size += len(line)
        if size > MESSAGE_CHARACTERS:
            raise UnfalterError(
                f"{source}, line {first}: a message is over {MESSAGE_CHARACTERS:,} characters; "
                "end segments sooner"
            )
        depth = nesting(line, source, number, depth)
        # A broken message may never close, so look now and then: at its 1st, 2nd, 4th... line.
        if depth <= 0 or len(held).bit_count() == 1:
            rest = yield from _parse("".join(held), f"{source}, line {first}")
            held = held if len(rest) == size else [rest] * bool(rest)
            size = len(rest)
    if held:
        raise UnfalterError(f"{source}, line {first}: not JSON (it never ends); {ADVICE}")


def _parse(text: str, where: str) -> Generator[tuple[object, str], None, str]:
    """Yields the text's whole messages, and returns the start of one that has yet to end."""
    done = 0
    while start := _NOT_SPACE.search(text, done):
        try:
            value, done = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            if error.pos >= len(text.rstrip()):
                return text[done:]
            raise UnfalterError(f"{where}: not JSON ({error.msg}); {ADVICE}") from None
        except ValueError:
            raise UnfalterError(f"{where}: a number is too long to read; {ADVICE}") from None
        yield value, where
    return ""
