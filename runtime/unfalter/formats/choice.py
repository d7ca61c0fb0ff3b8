"""Which format a file is in, and cleaning it as that."""

from pathlib import PurePath
from typing import Literal, get_args

from unfalter.cleaner import Cleaner
from unfalter.formats.turns import Cleaned, Turn
from unfalter.limits import check_words

Format = Literal["text", "srt", "vtt", "whisper"]
FORMATS: tuple[Format, ...] = get_args(Format)

_BY_EXTENSION: dict[str, Format] = {".srt": "srt", ".vtt": "vtt", ".json": "whisper"}


def format_of(name: str) -> Format:
    """The format that a file's extension stands for."""
    return _BY_EXTENSION.get(PurePath(name).suffix.lower(), "text")


def clean_as(form: Format, cleaner: Cleaner, text: str, source: str) -> Cleaned:
    """Clean a file's text. `source` names the file in errors."""
    # A reader is loaded only when it is needed, since start-up is most of a short job.
    if form == "whisper":
        from unfalter.formats.whisper import clean_whisper

        return clean_whisper(cleaner, text, source)
    for number, line in enumerate(text.split("\n"), 1):
        check_words(line, where=f"{source}, line {number}")
    if form != "text":
        from unfalter.formats.subtitles import clean_subtitles

        return clean_subtitles(cleaner, text, source, is_vtt=form == "vtt")
    result = cleaner.clean(text)
    return Cleaned(result.text, [Turn(text, result)])
