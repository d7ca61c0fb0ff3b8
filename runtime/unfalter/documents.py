"""Cleaning a whole file's content in one call."""

from dataclasses import dataclass
from typing import AnyStr, Generic

from unfalter.cleaner import Cleaner
from unfalter.files import BOM, decode_as, encode_as
from unfalter.formats.choice import Format, clean_as
from unfalter.reports.cuts import Cut, find_cuts


@dataclass(frozen=True)
class CleanedFile(Generic[AnyStr]):
    """What `clean_file` gives."""

    content: AnyStr
    """The file with its cuts made, in the format and of the type that it came in."""
    cuts: tuple[Cut, ...]
    format: Format
    """The format that it was read as."""


def clean_file(
    content: AnyStr,
    cleaner: Cleaner | None = None,
    *,
    format: Format | None = None,
    name: str = "the transcript",
    encoding: str = "utf-8",
) -> CleanedFile[AnyStr]:
    """Clean the content of a file: plain text, subtitles, or a recogniser's JSON or TSV.

    With no `cleaner`, the default model is loaded for this call. With no `format`, the content
    tells it. `name` is the file's name in errors and in the cuts. `encoding` is for bytes.
    """
    if not isinstance(content, str | bytes):
        raise TypeError(f"expected a file's content as str or bytes, not {type(content).__name__}")
    heard = content if isinstance(content, str) else decode_as(content, encoding, name)
    bom = BOM * heard.startswith(BOM)
    cleaned = clean_as(format, cleaner or Cleaner(), heard.removeprefix(BOM), name)
    text = bom + cleaned.text
    if text != heard:
        content = text if isinstance(content, str) else encode_as(text, encoding, name)
    return CleanedFile(content, tuple(find_cuts(cleaned.turns, name)), cleaned.form)
