"""Remove disfluencies from speech transcripts as the words arrive."""

from unfalter.cleaner import Cleaner
from unfalter.errors import UnfalterError
from unfalter.results import Result, Word
from unfalter.stream import Stream

__all__ = ["Cleaner", "Result", "Stream", "UnfalterError", "Word"]
