"""A Keras checkpoint as a tagger."""

import sys
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from unfalter.errors import UnfalterError
from unfalter.model.tagger import Policy, Scores
from unfalter.text.words import Token
from unfalter_bench.accuracy.traces import Prefix, Recording
from unfalter_train.data.packing import Span
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.model.encoder import Encoder
from unfalter_train.model.networks import AnyScorer, Network, build_network, scorer_of
from unfalter_train.recipes import recipe_file

_UTTERANCES_AT_ONCE = 4096


def restore(checkpoint: Checkpoint, network: Network) -> None:
    """Give a network the checkpoint's weights."""
    weights = network.named_weights()
    shapes = {name: array.shape for name, array in checkpoint.weights.items()}
    if shapes != {name: tuple(weight.shape) for name, weight in weights.items()}:
        raise UnfalterError("the checkpoint's weights do not fit its [model]; train it again")
    for name, weight in weights.items():
        weight.assign(checkpoint.weights[name])


def restore_encoder(checkpoint: Checkpoint, encoder: Encoder | None = None) -> Encoder:
    """An encoder, new unless one is given, with the checkpoint's weights."""
    encoder = encoder or Encoder(checkpoint.recipe.model)
    restore(checkpoint, encoder)
    return encoder


class CheckpointTagger:
    """Runs the training graph, so it shares no cache logic with a converted file."""

    history_words = sys.maxsize

    def __init__(
        self,
        scorer: AnyScorer,
        policy: Policy,
        about: dict[str, Any] | None = None,
        format_version: int = 1,
        vocabulary: Container[str] = (),
    ) -> None:
        self._scorer, self.policy, self.about = scorer, policy, about or {}
        self.format_version, self.vocabulary = format_version, vocabulary

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> "CheckpointTagger":
        """The tagger for a saved checkpoint."""
        about = {
            "parameters": sum(array.size for array in checkpoint.weights.values()),
            "trained_words": checkpoint.about["trained_words"],
            "recipe": recipe_file.to_table(checkpoint.recipe),
        }
        network = build_network(checkpoint.recipe)
        restore(checkpoint, network)
        scorer, version = (
            scorer_of(network, checkpoint.vocabulary),
            checkpoint.recipe.model.format_version,
        )
        return cls(scorer, checkpoint.policy, about, version, checkpoint.vocabulary)

    def context(self) -> "CheckpointTagger":
        """It encodes afresh each time, so streams can share it."""
        return self

    def rewind(self, position: int) -> None:
        """There is nothing to forget."""

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        """Score the last window of `tokens[start:stop]`."""
        window = Span(max(0, stop - start - self.policy.window_words), stop - start, ended)
        return self._scorer.score([tokens[start:stop]], [window])[0]

    def record(self, utterances: Sequence[Sequence[Token]]) -> Iterator[Recording]:
        """Score every prefix of every utterance."""
        for first in range(0, len(utterances), _UTTERANCES_AT_ONCE):
            group = utterances[first : first + _UTTERANCES_AT_ONCE]
            windows, start = [], 0
            for tokens in group:
                end = start + len(tokens)
                windows += [
                    Span(max(start, stop - self.policy.window_words), stop, stop == end)
                    for stop in range(start + 1, end + 1)
                ]
                start = end
            scores = iter(self._scorer.score(group, windows))
            yield from (list(islice(scores, len(tokens))) for tokens in group)

    def last_windows(self, prefixes: Sequence[Prefix]) -> Iterator[Scores]:
        """Score the window that ends each prefix."""
        for first in range(0, len(prefixes), _UTTERANCES_AT_ONCE):
            texts: list[tuple[Token, ...]] = []
            windows, start = [], 0
            for tokens, ended in prefixes[first : first + _UTTERANCES_AT_ONCE]:
                # A prefix that goes on from the one before shares its causal states.
                if texts and tokens[: len(texts[-1])] == texts[-1]:
                    texts.pop()
                elif texts:
                    start += len(texts[-1])
                texts.append(tokens)
                stop = start + len(tokens)
                windows.append(Span(max(start, stop - self.policy.window_words), stop, ended))
            yield from self._scorer.score(texts, windows)

    def settled(self, utterances: Sequence[Sequence[Token]]) -> Iterator[Scores]:
        """Each word's scores at the moment it is committed, at the cost of fewer windows."""
        size = self.policy.window_words
        for first in range(0, len(utterances), _UTTERANCES_AT_ONCE):
            group = utterances[first : first + _UTTERANCES_AT_ONCE]
            windows, start = [], 0
            for tokens in group:
                end = start + len(tokens)
                windows += [Span(at, at + size, False) for at in range(start, end - size)]
                windows.append(Span(max(start, end - size), end, True))
                start = end
            scores = iter(self._scorer.score(group, windows))
            for tokens in group:
                *leaving, last = islice(scores, max(0, len(tokens) - size) + 1)
                yield Scores(
                    np.concatenate([*(window.labels[:1] for window in leaving), last.labels]),
                    np.zeros(len(tokens), np.float32),
                )
