"""A JSON file that is being cleaned: which of its strings are speech, and writing them back."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from unfalter.errors import UnfalterError
from unfalter.formats import json_text
from unfalter.formats.results.strays import find_stray
from unfalter.formats.transcript.model import Transcript
from unfalter.formats.transcript.turns import Turn
from unfalter.formats.transcript.words import Chunk, Time

Entry = dict[str, Any]

ADVICE = "give a recogniser's result, or choose another --format"


class About(NamedTuple):
    """What an entry says of its words. Times are in seconds."""

    start: float | None = None
    end: float | None = None
    speaker: object = None


def seconds(value: object, per_second: int = 1) -> float | None:
    """A time that is a number, in quotes or not. Aligners write null or NaN for no time."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number / per_second if 0 <= number < 1e12 else None


class Document:
    """A maker's module names the strings that are speech, and gives them to `transcript`."""

    def __init__(self, root: Any, source: str) -> None:
        self.root, self.source, self.transcript = root, source, Transcript(source)
        self.repairs: list[Callable[[], None]] = []
        """What else must change with the words, such as a count. Each runs before entries go."""
        self._fields: list[tuple[Entry, str, Chunk]] = []
        self._lists: list[list[Entry]] = []
        self._dropped: set[int] = set()

    def entries(self, holder: Entry, key: str) -> list[Entry]:
        """The file's own list of objects under a key; empty if it has none."""
        found = holder.get(key)
        if found is None:
            return []
        if not isinstance(found, list) or not all(isinstance(entry, dict) for entry in found):
            raise UnfalterError(f'{self.source}: "{key}" is not a list of objects; {ADVICE}')
        self._lists.append(found)
        return found

    def part(self, holder: Entry, key: str) -> Entry:
        """The object under a key; empty if there is none."""
        found = holder.get(key)
        return found if isinstance(found, dict) else {}

    def chunk(self, entry: Entry, key: str, about: About | None = None) -> Chunk:
        """One string of speech. If all of it is removed, its entry goes from the list it is in."""
        if not isinstance(entry.get(key), str):
            raise UnfalterError(f'{self.source}: an entry has no "{key}" in quotes; {ADVICE}')
        start, end, speaker = about or About()
        chunk = Chunk(
            entry[key],
            None if start is None else Time(start),
            None if end is None else Time(end),
            None if speaker is None else str(speaker),
        )
        self._fields.append((entry, key, chunk))
        return chunk

    def chunks(
        self, entries: Iterable[Entry], key: str, about: Callable[[Entry], About]
    ) -> list[Chunk]:
        """The same string of each entry."""
        return [self.chunk(entry, key, about(entry)) for entry in entries]

    def whole(self, holder: Entry, key: str) -> list[Chunk]:
        """A string that may be missing, and whose holder stays even if it is emptied."""
        if holder.get(key) is None:
            return []
        self.repairs.append(lambda: self._dropped.discard(id(holder)))
        return [self.chunk(holder, key)]

    def is_dropped(self, entry: Entry) -> bool:
        """For a repair: whether the entry is about to go."""
        return id(entry) in self._dropped

    def drop(self, entry: Entry) -> None:
        """For a repair: make an entry go that holds no speech of its own."""
        self._dropped.add(id(entry))

    @property
    def is_changed(self) -> bool:
        """Whether cleaning has changed any string."""
        return any(chunk.written != chunk.text for _, _, chunk in self._fields)

    def write(self, original: str, turns: Sequence[Turn]) -> str:
        """The file with its cuts made."""
        known = {(id(entry), key) for entry, key, _ in self._fields}
        if stray := find_stray(self.root, known, turns):
            raise UnfalterError(
                f"{self.source}: JSON of an unknown shape, with a copy of the speech in {stray} "
                "that would be left uncleaned; take that out first"
            )
        for entry, key, chunk in self._fields:
            entry[key] = chunk.written
            if chunk.is_emptied:
                self.drop(entry)
        for repair in self.repairs:
            repair()
        for entries in [*self._lists, *[self.root] * isinstance(self.root, list)]:
            entries[:] = [entry for entry in entries if not self.is_dropped(entry)]
        return json_text.dump(self.root, original)
