"""Measurements, and rows of them as a Markdown table."""

from collections.abc import Iterable, Sequence
from typing import Any

Studies = dict[str, dict[str, Any]]
Row = Sequence[str | float | None]


def cell(value: str | float | None) -> str:
    """A figure to three places, or a dash if there is none."""
    return "-" if value is None else value if isinstance(value, str) else f"{value:.3f}"


def markdown(rows: Iterable[Row]) -> str:
    """The first row is the header."""
    header, *body = ([cell(value) for value in row] for row in rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *body))
