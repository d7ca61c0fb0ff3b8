"""Utterances with their neighbours, for a teacher that reads them as one passage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from unfalter.text.words import Token
from unfalter_train.data.examples import Example


def with_end(example: Example) -> Example:
    """The example with a full stop on its last word, whatever its transcriber put there."""
    last = [token._replace(full_stop=True) for token in example.tokens[-1:]]
    return replace(example, tokens=(*example.tokens[:-1], *last))


def with_neighbours(examples: Sequence[Example], size: int) -> list[tuple[Token, ...]]:
    """All the words in order. One speaker's utterances share a text, up to `size` words."""
    texts: list[tuple[Token, ...]] = []
    speaker = None
    for example in map(with_end, examples):
        if example.speaker == speaker and len(texts[-1]) + len(example.tokens) <= size:
            texts[-1] += example.tokens
        else:
            texts.append(example.tokens)
        speaker = example.speaker
    return texts


def passages(tokens: Sequence[Token], size: int) -> Iterator[slice]:
    """Parts of `size` words at most. Each ends at a full stop, if one is within reach."""
    start = 0
    while start < len(tokens):
        stop = min(start + size, len(tokens))
        if stop < len(tokens):
            stop = next((at for at in range(stop, start, -1) if tokens[at - 1].full_stop), stop)
        yield slice(start, stop)
        start = stop
