"""One transformer layer, and the two ways in which it attends."""

from typing import Any, TypeAlias

import keras
import numpy as np
from keras import ops
from keras.layers import Dense

from unfalter_train.recipes.schema import EncoderConfig

Tensor: TypeAlias = Any  # Whatever Keras' backend uses.

# Far enough down to give exactly zero after softmax, and still a float16.
MASKED = -1e4
LINK_FEATURES = 2  # same word, similar word
NORM_EPSILON = 1e-6


def dense(
    name: str, inputs: int, outputs: int, scale: float = 1.0, kind: type[Dense] = Dense
) -> Dense:
    """A built linear layer."""
    start = keras.initializers.TruncatedNormal(stddev=scale / np.sqrt(inputs))
    layer = kind(outputs, kernel_initializer=start, name=name)
    layer.build((None, inputs))
    return layer


class Bfloat16Dense(Dense):
    """Multiplies in bfloat16, and keeps all else in float32."""

    def call(self, x: Tensor, training: bool | None = None) -> Tensor:
        product = ops.matmul(ops.cast(x, "bfloat16"), ops.cast(self.kernel, "bfloat16"))
        return ops.cast(product, "float32") + self.bias


def uses_xla(bfloat16: bool) -> bool:
    """Whether to compile a network. TensorFlow has fast bfloat16 kernels only outside XLA."""
    return not bfloat16 or keras.backend.backend() != "tensorflow"


class Norm(keras.layers.Layer):
    """Layer normalisation in the few ops that every TFLite runtime accelerates."""

    def __init__(self, name: str, width: int) -> None:
        super().__init__(name=name)
        self.gain = self.add_weight(name="gain", shape=(width,), initializer="ones")
        self.bias = self.add_weight(name="bias", shape=(width,), initializer="zeros")

    def call(self, x: Tensor) -> Tensor:
        centred = x - ops.mean(x, axis=-1, keepdims=True)
        variance = ops.mean(centred * centred, axis=-1, keepdims=True)
        return centred * ops.rsqrt(variance + NORM_EPSILON) * self.gain + self.bias


class Block(keras.layers.Layer):
    """Self-attention and a feed-forward network, on [words, width] rows."""

    def __init__(
        self,
        name: str,
        config: EncoderConfig,
        causal: bool,
        dropout: float,
        kind: type[Dense] = Dense,
    ) -> None:
        super().__init__(name=name)
        self.shape = config
        width, residual = config.width, (2 * config.layers) ** -0.5
        self.head_shape = (config.heads, width // config.heads)
        self.query = dense("query", width, width, 0.5, kind)
        self.key = dense("key", width, width, 0.5, kind)
        self.value = dense("value", width, width, 1.0, kind)
        self.merge = dense("merge", width, width, residual, kind)
        self.expand = dense("expand", width, config.feed_forward, 1.0, kind)
        self.contract = dense("contract", config.feed_forward, width, residual, kind)
        self.attention_norm = Norm("attention_norm", width)
        self.feed_forward_norm = Norm("feed_forward_norm", width)
        self.dropout = keras.layers.Dropout(dropout, name="dropout")
        # A key's place relative to its query.
        first = 1 - (config.context_words if causal else config.window_words)
        self.offsets = np.arange(first, 1 if causal else config.window_words)
        if config.positions == "relative":
            # Heads start at different ranges, from the next word to the whole window.
            slopes = np.geomspace(1.0, 0.03, config.heads)[:, None]
            self.offset_bias = self.add_weight(
                name="offset_bias", shape=(config.heads, len(self.offsets)), initializer="zeros"
            )
            self.offset_bias.assign(-slopes * np.abs(np.abs(self.offsets) - 1))
        if config.repeat_features:
            self.link_bias = self.add_weight(
                name="link_bias", shape=(LINK_FEATURES, config.heads), initializer="zeros"
            )
            self.link_bias.assign(np.tile(np.linspace(0, 4, config.heads), (LINK_FEATURES, 1)))
        self.built = True

    def bias(self, offsets: np.ndarray, mask: Tensor, links: list[Tensor]) -> Tensor:
        """[..., heads, queries, keys] from [queries, keys] offsets and [..., 1, queries, keys]."""
        bias = mask
        if self.shape.positions == "relative":
            chosen = np.clip(offsets - self.offsets[0], 0, len(self.offsets) - 1)
            bias = bias + ops.take(self.offset_bias, chosen, axis=1)
        if self.shape.repeat_features:
            for kind, linked in enumerate(links):
                bias = bias + linked * ops.reshape(self.link_bias[kind], (-1, 1, 1))
        return bias

    def within_rows(self, x: Tensor, bias: Tensor, training: bool) -> Tensor:
        """Bidirectional attention inside each row of `window_words`."""
        query, key, value = (
            self._heads(part, self.shape.window_words) for part in self._project(x)
        )
        return self._finish(x, self._attend(query, key, value, bias), training)

    def banded(self, x: Tensor, bias: Tensor, training: bool) -> Tensor:
        """Causal attention along one long sequence: each row of words sees the row before too."""
        query, *rest = (self._heads(part, self.shape.context_words) for part in self._project(x))
        key, value = (ops.concatenate([ops.roll(part, 1, axis=0), part], axis=2) for part in rest)
        return self._finish(x, self._attend(query, key, value, bias), training)

    def _project(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        if self.shape.norm == "pre":
            x = self.attention_norm(x)
        return self.query(x) * self.head_shape[1] ** -0.5, self.key(x), self.value(x)

    def _heads(self, x: Tensor, row_words: int) -> Tensor:
        return ops.transpose(ops.reshape(x, (-1, row_words, *self.head_shape)), (0, 2, 1, 3))

    def _attend(self, query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
        weights = ops.softmax(ops.matmul(query, ops.swapaxes(key, -1, -2)) + bias)
        attended = ops.transpose(ops.matmul(weights, value), (0, 2, 1, 3))
        return ops.reshape(attended, (-1, self.shape.width))

    def _finish(self, x: Tensor, attended: Tensor, training: bool) -> Tensor:
        x = x + self.dropout(self.merge(attended), training=training)
        if self.shape.norm == "pre":
            return x + self._feed_forward(self.feed_forward_norm(x), training)
        x = self.attention_norm(x)
        return self.feed_forward_norm(x + self._feed_forward(x, training))

    def _feed_forward(self, x: Tensor, training: bool) -> Tensor:
        x = self.expand(x)
        x = ops.relu(x) if self.shape.activation == "relu" else ops.gelu(x, approximate=True)
        return self.dropout(self.contract(x), training=training)
