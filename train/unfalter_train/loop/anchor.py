"""The model that a run starts from, as a teacher that holds the new one where it was."""

import numpy as np
from keras import ops

from unfalter_train.model.layers import Tensor
from unfalter_train.teaching.live_teacher import LiveTeacher


class Anchor(LiveTeacher):
    """Reads the student's own windows, with their prefixes and their hidden words.

    A teacher that reads whole utterances knows what a prefix cannot, so it moves even a copy of
    itself. This one's labels give no gradient until the student has drifted from them.
    """

    def call(self, batch: dict[str, Tensor], states: Tensor) -> tuple[Tensor, Tensor]:
        """The whole targets, and a hint term of zero."""
        logits, _ = self.teacher(batch)
        missing = 1.0 - ops.sum(batch["targets"], axis=-1, keepdims=True)
        return batch["targets"] + ops.stop_gradient(ops.softmax(logits) * missing), np.float32(0)
