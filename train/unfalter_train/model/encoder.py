"""BERT_SV with its two heads. One class is the paper's model and the streaming one."""

import keras
import numpy as np
from keras import ops

from unfalter.model.labels import LABELS
from unfalter.text.pieces import PADDING
from unfalter.text.repeats import ABSENT, SAME, SIMILAR
from unfalter_train.model.layers import LINK_FEATURES, MASKED, Block, Norm, Tensor, dense
from unfalter_train.recipes.schema import EncoderConfig


class Encoder(keras.layers.Layer):
    """Causal layers that run once for each word, under bidirectional ones that run per window."""

    def __init__(self, config: EncoderConfig, dropout: float = 0.0) -> None:
        super().__init__(name="encoder")
        self.shape = config
        width, window = config.width, config.window_words
        # A post-norm stack normalises its input, so only the tables' relative sizes matter.
        scale = 1.0 if config.norm == "pre" else 0.03

        def table(name: str, rows: int, size: float) -> keras.Variable:
            start = keras.initializers.RandomNormal(stddev=size * scale)
            return self.add_weight(name=f"{name}_embedding", shape=(rows, width), initializer=start)

        self.pieces = table("piece", config.vocabulary_size, 0.3)
        self.flags = table("flag", config.flags, 0.1)
        self.places = table("place", window, 0.1)
        self.ended = table("ended", 1, 0.1)
        if config.repeat_features:
            self.links_back = table("link_back", LINK_FEATURES * config.context_words, 0.15)
            self.links_on = table("link_on", LINK_FEATURES * window, 0.15)
        self.blocks = [
            Block(f"layer_{index}", config, index < config.causal_layers, dropout)
            for index in range(config.layers)
        ]
        self.norm = Norm("norm", width)
        self.label_head = dense("label_head", width, len(LABELS), 0.3)
        self.wait_head = dense("wait_head", width, 1, 0.3)
        self.built = True

    def named_weights(self) -> dict[str, keras.Variable]:
        """The weights under the names that checkpoints use, whatever Keras calls them."""

        def own(layer: keras.layers.Layer, prefix: str) -> dict[str, keras.Variable]:
            return {prefix + weight.name: weight for weight in layer.trainable_weights}

        named = {w.name: w for w in self.trainable_weights if w.name.endswith("_embedding")}
        for layer in (self.norm, self.label_head, self.wait_head):
            named |= own(layer, f"{layer.name}.")
        for block in self.blocks:
            for name, part in vars(block).items():
                if isinstance(part, keras.Variable):
                    named[f"{block.name}.{name}"] = part
                elif isinstance(part, keras.layers.Layer):
                    named |= own(part, f"{block.name}.{name}.")
        return named

    def call(self, batch: dict[str, Tensor], training: bool = False) -> tuple[Tensor, Tensor]:
        """Label logits [rows, window, 5] and wait logits [rows, window] for a packed batch."""
        return self.heads(self.hidden(batch, training)[-1])

    def hidden(self, batch: dict[str, Tensor], training: bool = False) -> list[Tensor]:
        """The [rows * window, width] states after each top layer, for a packed batch."""
        states = self.encode(batch["pieces"], batch["flags"], batch["links"], training)
        return self.windowed(states, batch, training)

    def windowed(self, states: Tensor, batch: dict[str, Tensor], training: bool) -> list[Tensor]:
        """`hidden`, from the states that `encode` gave for the batch."""
        states, links = (ops.take(x, batch["words"], axis=0) for x in (states, batch["links"]))
        return self._top(states, links, batch["windows"], batch["ended"], training)

    def heads(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """Label and wait logits from the last layer's states."""
        size = self.shape.window_words
        labels = ops.reshape(self.label_head(x), (-1, size, len(LABELS)))
        return labels, ops.reshape(self.wait_head(x), (-1, size))

    def encode(
        self, pieces: Tensor, flags: Tensor, links: Tensor, training: bool = False
    ) -> Tensor:
        """[words, width] states of utterances laid end to end; `links` keeps them apart."""
        x = self._embed(pieces, flags, links)
        size = self.shape.context_words
        offsets = np.arange(2 * size)[None, :] - size - np.arange(size)[:, None]
        inside = (offsets <= 0) & (offsets > -size)
        cells = np.arange(size)[:, None] * size + np.clip(offsets + size - 1, 0, size - 1)
        band = ops.take(ops.reshape(links, (-1, size * size)), cells[None], axis=1)
        band = ops.where(inside, band, ABSENT)
        mask, linked = _indicator(band, ABSENT) * MASKED, _link_features(band)
        for block in self.blocks[: self.shape.causal_layers]:
            x = block.banded(x, block.bias(offsets, mask, linked), training)
        return x

    def tag(
        self, states: Tensor, links: Tensor, windows: Tensor, ended: Tensor, training: bool = False
    ) -> tuple[Tensor, Tensor]:
        """Run the top layers on [rows, window] words. Equal `windows` ids see each other."""
        return self.heads(self._top(states, links, windows, ended, training)[-1])

    def _top(
        self, states: Tensor, links: Tensor, windows: Tensor, ended: Tensor, training: bool
    ) -> list[Tensor]:
        size = self.shape.window_words
        offsets = np.arange(size)[None, :] - np.arange(size)[:, None]
        is_together = ops.equal(windows[:, :, None], windows[:, None, :])
        together = ops.cast(is_together, "float32")
        # Absolute positions count from the window's start; otherwise, count the words that follow.
        counted = offsets < 0 if self.shape.positions == "absolute" else offsets > 0
        places = ops.cast(ops.sum(together * counted.astype("float32"), axis=-1), "int32")
        x = states + ops.take(self.places, places, axis=0) + ended[:, :, None] * self.ended
        linked: list[Tensor] = []
        if self.shape.repeat_features:
            linked, onward = self._window_links(links, is_together)
            x = x + ops.matmul(onward, self.links_on)
        x = ops.reshape(x, (-1, self.shape.width))
        if self.shape.norm == "post":
            x = self.norm(x)
        mask = ops.expand_dims((1.0 - together) * MASKED, 1)
        hidden = []
        for block in self.blocks[self.shape.causal_layers :]:
            x = block.within_rows(x, block.bias(offsets, mask, linked), training)
            hidden.append(x)
        return [*hidden[:-1], self.norm(x)] if self.shape.norm == "pre" else hidden

    def probabilities(
        self, states: Tensor, links: Tensor, windows: Tensor, ended: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`tag`, as probabilities."""
        labels, wait = self.tag(states, links, windows, ended)
        return ops.softmax(labels), ops.sigmoid(wait)

    def _embed(self, pieces: Tensor, flags: Tensor, links: Tensor) -> Tensor:
        present = 1.0 - _indicator(pieces, PADDING)
        pooled = ops.sum(ops.take(self.pieces, pieces, axis=0) * present[:, :, None], axis=1)
        x = pooled * ops.rsqrt(ops.maximum(ops.sum(present, axis=1, keepdims=True), 1.0))
        x = x + ops.matmul(flags, self.flags)
        if self.shape.repeat_features:
            x = x + ops.matmul(ops.concatenate(_link_features(links), axis=-1), self.links_back)
        return x

    def _window_links(self, links: Tensor, together: Tensor) -> tuple[list[Tensor], Tensor]:
        """Links between a row's words: [rows, 1, window, window] of each kind, and by distance."""
        size, context = self.shape.window_words, self.shape.context_words
        word, other = np.indices((size, size), np.int32)
        cells = np.maximum(word, other) * context + context - 1 - np.abs(word - other)
        pairs = ops.take(ops.reshape(links, (-1, size * context)), cells, axis=1)
        pairs = pairs * ops.cast(together, "int32")
        # Past the row's end, read the diagonal: no word is linked to itself.
        ahead = word * size + np.where(word + other < size, word + other, word)
        onward = ops.take(ops.reshape(pairs, (-1, size * size)), ahead, axis=1)
        return (
            _link_features(ops.expand_dims(pairs, 1)),
            ops.concatenate(_link_features(onward), axis=-1),
        )


def _indicator(x: Tensor, value: Tensor | int) -> Tensor:
    return ops.cast(ops.equal(x, value), "float32")


def _link_features(links: Tensor) -> list[Tensor]:
    return [_indicator(links, SAME), _indicator(links, SIMILAR)]
