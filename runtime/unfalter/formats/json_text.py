"""JSON from outside: parsed within the limits, and written back in the style that it had."""

import json
import re
from collections.abc import Iterator
from typing import Any

from unfalter.errors import UnfalterError
from unfalter.limits import JSON_DEPTH

# A string cannot span lines. One that is not closed runs to the line's end, and fails to parse.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|([\[{])|([\]}])')
_INDENT = re.compile(r"(\r\n|\n|\r)([ \t]*+)\S")
_COLON = re.compile(r'"([ \t]?:[ \t]?)')
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class _Number(float):
    """A number that Python would write in another way, such as 1.50 or 1e999."""

    __slots__ = ("text",)
    text: str


def _number(text: str) -> float:
    if repr(plain := float(text)) == text:
        return plain
    number = _Number(text)
    number.text = text
    return number


def nesting(text: str, source: str, first_line: int = 1, depth: int = 0) -> int:
    """How many brackets are open after `text`, given how many were before it."""
    for match in _STRING_OR_BRACKET.finditer(text):
        depth += bool(match[1]) - bool(match[2])
        if depth > JSON_DEPTH:
            line = first_line + text.count("\n", 0, match.start())
            raise UnfalterError(
                f"{source}, line {line}: JSON nested over {JSON_DEPTH} deep; check that this is "
                "a transcript"
            )
    return depth


def parse(text: str, source: str, advice: str) -> Any:
    """A whole file's value."""
    nesting(text, source)
    try:
        return json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        where = f"{source}, line {error.lineno}"
        raise UnfalterError(f"{where}: not JSON ({error.msg}); {advice}") from None
    except ValueError:
        raise UnfalterError(f"{source}: a number is too long to read; {advice}") from None


def is_json(text: str) -> bool:
    """Whether a text is one JSON value."""
    try:
        parse(text, "", "")
    except UnfalterError:
        return False
    return True


def dump(root: Any, original: str) -> str:
    """JSON that is indented, spaced, escaped and ended as the original was, with its numbers."""
    found = _INDENT.search(original.strip())
    line_break, indent = found.groups() if found else ("", "")
    colon = spaced[1] if (spaced := _COLON.search(original)) else ": "
    comma = "," if line_break or colon == ":" else ", "
    plain = json.JSONEncoder(ensure_ascii=original.isascii()).encode

    def parts(value: Any, margin: str) -> Iterator[str]:
        if isinstance(value, _Number):
            yield value.text
        elif value and isinstance(value, dict | list):
            opener, closer = "{}" if isinstance(value, dict) else "[]"
            for at, member in enumerate(value):
                yield (comma if at else opener) + margin + indent
                if isinstance(value, dict):
                    yield plain(member) + colon
                    member = value[member]
                yield "".join(parts(member, margin + indent))
            yield margin + closer
        else:
            yield plain(value)

    text = _SURROGATE.sub(lambda half: f"\\u{ord(half[0]):x}", "".join(parts(root, line_break)))
    return text + original[len(original.rstrip()) :]
