"""Carrying the change in a kept word over to a copy that writes the word in its own way."""

import re
from collections.abc import Sequence

from unfalter.formats.transcript.words import letters
from unfalter.text.words import letter_span

_RUN = re.compile(r"[^\W_]+|.", re.DOTALL)


def edges(word: str) -> tuple[str, str, str]:
    """A word's opening marks, its body and its closing marks."""
    start, stop = letter_span(word)
    return word[:start], word[start:stop], word[stop:]


def respell(copy: str, old: str, new: str, capitals: bool, marks: bool) -> str:
    """`copy`, changed as `old` was into `new`, in as far as the copy has capitals and marks."""
    if copy == old and capitals and marks:
        return new
    lead, body, trail = edges(copy)
    (old_lead, old_body, old_trail), (new_lead, new_body, new_trail) = edges(old), edges(new)
    if letters(new_body) != letters(old_body):
        body = new_body if capitals else new_body.lower()
    elif capitals and new_body[:1] != old_body[:1]:
        body = new_body[:1] + body[1:]
    if marks and lead == old_lead:
        lead = new_lead
    if marks and trail == old_trail:
        trail = new_trail
    return lead + body + trail


def origins(old: str, new: str) -> list[int]:
    """For each character of a changed word, the place in the old word that it belongs at."""
    (start, stop), (lead, body, trail) = letter_span(old), edges(new)
    runs = list(_RUN.finditer(old, start, stop))
    places: list[int] = []
    # From the end, since it is a stutter's last try that stays.
    for run in reversed(_RUN.findall(body)):
        while run.isalnum() and runs and runs[-1][0].title() != run.title():
            runs.pop()
        if runs and runs[-1][0].title() == run.title():
            first, last = runs.pop().span()
            places += [min(first + at, last - 1) for at in reversed(range(len(run)))]
        else:
            places += [places[-1] if places else start] * len(run)
    places.reverse()
    first, last = (places[0], places[-1]) if places else (0, 0)
    before = list(range(start)) if lead == old[:start] else [first if not start else 0] * len(lead)
    after = [min(stop + at, len(old) - 1) if old[stop:] else last for at in range(len(trail))]
    return before + places + after


def spread(pieces: Sequence[str], new: str) -> list[str]:
    """A changed word, parted as the pieces part the old one. Some may be left empty."""
    if len(pieces) == 1:
        return [new]
    owners = [number for number, piece in enumerate(pieces) for _ in piece]
    parts: list[list[str]] = [[] for _ in pieces]
    for character, origin in zip(new, origins("".join(pieces), new), strict=True):
        parts[owners[min(origin, len(owners) - 1)]].append(character)
    return list(map("".join, parts))
