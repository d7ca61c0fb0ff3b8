"""Running a converted file against its checkpoint. That a file loads proves nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from unfalter.cli.console import progress_bar
from unfalter.model.tagger import Tagger
from unfalter_bench.accuracy.metrics import Metrics, Tally
from unfalter_bench.accuracy.traces import final_labels, record, trace
from unfalter_corpora.utterance import Utterance

LEAST_AGREEMENT = 0.99
MOST_F1_CHANGE = 0.005
# On a small sample, the F1 that this many words on a threshold are worth is allowed instead.
_WORDS_OF_SLACK = 4


@dataclass(frozen=True)
class Verdict:
    """How a file compares with its checkpoint on the same sentences."""

    agreement: float
    """The share of words with the same final label, of the five."""
    checkpoint: Metrics
    file: Metrics
    allowed_f1_change: float

    @property
    def f1_change(self) -> float:
        """The file's final F1 less the checkpoint's."""
        return self.file.final_f1 - self.checkpoint.final_f1

    @property
    def passed(self) -> bool:
        """Whether the two are close enough."""
        return self.agreement >= LEAST_AGREEMENT and abs(self.f1_change) <= self.allowed_f1_change

    @property
    def needed_allowance(self) -> bool:
        """Whether it passed only because the sample is small."""
        return self.passed and abs(self.f1_change) > MOST_F1_CHANGE


def verify(checkpoint: Tagger, file: Tagger, utterances: Sequence[Utterance]) -> Verdict:
    """Stream each utterance through both."""
    tokens = [utterance.tokens for utterance in utterances]
    expected, got = Tally(), Tally()
    same = 0
    with progress_bar("verifying", len(utterances)) as bar:
        pairs = zip(record(checkpoint, tokens), record(file, tokens), strict=True)
        for utterance, (first, second) in zip(utterances, pairs, strict=True):
            reference, steps = trace(first, checkpoint.policy), trace(second, file.policy)
            expected.add(utterance, reference)
            got.add(utterance, steps)
            same += sum(map(int.__eq__, final_labels(reference), final_labels(steps)))
            bar.advance()
    # One word moves F1 by up to about 2 / (gold positives + found positives).
    word = 2 / max(1, 2 * expected.final.hits + expected.final.errors)
    allowed = max(MOST_F1_CHANGE, _WORDS_OF_SLACK * word)
    return Verdict(same / sum(map(len, tokens)), expected.metrics(), got.metrics(), allowed)
