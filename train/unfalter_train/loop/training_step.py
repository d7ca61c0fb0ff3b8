"""A network with its loss and optimiser: one compiled training step."""

from typing import Any

import keras
import numpy as np

from unfalter_train.bilstm.network import BiLstm
from unfalter_train.data.packing import Arrays
from unfalter_train.loop.loss import total_loss
from unfalter_train.loop.side_tasks import SideTasks
from unfalter_train.model.layers import Tensor
from unfalter_train.model.networks import Network
from unfalter_train.recipes.schema import Recipe, Schedule
from unfalter_train.roberta.network import Roberta
from unfalter_train.teaching.live_teacher import LiveTeacher


class TrainingStep(keras.Model):
    """Uses Keras' own training step, so that it runs on any backend."""

    def __init__(
        self, encoder: Network, recipe: Recipe, steps: int, live_teacher: LiveTeacher | None = None
    ) -> None:
        super().__init__(name="training_step")
        self.encoder, self.recipe, self.live_teacher = encoder, recipe, live_teacher
        self.side_tasks = SideTasks(recipe)
        self.built = True
        self.compile(
            optimizer=_optimizer(recipe.train, steps), jit_compile=not recipe.train.bfloat16
        )
        self.optimizer.build(self.trainable_variables)

    def call(self, batch: dict[str, Tensor], training: bool = False) -> Any:
        if isinstance(self.encoder, BiLstm):
            return self.encoder.negative_log_likelihood(batch, training)
        if isinstance(self.encoder, Roberta):
            return self.encoder.cross_entropy(batch, training)
        causal = self.encoder.encode(batch["pieces"], batch["flags"], batch["links"], training)
        states = self.encoder.windowed(causal, batch, training)[-1]
        extra = self.side_tasks(batch, causal, states)
        if self.live_teacher is not None:
            targets, hint_term = self.live_teacher(batch, states)
            batch, extra = batch | {"targets": targets}, extra + hint_term
        return total_loss(self.recipe.loss, *self.encoder.heads(states), batch) + extra

    def compute_loss(self, x: Any, y: Any, y_pred: Any, *_: Any, **__: Any) -> Tensor:
        return y_pred

    def take(self, batch: Arrays) -> float:
        """Take one step and return its loss."""
        self.reset_metrics()
        return float(self.train_on_batch(batch))

    def snapshot(self) -> Arrays:
        """All that the next step depends on: weights, momenta and dropout's random state."""
        return {name: np.asarray(variable.numpy()) for name, variable in self._state().items()}

    def restore(self, arrays: Arrays) -> None:
        """Go back to a `snapshot`."""
        for name, variable in self._state().items():
            variable.assign(arrays[name].reshape(variable.shape))

    def _state(self) -> dict[str, keras.Variable]:
        others = {
            "optimizer": self.optimizer.variables,
            "random": [v for v in self.encoder.non_trainable_variables if "seed" in v.name],
            "side": self.side_tasks.trainable_variables,
            # The keys are those of the resume files that runs have saved.
            "tutor": self.live_teacher.trainable_variables if self.live_teacher else [],
        }
        return self.encoder.named_weights() | {
            f"{group}.{index}": variable
            for group, variables in others.items()
            for index, variable in enumerate(variables)
        }


def _optimizer(config: Schedule, steps: int) -> keras.optimizers.Optimizer:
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
