"""A network with its loss and optimiser: one compiled training step."""

from typing import Any

import keras
import numpy as np

from unfalter_train.bilstm.network import BiLstm
from unfalter_train.data.packing import Arrays
from unfalter_train.loop.loss import total_loss
from unfalter_train.loop.optimizer import build_optimizer
from unfalter_train.loop.side_tasks import SideTasks
from unfalter_train.model.layers import Tensor, uses_xla
from unfalter_train.model.networks import Network
from unfalter_train.recipes.schema import Recipe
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
        optimizer = build_optimizer(recipe.train, steps)
        self.compile(optimizer=optimizer, jit_compile=uses_xla(recipe.train.bfloat16))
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
