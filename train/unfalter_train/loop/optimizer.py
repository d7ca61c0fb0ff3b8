"""The optimiser that a recipe's `[train]` describes."""

import keras

from unfalter_train.model.layers import Tensor
from unfalter_train.recipes.schema import Schedule


def build_optimizer(config: Schedule, steps: int) -> keras.optimizers.Optimizer:
    """For a run of this many steps."""
    shared = {
        "learning_rate": _Triangle(config.learning_rate, config.warmup, max(steps, 1)),
        "weight_decay": config.weight_decay,
        "global_clipnorm": 1.0,
    }
    if config.optimizer == "muon":
        # Only the layers' matrices are orthogonalised; tables, biases and heads take Adam.
        optimizer = keras.optimizers.Muon(
            exclude_layers=["_bias", "_head"],
            adam_weight_decay=config.weight_decay,
            adam_beta_2=0.99,
            **shared,
        )
    else:
        optimizer = keras.optimizers.AdamW(beta_2=0.99, **shared)
    optimizer.exclude_from_weight_decay(var_names=["bias", "gain"])
    return optimizer


class _Triangle(keras.optimizers.schedules.LearningRateSchedule):
    """Linear warm-up, then linear decay to nothing."""

    def __init__(self, peak: float, warmup: float, steps: int) -> None:
        self._peak, self._steps = peak, steps
        self._rise = max(1.0, warmup * steps)

    def __call__(self, step: Tensor) -> Tensor:
        step = keras.ops.cast(step, "float32")
        falling = (self._steps - step) / max(1.0, self._steps - self._rise)
        return self._peak * keras.ops.minimum((step + 1) / self._rise, falling)
