"""Utterances as named fields: the objects of JSON Lines, and the rows under a table's header."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from unfalter.formats.json_text import nesting
from unfalter_corpora.labelled import brackets, pairs, word_labels
from unfalter_corpora.labelled.sheet import Mistake, Sheet, quoted

FIELDS = "verbatim and edited, words and labels, or markup"

# The first of each row is the documented name. The others are what data sets often call it.
_NAMES = (
    ("verbatim", "disfluent", "raw", "spoken", "source", "input"),
    ("edited", "fluent", "clean", "cleaned", "corrected", "nonverbatim", "target", "output"),
    ("words", "tokens", "word", "token"),
    ("labels", "tags", "label", "tag"),
    ("markup",),
    ("text", "original", "transcript"),
    ("speaker",),
    ("sentence", "sentenceid", "utterance", "utteranceid"),
)
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")


def field_names(names: Iterable[str]) -> dict[str, str]:
    """For each field that is among these names, the name that it goes by."""
    given = {re.sub(r"[\W_]|(?<=.)text\W*$", "", name.lower()): name for name in names}
    return {
        synonyms[0]: given[known[0]]
        for synonyms in _NAMES
        if (known := [name for name in synonyms if name in given])
    }


def format_of(fields: Iterable[str]) -> str:
    """What a record with these fields holds; empty if nothing. `text` is whatever is lacking."""
    has = set(fields)
    if len(has & {"verbatim", "edited", "text"}) > 1:
        return "pairs"
    if "labels" in has and has & {"words", "text"}:
        return "words and labels"
    return "bracket markup" if has & {"markup", "text"} else ""


def add(sheet: Sheet, line: int, record: Mapping[str, Any]) -> None:
    """Read one record."""
    fields = {field: record[name] for field, name in field_names(record).items()}
    words = fields.get("words")
    if isinstance(words, list) and all(isinstance(w, dict) and "label" in w for w in words):
        # As `unfalter clean --json` writes them, for the user to correct.
        fields |= {"words": [w.get("text") for w in words], "labels": [w["label"] for w in words]}
    form, speaker = format_of(fields), str(fields.get("speaker") or "")
    if form == "pairs":
        pairs.add(sheet, line, _text(fields, "verbatim"), _text(fields, "edited"), speaker)
    elif form == "bracket markup":
        brackets.add(sheet, _text(fields, "markup"), speaker)
    elif form:
        words, labels = _list(fields.get("words", fields.get("text"))), _list(fields["labels"])
        if len(words) != len(labels):
            raise Mistake(f"{len(words)} words but {len(labels)} labels; give one for each word")
        if not all(isinstance(word, str) for word in words):
            raise Mistake("a word is not a string; put it in quotes")
        labelled = list(zip(words, map(word_labels.label_of, labels), strict=True))
        word_labels.add(sheet, labelled, speaker)
    else:
        raise Mistake(f"the fields are {quoted(', '.join(record))}; give {FIELDS}")
    sheet.format = form


def read_json(sheet: Sheet, text: str) -> None:
    """Objects, one a line or in an array."""
    decoder, at, line = json.JSONDecoder(), 0, 1
    while (gap := _BETWEEN_OBJECTS.match(text, at)) and gap.end() < len(text):
        start = gap.end()
        line += text.count("\n", at, start)
        try:
            record, at = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            nesting(text[start:], str(sheet.path), line)
            cause = getattr(error, "msg", error)
            sheet.mistakes.append(sheet.place(line, f"not JSON ({cause}); give one object a line"))
            return
        with sheet.at(line):
            if not isinstance(record, dict):
                raise Mistake(f"{quoted(record)} is not an object; give one with {FIELDS}")
            add(sheet, line, record)
        line += text.count("\n", start, at)


def _text(fields: Mapping[str, Any], field: str) -> str:
    value = fields.get(field, fields.get("text"))
    if not isinstance(value, str):
        raise Mistake(f"the {field} text is {quoted(json.dumps(value))}; give a string")
    return value


def _list(value: object) -> list[Any]:
    if isinstance(value, str):
        return value.split()
    if not isinstance(value, list):
        raise Mistake(f"the words and labels must be lists, and one is {quoted(json.dumps(value))}")
    return value
