"""Which recogniser wrote a JSON file."""

import json
from typing import Any

from unfalter.errors import UnfalterError
from unfalter.formats import json_text
from unfalter.formats.results import assemblyai, aws, deepgram, google, whisper
from unfalter.formats.results.document import ADVICE, Document

# Whisper's shape is the loosest, so it comes last.
_MAKERS = (
    (deepgram.wrote, deepgram.read),
    (aws.wrote, aws.read),
    (google.wrote, google.read),
    (assemblyai.wrote, assemblyai.read),
    (whisper.wrote, whisper.read),
)
_KEYS_NAMED = 5


def read_results(text: str, source: str) -> Document:
    """The file, read as its maker wrote it."""
    document = Document(json_text.parse(text, source, ADVICE), source)
    for wrote, read in _MAKERS:
        if wrote(document.root):
            read(document)
            return document
    raise UnfalterError(
        f'{source}: JSON of an unknown shape, with {_keys(document.root)}no list of "segments" or '
        "\"text\"; give Whisper's, OpenAI's, Deepgram's, AssemblyAI's, AWS's or Google's result"
    )


def _keys(root: Any) -> str:
    keys = list(root)[:_KEYS_NAMED] if isinstance(root, dict) else []
    return ", ".join(json.dumps(key[:40]) for key in keys) + " but " * bool(keys)
