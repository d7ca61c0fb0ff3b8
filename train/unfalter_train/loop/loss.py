"""The training objective: equation 7 of the paper, and two repairs to its wait term."""

import numpy as np
from keras import ops

from unfalter.model.labels import INTERREGNUM, REPARANDUM
from unfalter_train.model.layers import Tensor
from unfalter_train.recipes.schema import Loss


def loss_terms(
    wait: str,
    label_logits: Tensor,
    wait_logits: Tensor,
    batch: dict[str, Tensor],
    threshold: float = 0.5,
) -> tuple[Tensor, Tensor, Tensor]:
    """The full, prefix and wait terms, each a mean over the words of its windows.

    The error head takes a word to be labelled disfluent above `threshold`.
    """
    targets, full, prefix = batch["targets"], batch["full"], batch["prefix"]
    entropy = -ops.sum(targets * ops.log_softmax(label_logits), axis=-1)
    size = entropy.shape[-1]
    windows = batch["windows"]
    together = ops.cast(ops.equal(windows[:, :, None], windows[:, None, :]), "float32")
    up_to = together * np.tri(size, dtype="float32")

    def running_sum(x: Tensor) -> Tensor:
        return ops.sum(up_to * x[:, None, :], axis=-1)

    if wait == "printed":
        # Eq. 3-4 and 6. The mask has no gradient, so nothing here rewards waiting.
        shown = ops.cast(running_sum(ops.cast(wait_logits > 0, "float32")) < 0.5, "float32")
        following = ops.sum(together - up_to, axis=-1)
        latency = following * ops.sigmoid(wait_logits)
    elif wait == "expected":
        # The chance that no word so far waits. Summed over a prefix, its complement is the
        # expected i - j + 1 for a first wait at j, so the newest word costs something too.
        shown = ops.exp(running_sum(ops.log_sigmoid(-wait_logits)))
        latency = 1.0 - shown
    else:
        # The head learns the chance that the present label is wrong; its threshold is the dial.
        shown = 1.0
        said = ops.cast(_disfluent(ops.softmax(label_logits)) > threshold, "float32")
        # The two errors are weighted so that the target peaks at the threshold, where labels flip.
        weight = (said * threshold + (1 - said) * (1 - threshold)) / max(threshold, 1 - threshold)
        wrong = weight * ops.abs(said - _disfluent(targets))
        latency = ops.softplus(wait_logits) - wrong * wait_logits
    return _mean(entropy, full), _mean(shown * entropy, prefix), _mean(latency, prefix)


def total_loss(
    config: Loss, label_logits: Tensor, wait_logits: Tensor, batch: dict[str, Tensor]
) -> Tensor:
    """Eq. 7."""
    full, prefix, latency = loss_terms(
        config.wait, label_logits, wait_logits, batch, config.threshold
    )
    return full + config.gamma * prefix + config.lambda_ * latency


def _disfluent(probabilities: Tensor) -> Tensor:
    return probabilities[..., REPARANDUM] + probabilities[..., INTERREGNUM]


def _mean(x: Tensor, weights: Tensor) -> Tensor:
    return ops.sum(x * weights) / ops.maximum(ops.sum(weights), 1.0)
