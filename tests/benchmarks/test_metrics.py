"""Each metric on one example, worked out by hand.

word     0 i   1 the   2 real   3 uh   4 the   5 main
gold     f     R       R        I      f       f        (the repair starts at word 4)

after word 0     f
           1     f  .                    . is waiting
           2     f  f  f
           3     f  .  .  .
           4     f  f  D  D  D
           5     f  f  D  D  f  f
"""

import numpy as np
import pytest

from unfalter.model.labels import FLUENT as F
from unfalter.model.labels import INTERREGNUM, REPARANDUM
from unfalter.model.tagger import Policy, Scores
from unfalter.text.words import Token
from unfalter_bench.accuracy.baselines import BASELINES
from unfalter_bench.accuracy.metrics import Tally, measure
from unfalter_bench.accuracy.traces import Step, record, trace
from unfalter_corpora.utterance import from_labels

D = REPARANDUM


def utterance(text, labels):
    return from_labels([Token(key) for key in text.split()], labels)


EXAMPLE = utterance("i the real uh the main", [F, D, D, INTERREGNUM, F, F])
SHOWN = [[F], [F], [F, F, F], [F], [F, F, D, D, D], [F, F, D, D, F, F]]
STEPS = [Step(0, labels) for labels in SHOWN]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("streaming_precision", 4 / 5),  # Words 2 and 3 twice each; word 4 wrongly once.
        ("streaming_recall", 4 / 8),  # Word 1 is missed three times and word 2 once.
        ("streaming_f1", 8 / 13),
        ("edit_overhead", 2 / 6),  # Word 2 flips across its wait, and word 4 flips back.
        # Words 1 to 4 change 3, 2, 1 and 1 times, counting waits begun and ended.
        ("paper_edit_overhead", 7 / 6),
        ("time_to_detection", (2 + 1) / 2),  # Words 2 and 3, both at step 4.
        ("first_time_to_detection", 0),  # Step 4 is the repair's onset.
        ("waiting_time", 2 / 6),  # Words 1 and 3 each wait one step for a first label.
        ("total_waiting", 4 / 6),  # The four dots.
        ("final_precision", 1),
        ("final_recall", 2 / 3),
        ("final_f1", 4 / 5),
        ("exactly_right", 0),
    ],
)
def test_the_worked_example(name, value):
    assert getattr(measure([EXAMPLE], [STEPS]), name) == pytest.approx(value)


def test_waiting_and_errors_by_kind_of_word():
    tally = Tally()
    tally.add(EXAMPLE, STEPS)
    waiting = {kind: mean.value for kind, mean in tally.waiting_by_kind.items()}
    assert waiting == {"fluent": 0, "reparandum": 1 / 2, "interregnum": 1, "repair onset": 0}
    errors = {kind: mean.value for kind, mean in tally.errors_by_kind.items()}
    assert errors == {"fluent": 0, "reparandum": 4 / 9, "interregnum": 0, "repair onset": 1 / 2}


def test_edit_overhead_is_averaged_over_utterances_and_waiting_over_words():
    metrics = measure([EXAMPLE, utterance("yes", [F])], [STEPS, [Step(0, [F])]])
    assert metrics.edit_overhead == pytest.approx((2 / 6 + 0) / 2)
    assert metrics.waiting_time == pytest.approx(2 / 7)
    assert metrics.exactly_right == 0.5


def test_detection_before_the_repair_starts_is_negative():
    steps = [Step(0, [D]), Step(0, [D, F]), Step(0, [D, D, F])]
    metrics = measure([utterance("a b c", [D, D, F])], [steps])
    assert (metrics.time_to_detection, metrics.first_time_to_detection) == (0.5, -1)


def test_a_committed_word_counts_in_every_later_prefix():
    steps = [Step(0, [F]), Step(0, [D, F]), Step(1, [F, F]), Step(2, [F, F])]
    assert measure([utterance("a a b c", [D, F, F, F])], [steps]).streaming_recall == 3 / 4


def test_no_detections_give_no_time():
    assert measure([utterance("a", [D])], [[Step(0, [F])]]).time_to_detection is None


@pytest.mark.parametrize(("lookahead", "waiting"), [(None, 3 / 4), (0, 0), (1, 3 / 4), (2, 5 / 4)])
def test_lookahead_takes_the_place_of_the_wait_head(lookahead, waiting):
    # The head holds word 1 for two steps, and word 2 behind it for one.
    recording = [Scores(np.eye(5)[[F] * n], np.array([0, 1, 0, 0][:n])) for n in range(1, 5)]
    steps = trace(recording, Policy(4, 0.5, 0.5, 3), lookahead)
    assert measure([utterance("a b c d", [F] * 4)], [steps]).waiting_time == waiting


@pytest.mark.parametrize(
    ("name", "labels"), [("fillers", "3 0 0 3 0 0 0 0 0"), ("repeats", "3 1 1 2 0 0 0 1 0")]
)
def test_rule_baselines(name, labels):
    tagger = BASELINES[name]
    tokens = [Token(key) for key in ["um", "we", "can", "uh", "we", "can", "go", "on", "on"]]
    (recording,) = record(tagger, [tokens])
    assert trace(recording, tagger.policy)[-1].labels == [int(label) for label in labels.split()]
