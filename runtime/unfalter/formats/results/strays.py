"""Finding a copy of the speech that no reader knows of, so that no file is half cleaned."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from unfalter.formats.transcript.turns import Turn
from unfalter.formats.transcript.words import letters

# Under these keys one removed word shows a copy. Under any other it takes a few words in a row.
_SPEECH_KEYS = frozenset({"text", "transcript", "word", "words", "tokens", "content", "value"})
_IN_A_ROW = 3
# These are about the speech, or were given to the recogniser, and may quote a little of it.
_ABOUT_SPEECH = frozenset(
    {
        *("auto_highlights_result", "chapters", "entities", "search", "summaries", "summary"),
        *("custom_spelling", "initial_prompt", "keyterms_prompt", "prompt", "word_boost"),
    }
)


def find_stray(root: Any, known: set[tuple[int, str]], turns: Sequence[Turn]) -> str | None:
    """The path of a string that has removed words in it, and whose holder and key are not known."""
    removed, phrases = set[str](), set[tuple[str, ...]]()
    for turn in turns:
        keys = [letters(word.text) for word in turn.spoken]
        for at, word in enumerate(turn.spoken):
            if word.written is None and keys[at]:
                removed.add(keys[at])
                firsts = range(max(0, at + 1 - _IN_A_ROW), min(at, len(keys) - _IN_A_ROW) + 1)
                phrases.update(tuple(keys[first : first + _IN_A_ROW]) for first in firsts)
    for path, text in _strings(root, known, ()):
        keys = list(map(letters, text.split()))
        rows = (tuple(keys[at : at + _IN_A_ROW]) for at in range(len(keys)))
        is_short_speech = len(keys) < _IN_A_ROW and path[-1].lower() in _SPEECH_KEYS
        if not phrases.isdisjoint(rows) or (is_short_speech and not removed.isdisjoint(keys)):
            return json.dumps(".".join(path)[:100])
    return None


def _strings(
    value: Any, known: set[tuple[int, str]], path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, list):
        for member in value:
            yield from _strings(member, known, path)
    elif isinstance(value, dict):
        for key, member in value.items():
            is_other = (id(value), key) not in known and key not in _ABOUT_SPEECH
            if is_other and isinstance(member, str | list | dict):
                yield from _strings(member, known, (*path, key))
