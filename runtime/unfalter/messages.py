"""What recognisers print, as calls on a stream."""

import json
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from unfalter.errors import UnfalterError
from unfalter.files import decode

MessageFormat = Literal["vosk", "lines", "words"]

_LONGEST_MESSAGE = 4_000_000
_ADVICE = 'send {"partial": "..."} or {"text": "..."}, or choose another --format'


class Message(NamedTuple):
    """One result from a recogniser."""

    text: str
    final: bool
    whole: bool = True
    """Whether `text` is the whole hypothesis, and not only the new words."""


def read_messages(lines: Iterable[bytes], form: MessageFormat, source: str) -> Iterator[Message]:
    """Each message as soon as its last line has arrived."""
    numbered = ((number, decode(line, source, number)) for number, line in enumerate(lines, 1))
    if form == "vosk":
        yield from _vosk(numbered, source)
        return
    pending = False
    for _, line in numbered:
        if text := line.strip():
            pending = True
            yield Message(text, final=False, whole=form == "lines")
        elif pending:
            pending = False
            yield Message("", final=True, whole=False)


def _vosk(lines: Iterable[tuple[int, str]], source: str) -> Iterator[Message]:
    """Vosk spreads an object over lines, so read on while all that is wrong is a missing end."""
    held, first = "", 0
    for number, line in lines:
        if not held:
            first = number
        held = (held + line).lstrip()
        where = f"{source}, line {first}"
        if len(held) > _LONGEST_MESSAGE:
            raise UnfalterError(f"{where}: a message is over {_LONGEST_MESSAGE:,} characters")
        # A message's inner lines cannot end it, and parsing at each would be quadratic.
        if not held or (number > first and line[:1] in " \t" and not line.rstrip().endswith("}")):
            continue
        try:
            value = json.loads(held)
        except json.JSONDecodeError as error:
            if error.pos >= len(held.rstrip()):
                continue
            raise UnfalterError(f"{where}: not JSON ({error.msg}); {_ADVICE}") from None
        except (RecursionError, ValueError):
            raise UnfalterError(f"{where}: JSON too deep or too large; {_ADVICE}") from None
        held = ""
        yield _message(value, where)
    if held:
        raise UnfalterError(f"{source}, line {first}: not JSON (it never ends); {_ADVICE}")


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
                return Message(text, final=key == "text")
    raise UnfalterError(f"{where}: JSON without a hypothesis; {_ADVICE}")
