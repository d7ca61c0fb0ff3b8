"""Remove disfluencies from speech transcripts as the words arrive."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "CleanedFile",
    "Cleaner",
    "Cut",
    "Result",
    "Stream",
    "TimedWord",
    "UnfalterError",
    "Word",
    "clean_file",
]

if TYPE_CHECKING:
    from unfalter.cleaner import Cleaner
    from unfalter.decoding.hypothesis import TimedWord
    from unfalter.documents import CleanedFile, clean_file
    from unfalter.errors import UnfalterError
    from unfalter.reports.cuts import Cut
    from unfalter.results import Result, Word
    from unfalter.stream import Stream
else:
    # Each is loaded when it is first used, so that the command can start before numpy does.
    _MODULES = {
        "CleanedFile": "documents",
        "Cleaner": "cleaner",
        "Cut": "reports.cuts",
        "Result": "results",
        "Stream": "stream",
        "TimedWord": "decoding.hypothesis",
        "UnfalterError": "errors",
        "Word": "results",
        "clean_file": "documents",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted([*globals(), *__all__])
