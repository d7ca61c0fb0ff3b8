"""What a tagger shows as each word of an utterance arrives."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from unfalter.decoding.labelling import choose_labels, count_waiting
from unfalter.model.tagger import Policy, Scores, Tagger
from unfalter.text.words import Token

# A tagger's scores after each word of one utterance. Only the last are told that it has ended.
Recording = list[Scores]


class Step(NamedTuple):
    """The output after one more word. The words before `start` keep their last labels."""

    start: int
    labels: list[int]
    """For the words from `start` up to the first that waits."""


class Prefix(NamedTuple):
    """An utterance's words so far."""

    tokens: tuple[Token, ...]
    ended: bool


@runtime_checkable
class BulkTagger(Protocol):
    """A tagger that is much faster when it is given many utterances at once."""

    def record(self, utterances: Sequence[Sequence[Token]]) -> Iterator[Recording]:
        """What `record` would get from it word by word."""

    def last_windows(self, prefixes: Sequence[Prefix]) -> Iterator[Scores]:
        """The scores of the window that ends each."""

    def settled(self, utterances: Sequence[Sequence[Token]]) -> Iterator[Scores]:
        """Each word's scores at the moment that it is committed."""


def record(tagger: Tagger, utterances: Sequence[Sequence[Token]]) -> Iterator[Recording]:
    """Run the tagger once, so that any number of policies can be tried on its scores."""
    if isinstance(tagger, BulkTagger):
        yield from tagger.record(utterances)
        return
    context = tagger.context()
    for tokens in utterances:
        context.rewind(0)
        stops = range(1, len(tokens) + 1)
        yield [context.tag(tokens, 0, stop, stop == len(tokens)) for stop in stops]


def settle(tagger: Tagger, utterances: Sequence[Sequence[Token]]) -> list[list[int]]:
    """Each word's final label, where the way there is of no interest."""
    policy = tagger.policy
    if isinstance(tagger, BulkTagger):
        settled = (scores.labels.tolist() for scores in tagger.settled(utterances))
        return [choose_labels(labels, policy.disfluent_threshold) for labels in settled]
    return [final_labels(trace(recording, policy)) for recording in record(tagger, utterances)]


def trace(recording: Recording, policy: Policy, lookahead: int | None = None) -> list[Step]:
    """Play a recording by the runtime's rules for labels and for waiting.

    With a `lookahead`, that many of the newest words wait, whatever the wait head says.
    """
    steps = []
    for count, scores in enumerate(recording, 1):
        labels = choose_labels(scores.labels.tolist(), policy.disfluent_threshold)
        waiting = count_waiting(scores.wait.tolist(), policy) if lookahead is None else lookahead
        shown = len(labels) - waiting * (count < len(recording))
        steps.append(Step(count - len(labels), labels[: max(0, shown)]))
    return steps


def final_labels(steps: Sequence[Step]) -> list[int]:
    """Each word's label once the utterance has ended."""
    labels: list[int] = []
    for step in steps:
        labels[step.start :] = step.labels
    return labels
