"""Text with no labels, as sentences."""

import re
from collections.abc import Iterator
from pathlib import Path

from unfalter.errors import UnfalterError
from unfalter.files import read_text
from unfalter.labels import FLUENT
from unfalter.words import Token, ends_sentence, tokenize
from unfalter_corpora.utterance import Utterance, from_labels

# A transcriber's note, such as <inaudible>.
_NOTE = re.compile(r"<[^<>\n]*>")


def read(path: Path) -> list[Utterance]:
    """A file's sentences, with every word called fluent. A line's end also ends a sentence."""
    utterances = [
        from_labels(tokens, [FLUENT] * len(tokens), path.name)
        for line in _NOTE.sub(" ", read_text(path)).splitlines()
        for tokens in _sentences(line)
    ]
    if not utterances:
        raise UnfalterError(f"{path} has no words; give a text file that has some")
    return utterances


def _sentences(line: str) -> Iterator[list[Token]]:
    tokens = []
    for word in line.split():
        tokens.append(tokenize(word))
        if ends_sentence(word):
            yield tokens
            tokens = []
    if tokens:
        yield tokens
