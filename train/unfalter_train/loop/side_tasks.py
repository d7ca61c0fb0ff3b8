"""Heads that are trained beside the labels, and are not part of the model."""

import keras
from keras import ops

from unfalter_train.data.side_targets import NEXT_WORDS
from unfalter_train.data.styles import MARKS
from unfalter_train.model.layers import Norm, Tensor, dense
from unfalter_train.recipes.schema import Recipe
from unfalter_train.teaching.hints import HINT_WIDTH
from unfalter_train.teaching.live_teacher import fading


class SideTasks(keras.layers.Layer):
    """Predicts the punctuation that was taken off a text, each next word, and kept hints."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(name="side_tasks")
        self._config, width = recipe.loss, recipe.model.width
        if self._config.marks:
            self.mark_head = dense("mark_head", width, len(MARKS), 0.3)
        if self._config.next_word:
            self.norm = Norm("next_norm", width)
            self.next_head = dense("next_head", width, NEXT_WORDS, 0.3)
        self._hints = recipe.teacher.hints if recipe.kept_hint_layer else 0.0
        if self._hints:
            self.hint_norm = Norm("hint_norm", width)
            self.hint_head = dense("hint_head", width, HINT_WIDTH, 0.3)
        self.built = True

    def call(self, batch: dict[str, Tensor], causal: Tensor, top: Tensor) -> Tensor:
        """Their weighted losses, from the states after the causal layers and after the last."""
        loss = ops.zeros(())
        if self._config.marks:
            marks = ops.reshape(batch["marks"] * ops.cast(batch["full"], "int32"), (-1,))
            loss += self._config.marks * _entropy(self.mark_head(top), marks)
        if self._config.next_word:
            logits = self.next_head(self.norm(causal))
            loss += self._config.next_word * _entropy(logits, batch["next_words"])
        if self._hints:
            hints = ops.reshape(batch["hints"], (-1, HINT_WIDTH))
            errors = ops.mean(ops.square(self.hint_head(self.hint_norm(top)) - hints), axis=-1)
            given = ops.reshape(batch["full"], (-1,)) * ops.sign(ops.max(ops.abs(hints), axis=-1))
            error = ops.sum(errors * given) / ops.maximum(ops.sum(given), 1.0)
            loss += self._hints * fading(batch["progress"]) * error
        return loss


def _entropy(logits: Tensor, classes: Tensor) -> Tensor:
    """The mean over the words whose class is not 0."""
    scored = ops.cast(classes > 0, "float32")
    entropy = ops.sparse_categorical_crossentropy(classes, logits, from_logits=True)
    return ops.sum(entropy * scored) / ops.maximum(ops.sum(scored), 1.0)
