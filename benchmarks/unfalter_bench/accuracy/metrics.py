"""The paper's incremental metrics. docs/evaluation.md defines each."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple, dataclass, field

from unfalter.model.labels import DISFLUENT, FLUENT, LABELS
from unfalter.model.tagger import Tagger
from unfalter_bench.accuracy.traces import Step, settle
from unfalter_corpora.utterance import Utterance


@dataclass
class Confusion:
    """Counts for one positive class."""

    hits: int = 0
    false_alarms: int = 0
    misses: int = 0

    def __add__(self, other: "Confusion") -> "Confusion":
        return Confusion(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def add(self, gold: bool, said: bool, times: int = 1) -> None:
        """Count a decision."""
        if gold and said:
            self.hits += times
        elif said:
            self.false_alarms += times
        elif gold:
            self.misses += times

    @property
    def errors(self) -> int:
        """Wrong decisions of either kind."""
        return self.false_alarms + self.misses

    @property
    def precision(self) -> float:
        """The share of positive decisions that were right; 0 if there were none."""
        return self.hits / max(1, self.hits + self.false_alarms)

    @property
    def recall(self) -> float:
        """The share of gold positives that were found; 0 if there were none."""
        return self.hits / max(1, self.hits + self.misses)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.hits / max(1, 2 * self.hits + self.errors)


@dataclass
class Mean:
    """A running mean."""

    total: float = 0.0
    count: int = 0

    def add(self, total: float, count: int = 1) -> None:
        """Take one more value, or the total of several."""
        self.total += total
        self.count += count

    @property
    def value(self) -> float | None:
        """The mean; None if there were no values."""
        return self.total / self.count if self.count else None


@dataclass(frozen=True)
class Metrics:
    """Scores on a set of utterances. Times are in words."""

    utterances: int
    words: int
    streaming_precision: float
    streaming_recall: float
    streaming_f1: float
    edit_overhead: float
    paper_edit_overhead: float
    time_to_detection: float | None
    first_time_to_detection: float | None
    waiting_time: float
    total_waiting: float
    final_precision: float
    final_recall: float
    final_f1: float
    exactly_right: float


@dataclass
class _History:
    """What has been shown for one word."""

    arrival: int
    first_shown: int | None = None
    last_shown: int = -1
    first_positive: int | None = None
    positive: bool = False
    steps_shown: int = 0
    steps_positive: int = 0
    flips: int = 0
    changes: int = 0
    """Between any two of fluent, disfluent and waiting."""

    def show(self, now: int, positive: bool, steps: int) -> None:
        if self.first_shown is None:
            self.first_shown = now
            self.changes += now > self.arrival
        else:
            flipped = positive != self.positive
            self.flips += flipped
            self.changes += flipped if self.last_shown == now - 1 else 2
        self.last_shown = now
        if positive and self.first_positive is None:
            self.first_positive = now
        self.positive = positive
        self.steps_shown += steps
        self.steps_positive += steps * positive


def word_kinds(utterance: Utterance) -> list[str]:
    """The paper's six kinds of word. `edit` is a filler or marker outside any repair's gap."""
    onsets = set(utterance.repair_onsets)
    kinds: list[str] = []
    for index, label in enumerate(utterance.labels):
        if label != FLUENT:
            kinds.append(LABELS[label] if label in DISFLUENT else "edit")
        elif utterance.in_repair[index]:
            kinds.append("repair onset" if index in onsets else "repair")
        else:
            kinds.append("fluent")
    return kinds


@dataclass
class Tally:
    """Accumulates the metrics, one utterance at a time."""

    positive: Collection[int] = DISFLUENT
    streaming: Confusion = field(default_factory=Confusion)
    final: Confusion = field(default_factory=Confusion)
    edits: Mean = field(default_factory=Mean)
    changes: Mean = field(default_factory=Mean)
    detection: Mean = field(default_factory=Mean)
    first_detection: Mean = field(default_factory=Mean)
    waiting: Mean = field(default_factory=Mean)
    total_waiting: Mean = field(default_factory=Mean)
    exact: Mean = field(default_factory=Mean)
    waiting_by_kind: dict[str, Mean] = field(default_factory=lambda: defaultdict(Mean))
    errors_by_kind: dict[str, Mean] = field(default_factory=lambda: defaultdict(Mean))

    def add(self, utterance: Utterance, steps: Sequence[Step]) -> None:
        """Score one utterance's trace."""
        histories = self._histories(steps)
        errors_before = self.final.errors
        for index, (word, kind) in enumerate(zip(histories, word_kinds(utterance), strict=True)):
            gold = utterance.labels[index] in self.positive
            self.streaming.add(gold, True, word.steps_positive)
            self.streaming.add(gold, False, word.steps_shown - word.steps_positive)
            self.final.add(gold, word.positive)
            assert word.first_shown is not None, "nothing waits at the last step"
            self.waiting.add(word.first_shown - index)
            self.waiting_by_kind[kind].add(word.first_shown - index)
            wrong = word.steps_shown - word.steps_positive if gold else word.steps_positive
            # As in the paper, a step spent waiting counts, and is no error.
            self.errors_by_kind[kind].add(wrong, len(steps) - index)
            self.total_waiting.add(len(steps) - index - word.steps_shown)
            if gold and word.first_positive is not None:
                self.detection.add(word.first_positive - index)
                if (onset := utterance.repair_onsets[index]) is not None:
                    self.first_detection.add(word.first_positive - onset)
        self.edits.add(sum(word.flips for word in histories) / len(histories))
        self.changes.add(sum(word.changes for word in histories) / len(histories))
        self.exact.add(self.final.errors == errors_before)

    def _histories(self, steps: Sequence[Step]) -> list[_History]:
        histories = [_History(index) for index in range(len(steps))]
        for now, step in enumerate(steps):
            next_start = steps[now + 1].start if now + 1 < len(steps) else 0
            for index, label in enumerate(step.labels, step.start):
                # A word that is about to leave the window shows this label to the end.
                steps_shown = len(steps) - now if index < next_start else 1
                histories[index].show(now, label in self.positive, steps_shown)
        return histories

    def metrics(self) -> Metrics:
        """The scores so far."""
        return Metrics(
            utterances=self.edits.count,
            words=self.waiting.count,
            streaming_precision=self.streaming.precision,
            streaming_recall=self.streaming.recall,
            streaming_f1=self.streaming.f1,
            edit_overhead=self.edits.value or 0.0,
            paper_edit_overhead=self.changes.value or 0.0,
            time_to_detection=self.detection.value,
            first_time_to_detection=self.first_detection.value,
            waiting_time=self.waiting.value or 0.0,
            total_waiting=self.total_waiting.value or 0.0,
            final_precision=self.final.precision,
            final_recall=self.final.recall,
            final_f1=self.final.f1,
            exactly_right=self.exact.value or 0.0,
        )


def measure(
    utterances: Iterable[Utterance],
    traces: Iterable[Sequence[Step]],
    positive: Collection[int] = DISFLUENT,
) -> Metrics:
    """Score each utterance's trace against its labels."""
    tally = Tally(positive)
    for utterance, steps in zip(utterances, traces, strict=True):
        tally.add(utterance, steps)
    return tally.metrics()


def final_confusion(
    utterances: Iterable[Utterance],
    labels: Iterable[Sequence[int]],
    positive: Collection[int] = DISFLUENT,
) -> Confusion:
    """Score final labels alone."""
    confusion = Confusion()
    for utterance, said in zip(utterances, labels, strict=True):
        for gold, label in zip(utterance.labels, said, strict=True):
            confusion.add(gold in positive, label in positive)
    return confusion


def final_scores(tagger: Tagger, utterances: Sequence[Utterance]) -> dict[str, float]:
    """The final scores among the `Metrics`, without the cost of tagging every prefix."""
    final = final_confusion(utterances, settle(tagger, [each.tokens for each in utterances]))
    return {"final_precision": final.precision, "final_recall": final.recall, "final_f1": final.f1}
