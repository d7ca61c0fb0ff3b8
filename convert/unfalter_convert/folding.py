"""A checkpoint's weights, rearranged so that inference has less to do and gives the same result.

For one word, an op's dispatch costs more than its arithmetic, so what can be done once is done
here. In a pre-norm stack every layer's input is a sum of embeddings and layer outputs: centring
those centres the sum, and a norm's gain and bias go into the linear layers that read it. All that
is left of the norm is a division by the vector's length.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unfalter.text.pieces import PADDING
from unfalter_train.model.checkpoint import Checkpoint

Array = NDArray[np.float32]


class Linear(NamedTuple):
    """`x @ kernel + bias`."""

    kernel: Array
    bias: Array


class Affine(NamedTuple):
    """What a norm does to a centred vector of unit length."""

    gain: Array
    bias: Array


@dataclass(frozen=True)
class Layer:
    """One transformer layer. Its norms are None if they have been folded away."""

    project: Linear
    """Queries, keys and values, side by side."""
    merge: Linear
    expand: Linear
    contract: Linear
    attention_norm: Affine | None
    feed_forward_norm: Affine | None
    offset_bias: Array | None
    """[heads, offsets]"""
    link_bias: Array | None
    """[link features, heads]"""


class Folded:
    """The weights that the step graph is built from."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.shape, self._weights = checkpoint.recipe.model, checkpoint.weights
        self._is_pre_norm = self.shape.norm == "pre"
        self.embeddings = {
            name.removesuffix("_embedding"): self._centred(table)
            for name, table in self._weights.items()
            if name.endswith("_embedding")
        }
        # Padding then adds nothing to a word's pooled pieces, with no mask.
        self.embeddings["piece"][PADDING] = 0
        self.layers = [self._layer(f"layer_{index}.") for index in range(self.shape.layers)]
        self.window_norm = self._unfolded("norm")
        """What a post-norm stack does to the top layers' input."""
        self.label_head = self._reader("label_head", "norm")
        self.wait_head = self._reader("wait_head", "norm")

    def _layer(self, name: str) -> Layer:
        attention_norm, feed_forward_norm = f"{name}attention_norm", f"{name}feed_forward_norm"
        query, key, value = (
            self._reader(name + part, attention_norm) for part in ("query", "key", "value")
        )
        query = _scaled(query, (self.shape.width // self.shape.heads) ** -0.5)
        # The three share one 8-bit scale, so give them one range. What a query gains its key
        # loses, and `merge` undoes what is done to the values.
        common = (_range(query) * _range(key)) ** 0.5
        parts = [_scaled(part, common / _range(part)) for part in (query, key, value)]
        merge = self._linear(f"{name}merge")
        merge = merge._replace(kernel=merge.kernel * (_range(value) / common))
        return Layer(
            Linear(*(np.concatenate(each, axis=-1) for each in zip(*parts, strict=True))),
            Linear(*map(self._centred, merge)),
            self._reader(f"{name}expand", feed_forward_norm),
            Linear(*map(self._centred, self._linear(f"{name}contract"))),
            self._unfolded(attention_norm),
            self._unfolded(feed_forward_norm),
            self._weights.get(f"{name}offset_bias"),
            self._weights.get(f"{name}link_bias"),
        )

    def _linear(self, name: str) -> Linear:
        return Linear(self._weights[f"{name}.kernel"], self._weights[f"{name}.bias"])

    def _affine(self, name: str) -> Affine:
        # A vector of unit variance is sqrt(width) long.
        gain = self._weights[f"{name}.gain"] * self.shape.width**0.5
        return Affine(gain, self._weights[f"{name}.bias"])

    def _unfolded(self, norm: str) -> Affine | None:
        return None if self._is_pre_norm else self._affine(norm)

    def _reader(self, name: str, norm: str) -> Linear:
        """A linear layer, with the norm before it if the stack is pre-norm."""
        kernel, bias = self._linear(name)
        if not self._is_pre_norm:
            return Linear(kernel, bias)
        affine = self._affine(norm)
        scaled = affine.gain[:, None] * kernel
        # Quantized outputs are not quite centred; this makes the layer blind to what is left.
        return Linear(scaled - scaled.mean(axis=0), affine.bias @ kernel + bias)

    def _centred(self, rows: Array) -> Array:
        return rows - rows.mean(axis=-1, keepdims=True) if self._is_pre_norm else rows.copy()


def _scaled(linear: Linear, factor: float) -> Linear:
    return Linear(linear.kernel * factor, linear.bias * factor)


def _range(linear: Linear) -> float:
    return float(np.abs(linear.kernel).max()) or 1.0
