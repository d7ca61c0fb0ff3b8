"""NLTK's selection from Project Gutenberg, as sentences that hold no slip."""

import re
from collections.abc import Sequence
from pathlib import Path

from unfalter.errors import UnfalterError
from unfalter.model.labels import FLUENT
from unfalter.text.words import Token
from unfalter_corpora.readers.archive import members
from unfalter_corpora.readers.plain_text import may_hold_a_slip, sentences
from unfalter_corpora.utterance import Corpus, Split, from_labels

LICENCE = "public-domain"
CREDIT = "Project Gutenberg Selections: NLTK"

# The plays are left out, since their spelling is of 1623.
BOOKS: dict[Split, tuple[str, ...]] = {
    "train": (
        "austen-emma",
        "austen-persuasion",
        "austen-sense",
        "bible-kjv",
        "bryant-stories",
        "burgess-busterbrown",
        "chesterton-ball",
        "chesterton-brown",
        "edgeworth-parents",
        "melville-moby_dick",
        "milton-paradise",
        "whitman-leaves",
    ),
    "dev": ("carroll-alice", "chesterton-thursday"),
    "test": (),
}

_PARAGRAPH_END = re.compile(r"\n\s*\n")
_VERSE_NUMBER = re.compile(r"\d+:\d+")


def read(path: Path, split: Split) -> Corpus:
    """The books' sentences, with every word fluent. NLTK ships them in Latin-1."""
    wanted = {f"{book}.txt" for book in BOOKS[split]}
    books = {Path(name).name: data for name, data in members(path, wanted.__contains__)}
    if missing := sorted(wanted - books.keys()):
        raise UnfalterError(f"{path} has no {missing[0]}; give NLTK's gutenberg.zip or its folder")
    utterances = [
        from_labels(tokens, [FLUENT] * len(tokens), name)
        for name, data in books.items()
        for tokens in sentences(_unwrapped(data.decode("latin-1")))
        if _is_fluent(tokens)
    ]
    return Corpus("gutenberg", split, LICENCE, CREDIT, utterances)


def _unwrapped(text: str) -> str:
    paragraphs = _PARAGRAPH_END.split(_VERSE_NUMBER.sub("", text))
    return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def _is_fluent(tokens: Sequence[Token]) -> bool:
    """Characters hesitate, break off with a dash and repeat themselves, as real speakers do."""
    has_dash = any(not token.key or "--" in token.key for token in tokens)
    return not has_dash and not may_hold_a_slip(tokens)
