"""A teacher inside the training step, so that it sees each example just as the student does."""

import keras
import numpy as np
from keras import ops

from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.model.checkpoint_tagger import restore
from unfalter_train.model.layers import Tensor, dense
from unfalter_train.model.networks import build_network
from unfalter_train.recipes.schema import Recipe
from unfalter_train.teaching.teacher_windows import TEACHER

# Hints fade out by this share of the run, so that the student ends on its own task alone.
_HINTS_END = 0.75


class LiveTeacher(keras.layers.Layer):
    """Completes a batch's targets, and scores the student's states against the teacher's."""

    def __init__(self, teacher: Checkpoint, recipe: Recipe) -> None:
        super().__init__(name="live_teacher")
        self._config = recipe.teacher
        self.teacher = build_network(teacher.recipe)
        restore(teacher, self.teacher)
        self.teacher.trainable = False
        if self._config.hints:
            self.hint_head = dense("hint_head", recipe.model.width, self.teacher.shape.width, 0.3)
        self.built = True

    def call(self, batch: dict[str, Tensor], states: Tensor) -> tuple[Tensor, Tensor]:
        """The whole targets, and the hint term for the student's last [rows * window] states."""
        given = {k.removeprefix(TEACHER): v for k, v in batch.items() if k.startswith(TEACHER)}
        hidden = [ops.stop_gradient(x) for x in self.teacher.hidden(given)]
        logits = self.teacher.label_head(hidden[-1])
        cells = ops.take(given["cells"], batch["words"], axis=0)
        seen, cells = ops.cast(cells >= 0, "float32"), ops.maximum(cells, 0)
        # The teacher supplies whatever share of a target the corpus has left open.
        missing = (1.0 - ops.sum(batch["targets"], axis=-1)) * seen
        taught = ops.take(ops.softmax(logits), cells, axis=0) * missing[:, :, None]
        targets = batch["targets"] + ops.stop_gradient(taught)
        if not self._config.hints:
            return targets, np.float32(0)
        hints = ops.take(hidden[self._config.hint_layer - 1], ops.reshape(cells, (-1,)), axis=0)
        weights = ops.reshape((batch["full"] + batch["prefix"]) * seen, (-1,))
        errors = ops.mean(ops.square(self.hint_head(states) - _standardised(hints)), axis=-1)
        weight = self._config.hints * fading(batch["progress"])
        return targets, weight * ops.sum(errors * weights) / ops.sum(weights)


def fading(progress: Tensor) -> Tensor:
    """The share of their weight that hints still have."""
    return ops.maximum(0.0, 1.0 - progress[0] / _HINTS_END)


def _standardised(x: Tensor) -> Tensor:
    """A few of BERT's dimensions are huge, and would be all that the student learned."""
    return (x - ops.mean(x, axis=0)) * ops.rsqrt(ops.var(x, axis=0) + 1e-6)
