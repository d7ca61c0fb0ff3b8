"""What recognisers print, as calls on a stream."""

import json
import re
from collections.abc import Generator, Iterable, Iterator
from typing import Literal, NamedTuple

from unfalter.errors import UnfalterError
from unfalter.files import decode
from unfalter.formats.json_text import nesting
from unfalter.limits import MESSAGE_CHARACTERS, check_words
from unfalter.results import Result
from unfalter.stream import Stream

MessageFormat = Literal["vosk", "lines", "words"]

_DECODER, _NOT_SPACE = json.JSONDecoder(), re.compile(r"\S")
_ADVICE = 'send {"partial": "..."} or {"text": "..."}, or choose another --format'


class Message(NamedTuple):
    """One result from a recogniser."""

    text: str
    final: bool
    whole: bool = True
    """Whether `text` is the whole hypothesis, and not only the new words."""

    def send(self, stream: Stream) -> Result:
        """Make the call that it stands for."""
        return (stream.update if self.whole else stream.append)(self.text, self.final)


def read_messages(lines: Iterable[bytes], form: MessageFormat, source: str) -> Iterator[Message]:
    """Each message as soon as its last line has arrived."""
    numbered = ((number, decode(line, source, number)) for number, line in enumerate(lines, 1))
    if form == "vosk":
        yield from _vosk(numbered, source)
        return
    pending = False
    for number, line in numbered:
        check_words(line, where=f"{source}, line {number}")
        if text := line.strip():
            pending = True
            yield Message(text, final=False, whole=form == "lines")
        elif pending:
            pending = False
            yield Message("", final=True, whole=False)


def _vosk(lines: Iterable[tuple[int, str]], source: str) -> Iterator[Message]:
    """Vosk spreads an object over lines, so read on until its brackets close."""
    held: list[str] = []
    first = size = depth = 0
    for number, line in lines:
        if not held:
            if not line.strip():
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
        raise UnfalterError(f"{source}, line {first}: not JSON (it never ends); {_ADVICE}")


def _parse(text: str, where: str) -> Generator[Message, None, str]:
    """Yields the text's whole messages, and returns the start of one that has yet to end."""
    done = 0
    while start := _NOT_SPACE.search(text, done):
        try:
            value, done = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            if error.pos >= len(text.rstrip()):
                return text[done:]
            raise UnfalterError(f"{where}: not JSON ({error.msg}); {_ADVICE}") from None
        except ValueError:
            raise UnfalterError(f"{where}: a number is too long to read; {_ADVICE}") from None
        yield _message(value, where)
    return ""


def _message(value: object, where: str) -> Message:
    if isinstance(value, dict):
        if isinstance(ranked := value.get("alternatives"), list) and ranked:
            return _message(ranked[0], where)
        for key in ("text", "partial"):
            if isinstance(text := value.get(key), str):
                try:
                    text.encode()
                except UnicodeEncodeError:
                    raise UnfalterError(f"{where}: half of a surrogate pair; send UTF-8") from None
                check_words(text, where=where)
                return Message(text, final=key == "text")
    raise UnfalterError(f"{where}: JSON without a hypothesis; {_ADVICE}")
