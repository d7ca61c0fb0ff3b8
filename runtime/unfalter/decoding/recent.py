"""A list for an endless stream."""

from collections.abc import Sequence
from typing import TypeVar, overload

Item = TypeVar("Item")


class Recent(Sequence[Item]):
    """Forgets its oldest items, while every other keeps its index."""

    def __init__(self) -> None:
        self._items: list[Item] = []
        self._first = 0

    def __len__(self) -> int:
        return self._first + len(self._items)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        """An item by its index, or -1 for the newest. A slice leaves out what is forgotten."""
        if isinstance(index, slice):
            stop = None if index.stop is None else max(0, index.stop - self._first)
            return self._items[max(0, index.start - self._first) : stop]
        if 0 <= index < self._first:
            raise IndexError(f"item {index} is forgotten")
        return self._items[index if index < 0 else index - self._first]

    def append(self, item: Item) -> None:
        """Add the newest item."""
        self._items.append(item)

    def truncate(self, length: int) -> None:
        """Drop the items from this index on."""
        del self._items[length - self._first :]

    def forget_before(self, index: int) -> None:
        """Free the items before this index."""
        if index > self._first:
            del self._items[: index - self._first]
            self._first = index
