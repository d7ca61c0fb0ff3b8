"""The step graph: it encodes one word from the cache, and tags the window that the word ends.

It computes what `Encoder` does in training, in as few ops as possible. Ops on the integer inputs,
which XNNPACK does not take, depend on nothing else, so all the rest runs as one partition.
Python's indexing is not used on tensors: XNNPACK refuses some of the strided slices that it makes.
"""

from collections.abc import Sequence

import numpy as np
import tensorflow as tf

from unfalter.text.pieces import PADDING
from unfalter.text.repeats import ABSENT, SAME, SIMILAR
from unfalter_convert.folding import Affine, Folded, Layer, Linear
from unfalter_train.model.layers import NORM_EPSILON

Tensors = dict[str, tf.Tensor]


class Step:
    """Builds the graph. `masked` is the attention score that a place with no word is given."""

    def __init__(self, weights: Folded, masked: float) -> None:
        self._weights, self._shape, self._masked = weights, weights.shape, masked
        self._head_shape = (self._shape.heads, self._shape.width // self._shape.heads)

    def __call__(self, inputs: Tensors) -> Tensors:
        """The outputs for these inputs; docs/model-file.md lists both."""
        links = tf.slice(inputs["links"], (self._shape.window_words - 1, 0), (1, -1))
        state = self._embed(inputs["pieces"], inputs["flags"], links)
        outputs = {}
        if self._shape.causal_layers:
            state, outputs["cache_row"] = self._encode(state, links, inputs["cache"])
        x = self._tag(tf.concat([inputs["states"], state], axis=0), inputs)
        return outputs | {
            "labels": tf.nn.softmax(_apply(self._weights.label_head, x)),
            "wait": tf.reshape(tf.sigmoid(_apply(self._weights.wait_head, x)), [-1]),
            "state": tf.reshape(state, [-1]),
        }

    def _embed(self, pieces: tf.Tensor, flags: tf.Tensor, links: tf.Tensor) -> tf.Tensor:
        """[1, width]"""
        tables = self._weights.embeddings
        # Benchmark tools feed random ids, and one that is out of range would stop the run.
        pieces = tf.clip_by_value(pieces, 0, len(tables["piece"]) - 1)
        count = tf.reduce_sum(tf.cast(tf.not_equal(pieces, PADDING), tf.float32), keepdims=True)
        pooled = tf.reduce_sum(tf.gather(tables["piece"], pieces), axis=0, keepdims=True)
        x = pooled * tf.math.rsqrt(tf.maximum(count, 1.0)) + tf.matmul(
            tf.reshape(flags, (1, -1)), tables["flag"]
        )
        if self._shape.repeat_features:
            x += tf.matmul(tf.concat(_link_features(links), axis=-1), tables["link_back"])
        return x

    def _encode(
        self, x: tf.Tensor, links: tf.Tensor, cache: tf.Tensor
    ) -> tuple[tf.Tensor, tf.Tensor]:
        """The causal layers' output for the new word, and its [2 * layers, width] cache row."""
        layers, heads = self._weights.layers[: self._shape.causal_layers], self._shape.heads
        offsets = np.arange(self._shape.context_words)
        biases = self._biases(layers, offsets, _indicator(links, ABSENT), _link_features(links))
        past, width, rows = self._shape.context_words - 1, self._shape.width, []
        for index, layer in enumerate(layers):
            query, *row = self._project(layer, x)
            cached = (tf.slice(cache, (0, 2 * index + at, 0), (past, 1, width)) for at in (0, 1))
            keys, values = (
                tf.concat([tf.reshape(old, (past, width)), new], axis=0)
                for old, new in zip(cached, row, strict=True)
            )
            bias = tf.slice(biases, (index * heads, 0), (heads, past + 1))
            x = self._finish(layer, x, self._attend_once(query, keys, values, bias))
            rows += row
        return x, tf.concat(rows, axis=0)

    def _attend_once(
        self, query: tf.Tensor, keys: tf.Tensor, values: tf.Tensor, bias: tf.Tensor
    ) -> tf.Tensor:
        """One query on [context, width] keys and values, with a [heads, context] bias."""
        # With one query, multiplying and summing saves a matrix product's packing.
        shape = (-1, *self._head_shape)
        scores = tf.transpose(tf.reduce_sum(tf.reshape(keys * query, shape), axis=-1))
        weights = tf.transpose(tf.nn.softmax(scores + bias))
        weighted = tf.reshape(values, shape) * tf.reshape(weights, (-1, self._shape.heads, 1))
        return tf.reduce_sum(tf.reshape(weighted, values.shape), axis=0, keepdims=True)

    def _tag(self, states: tf.Tensor, inputs: Tensors) -> tf.Tensor:
        """What the heads read: [window, width]. The rows of places with no word mean nothing."""
        tables, size = self._weights.embeddings, self._shape.window_words
        if self._shape.positions == "absolute":
            before = tf.cumsum(inputs["present"], exclusive=True)
            places = tf.gather(tables["place"], tf.clip_by_value(before, 0, size - 1))
        else:
            # A word's place is the number of words that follow it.
            places = tables["place"][::-1]
        x = states + places + inputs["ended"] * tables["ended"]
        linked: list[tf.Tensor] = []
        if self._shape.repeat_features:
            pairs, onward = self._window_links(inputs["links"])
            linked = _link_features(pairs)
            x += tf.matmul(tf.concat(_link_features(onward), axis=-1), tables["link_on"])
        if self._weights.window_norm:
            x = self._norm(x, self._weights.window_norm)
        word, other = np.indices((size, size), np.int32)
        offsets = (other - word + size - 1).ravel()
        absent = _indicator(tf.gather(inputs["present"], other.reshape(1, -1)), 0)
        for layer in self._weights.layers[self._shape.causal_layers :]:
            bias = tf.reshape(self._biases([layer], offsets, absent, linked), (-1, size, size))
            query, keys, values = (
                tf.transpose(tf.reshape(part, (size, *self._head_shape)), (1, 0, 2))
                for part in self._project(layer, x)
            )
            weights = tf.nn.softmax(tf.matmul(query, keys, transpose_b=True) + bias)
            attended = tf.transpose(tf.matmul(weights, values), (1, 0, 2))
            x = self._finish(layer, x, tf.reshape(attended, (size, -1)))
        return x if self._weights.window_norm else self._unit(x)

    def _window_links(self, links: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        """The links between the window's words, [1, window * window], and by distance ahead."""
        size, context = self._shape.window_words, self._shape.context_words
        # In int32: the converter does not align 64-bit constants, and LiteRT warns of each.
        word, other = np.indices((size, size), np.int32)
        # Past the window's end, read a word's link to itself, which is never a repeat.
        ahead = np.where(word + other < size, word + other, word)
        flat = tf.reshape(links, [-1])
        pairs, onward = (
            np.maximum(word, to) * context + context - 1 - np.abs(word - to)
            for to in (other, ahead)
        )
        return tf.gather(flat, pairs.reshape(1, -1)), tf.gather(flat, onward)

    def _biases(
        self,
        layers: Sequence[Layer],
        offsets: np.ndarray,
        absent: tf.Tensor,
        linked: list[tf.Tensor],
    ) -> tf.Tensor:
        """[layers * heads, pairs], from each pair's offset and its [1, pairs] indicators."""
        fixed = np.zeros((len(layers), self._shape.heads, len(offsets)), np.float32)
        links = np.zeros((len(linked), len(layers), self._shape.heads), np.float32)
        for index, layer in enumerate(layers):
            if layer.offset_bias is not None:
                fixed[index] = layer.offset_bias[:, offsets]
            if layer.link_bias is not None:
                links[:, index] = layer.link_bias
        bias = absent * self._masked + fixed.reshape(-1, len(offsets))
        if self._shape.repeat_features:
            for feature, weight in zip(linked, links, strict=True):
                bias += feature * weight.reshape(-1, 1)
        return bias

    def _project(self, layer: Layer, x: tf.Tensor) -> list[tf.Tensor]:
        x = x if layer.attention_norm else self._unit(x)
        return list(tf.split(_apply(layer.project, x), 3, axis=-1))

    def _finish(self, layer: Layer, x: tf.Tensor, attended: tf.Tensor) -> tf.Tensor:
        x += _apply(layer.merge, attended)
        if layer.attention_norm and layer.feed_forward_norm:
            x = self._norm(x, layer.attention_norm)
            return self._norm(x + self._feed_forward(layer, x), layer.feed_forward_norm)
        return x + self._feed_forward(layer, self._unit(x))

    def _feed_forward(self, layer: Layer, x: tf.Tensor) -> tf.Tensor:
        x = _apply(layer.expand, x)
        x = tf.nn.relu(x) if self._shape.activation == "relu" else tf.nn.gelu(x, approximate=True)
        return _apply(layer.contract, x)

    def _norm(self, x: tf.Tensor, affine: Affine) -> tf.Tensor:
        return self._unit(x - tf.reduce_mean(x, axis=-1, keepdims=True)) * affine.gain + affine.bias

    def _unit(self, x: tf.Tensor) -> tf.Tensor:
        """Rows that are already centred, scaled to unit length."""
        squares = tf.reduce_sum(x * x, axis=-1, keepdims=True)
        return x * tf.math.rsqrt(squares + self._shape.width * NORM_EPSILON)


def _apply(linear: Linear, x: tf.Tensor) -> tf.Tensor:
    return tf.matmul(x, linear.kernel) + linear.bias


def _indicator(x: tf.Tensor, value: int) -> tf.Tensor:
    return tf.cast(tf.equal(x, value), tf.float32)


def _link_features(links: tf.Tensor) -> list[tf.Tensor]:
    return [_indicator(links, SAME), _indicator(links, SIMILAR)]
