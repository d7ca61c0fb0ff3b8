"""The loss terms on one row: a three-word prefix, then a one-word whole example."""

from math import log

import numpy as np
import pytest
import tensorflow as tf

from unfalter_train.loop.loss import loss_terms, total_loss
from unfalter_train.recipes.schema import Loss

FLUENT = np.array([0.8, 0.25, 0.6, 0.9])  # The rest of each word's probability is reparandum.
WAIT = np.array([0.2, 0.6, 0.4, 0.9])
ENTROPY = -np.log(FLUENT)
LABEL_LOGITS = np.log([[[p, 1 - p, 1e-9, 1e-9, 1e-9] for p in FLUENT]]).astype("float32")
WAIT_LOGITS = np.log([WAIT / (1 - WAIT)]).astype("float32")
BATCH = {
    "targets": np.eye(5, dtype="float32")[[[0, 0, 0, 0]]],
    "windows": np.array([[1, 1, 1, 4]]),
    "prefix": np.array([[1, 1, 1, 0]], "float32"),
    "full": np.array([[0, 0, 0, 1]], "float32"),
}
SHOWN = np.array([0.8, 0.8 * 0.4, 0.8 * 0.4 * 0.6])


@pytest.mark.parametrize(
    ("wait", "prefix", "latency"),
    [
        ("printed", ENTROPY[0], 2 * 0.2 + 1 * 0.6 + 0 * 0.4),
        # A first wait at word j costs the 3 - j words from there on.
        ("expected", SHOWN @ ENTROPY[:3], 3 * 0.2 + 2 * 0.8 * 0.6 + 1 * 0.8 * 0.4 * 0.4),
        ("error", ENTROPY[:3].sum(), -log(0.8) - log(0.6) - log(0.6)),
    ],
)
def test_terms(wait, prefix, latency):
    terms = [float(term) for term in loss_terms(wait, LABEL_LOGITS, WAIT_LOGITS, BATCH)]
    assert terms == pytest.approx([ENTROPY[3], prefix / 3, latency / 3], rel=1e-4)
    total = total_loss(Loss(wait, gamma=2, lambda_=3), LABEL_LOGITS, WAIT_LOGITS, BATCH)
    assert float(total) == pytest.approx(ENTROPY[3] + 2 * prefix / 3 + latency, rel=1e-4)


def test_at_a_low_threshold_the_wait_head_counts_a_wrong_cut_for_less():
    # At 0.3 the second and third words are cut, and each is 0.3 / 0.7 of an error.
    wrong = np.array([0, 3 / 7, 3 / 7])
    wanted = -(wrong * np.log(WAIT[:3]) + (1 - wrong) * np.log(1 - WAIT[:3])).mean()
    latency = loss_terms("error", LABEL_LOGITS, WAIT_LOGITS, BATCH, threshold=0.3)[2]
    assert float(latency) == pytest.approx(wanted, rel=1e-4)


@pytest.mark.parametrize(
    ("wait", "learns"), [("printed", False), ("expected", True), ("error", True)]
)
def test_only_the_repaired_losses_give_a_wrong_word_a_reason_to_wait(wait, learns):
    logits = tf.Variable(WAIT_LOGITS)
    with tf.GradientTape() as tape:
        loss = total_loss(Loss(wait, lambda_=0.05), LABEL_LOGITS, logits, BATCH)
    assert (float(tape.gradient(loss, logits)[0, 1]) < 0) == learns
