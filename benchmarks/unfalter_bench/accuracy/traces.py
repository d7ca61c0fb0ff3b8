"""What a tagger shows as each word of an utterance arrives."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from unfalter.decoding.decoder import Decoder, choose_labels
from unfalter.model.tagger import Policy, Scores, Tagger
from unfalter.text.words import Token

# A tagger's scores after each word of one utterance. Only the last are told that it has ended.
Recording = list[Scores]


class Step(NamedTuple):
    """The output after one more word. The words before `start` keep their last labels."""

    start: int
    labels: list[int]
    """For the words from `start` up to the first that waits."""


@runtime_checkable
class BulkTagger(Protocol):
    """A tagger that is much faster when it is given many utterances at once."""

    def record(self, utterances: Sequence[Sequence[Token]]) -> Iterator[Recording]:
        """What `record` would get from it word by word."""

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
        scores = (context.tag(tokens, 0, stop, stop == len(tokens)) for stop in stops)
        # Arrays take a tenth of the memory that lists do.
        yield [Scores(each.labels, each.wait) for each in scores]


def settle(tagger: Tagger, utterances: Sequence[Sequence[Token]]) -> list[list[int]]:
    """Each word's final label, where the way there is of no interest."""
    policy = tagger.policy
    if isinstance(tagger, BulkTagger):
        settled = (scores.listed()[0] for scores in tagger.settled(utterances))
        return [choose_labels(labels, policy.disfluent_threshold) for labels in settled]
    return [final_labels(trace(recording, policy)) for recording in record(tagger, utterances)]


def trace(recording: Recording, policy: Policy, lookahead: int | None = None) -> list[Step]:
    """Play a recording through the runtime's decode loop.

    With a `lookahead`, that many of the newest words wait, whatever the wait head says.
    """
    decoder = Decoder(_Playback(recording), policy)
    steps = []
    for count in range(1, len(recording) + 1):
        decoder.push(Token(""))
        start = len(decoder.committed)
        if count == len(recording):
            decoder.end()
            steps.append(Step(start, decoder.committed[start:]))
        else:
            decoder.refresh()
            waiting = decoder.waiting if lookahead is None else lookahead
            steps.append(Step(start, decoder.window[: max(0, len(decoder.window) - waiting)]))
    return steps


def final_labels(steps: Sequence[Step]) -> list[int]:
    """Each word's label once the utterance has ended."""
    labels: list[int] = []
    for step in steps:
        labels[step.start :] = step.labels
    return labels


class _Playback(NamedTuple):
    recording: Recording

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        return self.recording[stop - 1]

    def rewind(self, position: int) -> None:
        """A recording holds every prefix, so there is nothing to forget."""
