"""Choosing the word pieces."""

import string
from collections.abc import Mapping

from tokenizers import Tokenizer, models, trainers

from unfalter.text.pieces import CONTINUATION, SPECIAL_PIECES, Vocabulary

_ALPHABET = string.ascii_lowercase + string.digits + "'-.,&"
_WHOLE_WORD_SHARE = 0.8
_WORD_START = "^"


def build_vocabulary(counts: Mapping[str, float], size: int) -> Vocabulary:
    """At most `size` pieces: letters, the commonest words whole, and parts of the others.

    A contraction is a word like any other, so the common ones are single pieces.
    """
    spelled = (key for key in counts if key and all(letter in _ALPHABET for letter in key))
    ranked = sorted(spelled, key=lambda key: (-counts[key], key))
    pieces = [*SPECIAL_PIECES, *_ALPHABET, *(CONTINUATION + letter for letter in _ALPHABET)]
    whole = int((size - len(pieces)) * _WHOLE_WORD_SHARE)
    pieces += ranked[:whole] + _parts(ranked[whole:], size)
    return Vocabulary(list(dict.fromkeys(pieces))[:size])


def _parts(words: list[str], size: int) -> list[str]:
    """Byte-pair merges over the rarer words, commonest first.

    The library's word-piece trainer breaks ties differently on each run; this one does not.
    """
    tokenizer = Tokenizer(models.BPE())
    trainer = trainers.BpeTrainer(vocab_size=size, show_progress=False)
    tokenizer.train_from_iterator((_WORD_START + word for word in words), trainer)
    merges = tokenizer.get_vocab()
    return [
        part[1:] if part.startswith(_WORD_START) else CONTINUATION + part
        for part in sorted(merges, key=merges.__getitem__)
        if part != _WORD_START
    ]
