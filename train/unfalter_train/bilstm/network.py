"""The network of Bach and Huang's "Noisy BiLSTM-based Models for Disfluency Detection"."""

import keras
from keras import ops

from unfalter.model.labels import LABELS
from unfalter.text.pieces import PADDING
from unfalter_train.bilstm.crf import Crf, edges, log_likelihood
from unfalter_train.bilstm.recurrent import BothWays
from unfalter_train.model.layers import MASKED, Norm, Tensor, dense
from unfalter_train.recipes.schema import BiLstmConfig, EncoderConfig

_BYTES, _FLAGS = 256, 2


class BiLstm(keras.layers.Layer):
    """Word vectors and spellings, a BiLSTM, residual BiLSTM blocks, self-attention and a CRF."""

    def __init__(self, shape: EncoderConfig, config: BiLstmConfig, dropout: float = 0.0) -> None:
        super().__init__(name="bilstm")
        self.shape = shape
        units, letter_units = config.word_units, config.character_units

        def table(name: str, rows: int, width: int) -> keras.Variable:
            start = keras.initializers.RandomNormal(stddev=0.5)
            return self.add_weight(name=f"{name}_embedding", shape=(rows, width), initializer=start)

        self.pieces = table("piece", shape.vocabulary_size, shape.width)
        self.letters = table("letter", _BYTES, letter_units)
        self.speller = BothWays("characters", letter_units, letter_units)
        self.reader = BothWays("words", shape.width + 2 * letter_units + _FLAGS, units)
        self.blocks = [
            BothWays(f"block_{index}", 2 * units, units) for index in range(config.residual_blocks)
        ]
        self.attention = None
        if config.attention_heads:
            self.attention = _SelfAttention(2 * units, config.attention_heads)
        self.dropout = keras.layers.Dropout(dropout, name="dropout")
        self.label_head = dense("label_head", 2 * units, len(LABELS), 0.3)
        self.crf = Crf(len(LABELS))
        self.built = True

    def named_weights(self) -> dict[str, keras.Variable]:
        """The weights under the names that checkpoints use, whatever Keras calls them."""
        parts = {"label_head": self.label_head, "crf": self.crf}
        for layer in (self.speller, self.reader, *self.blocks):
            parts |= {f"{layer.name}.gates": layer.gates, f"{layer.name}.cell": layer.cell}
        if self.attention:
            parts |= {
                f"attention.{name}": getattr(self.attention, name)
                for name in ("norm", "project", "merge")
            }
        return {table.name: table for table in (self.pieces, self.letters)} | {
            f"{name}.{weight.name}": weight
            for name, part in parts.items()
            for weight in part.trainable_weights
        }

    def call(self, batch: dict[str, Tensor], training: bool = False) -> Tensor:
        """The CRF's potentials, from [rows, window, ...] words and the ids of their `windows`."""
        windows = batch["windows"]
        pieces, letters, flags = (
            ops.reshape(batch[name], (-1, batch[name].shape[-1]))
            for name in ("pieces", "letters", "flags")
        )
        x = ops.concatenate([self._look_up(pieces), self._spell(letters), flags], -1)
        x = ops.reshape(x, (-1, self.shape.window_words, x.shape[-1]))
        x = self.reader(self.dropout(x, training=training), windows)
        for block in self.blocks:
            x = x + block(self.dropout(x, training=training), windows)
        if self.attention:
            x = x + self.attention(x, windows)
        return self.crf(self.label_head(self.dropout(x, training=training)), windows)

    def negative_log_likelihood(self, batch: dict[str, Tensor], training: bool = False) -> Tensor:
        """The loss for a training batch: a mean over its words."""
        rows = {
            name: ops.take(batch[name], batch["words"], axis=0)
            for name in ("pieces", "letters", "flags")
        }
        potentials = self(rows | {"windows": batch["windows"]}, training=training)
        labels = ops.where(batch["windows"] > 0, ops.argmax(batch["targets"], axis=-1), 0)
        return -ops.sum(log_likelihood(potentials, labels)) / ops.sum(batch["full"])

    def _look_up(self, pieces: Tensor) -> Tensor:
        """The mean of each word's pieces' vectors."""
        present = ops.cast(ops.not_equal(pieces, PADDING), "float32")[:, :, None]
        shares = present / ops.maximum(ops.sum(present, axis=1, keepdims=True), 1.0)
        return ops.sum(ops.take(self.pieces, pieces, axis=0) * shares, axis=1)

    def _spell(self, letters: Tensor) -> Tensor:
        """The state in which each direction finishes each word."""
        present = ops.cast(letters > 0, "int32")
        states = self.speller(ops.take(self.letters, letters, axis=0), present)
        forward, backward = ops.split(states * ops.cast(present, "float32")[:, :, None], 2, -1)
        last = edges(present)[1][:, :, None]
        return ops.concatenate([ops.sum(forward * last, axis=1), backward[:, 0]], axis=-1)


class _SelfAttention(keras.layers.Layer):
    """Scaled dot-product attention among the words of each window."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__(name="attention")
        self._head_shape = (heads, width // heads)
        self.norm = Norm("norm", width)
        self.project = dense("project", width, 3 * width, 0.5)
        self.merge = dense("merge", width, width, 0.5)
        self.built = True

    def call(self, x: Tensor, windows: Tensor) -> Tensor:
        query, key, value = (
            ops.reshape(part, (-1, x.shape[1], *self._head_shape))
            for part in ops.split(self.project(self.norm(x)), 3, axis=-1)
        )
        scores = ops.einsum("rqhd,rkhd->rhqk", query, key) * self._head_shape[1] ** -0.5
        together = ops.equal(windows[:, None, :, None], windows[:, None, None, :])
        weights = ops.softmax(ops.where(together, scores, MASKED))
        attended = ops.einsum("rhqk,rkhd->rqhd", weights, value)
        return self.merge(ops.reshape(attended, (-1, *x.shape[1:])))
