"""Text with no labels, as sentences."""

import re
from collections.abc import Sequence
from pathlib import Path

from unfalter.errors import UnfalterError
from unfalter.files import read_text
from unfalter.model.labels import FLUENT
from unfalter.text.lexicon import HESITATIONS
from unfalter.text.words import Token, ends_sentence, tokenize
from unfalter_corpora.utterance import Utterance, from_labels

# A transcriber's note, such as <inaudible>.
_NOTE = re.compile(r"<[^<>\n]*>")
_LONGEST_REPEAT = 4


def read(path: Path) -> list[Utterance]:
    """A file's sentences, with every word called fluent."""
    found = sentences(read_text(path))
    if not found:
        raise UnfalterError(f"{path} has no words; give a text file that has some")
    return [from_labels(tokens, [FLUENT] * len(tokens), path.name) for tokens in found]


def sentences(text: str) -> list[list[Token]]:
    """`written_sentences`, as the model sees them."""
    return [list(map(tokenize, words)) for words in written_sentences(text)]


def written_sentences(text: str) -> list[list[str]]:
    """Split where the runtime would, and at the end of each line."""
    found: list[list[str]] = []
    for line in _NOTE.sub(" ", text).splitlines():
        opens = True
        for word in line.split():
            if opens:
                found.append([])
            found[-1].append(word)
            opens = ends_sentence(word)
    return found


def may_hold_a_slip(tokens: Sequence[Token]) -> bool:
    """Whether a sentence has a hesitation, a cut-off word or an exact repeat."""
    keys = [token.key for token in tokens if token.key]
    if not HESITATIONS.isdisjoint(keys) or any(token.cut_off for token in tokens):
        return True
    return len(set(keys)) < len(keys) and any(
        keys[at] == keys[at + size] and keys[at : at + size] == keys[at + size : at + 2 * size]
        for size in range(1, _LONGEST_REPEAT + 1)
        for at in range(len(keys) - size)
    )
