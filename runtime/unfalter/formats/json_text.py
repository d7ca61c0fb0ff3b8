"""Parsing JSON from outside, within the limits, with errors that name the line."""

import json
import re
from typing import Any

from unfalter.errors import UnfalterError
from unfalter.limits import JSON_DEPTH

# A string cannot span lines. One that is not closed runs to the line's end, and fails to parse.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|([\[{])|([\]}])')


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
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = f"{source}, line {error.lineno}"
        raise UnfalterError(f"{where}: not JSON ({error.msg}); {advice}") from None
    except ValueError:
        raise UnfalterError(f"{source}: a number is too long to read; {advice}") from None
