"""The three noises of Bach and Huang's "Noisy BiLSTM-based Models for Disfluency Detection"."""

from collections.abc import Sequence
from random import Random

from unfalter.model.labels import REPARANDUM
from unfalter.text.words import Token
from unfalter_corpora.generation.edits import Edit, Lexicon


def insertion(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """One to three random words, labelled as disfluent."""
    count = random.choices((1, 2, 3), (6, 3, 1))[0]
    words = [Token(lexicon.word(random)) for _ in range(count)]
    return Edit(random.randrange(len(tokens)), words, [REPARANDUM] * count)


def deletion(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """A lost word, which leaves the words around it fluent."""
    return Edit(random.randrange(len(tokens)), [], [], replaced=1) if len(tokens) > 1 else None


def repetition(tokens: Sequence[Token], lexicon: Lexicon, random: Random) -> Edit | None:
    """One to four words said twice, the first time labelled as disfluent."""
    position = random.randrange(len(tokens))
    words = list(tokens[position : position + random.randint(1, 4)])
    return Edit(position, words, [REPARANDUM] * len(words))
