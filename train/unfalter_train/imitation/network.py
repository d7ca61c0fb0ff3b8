"""GPT-2 on the layers that the other models use, with a cache for writing."""

import keras
import numpy as np
from keras import ops
from numpy.typing import NDArray

from unfalter_train.model.hub import Pretrained
from unfalter_train.model.layers import MASKED, Bfloat16Dense, Block, Norm, Tensor
from unfalter_train.recipes.schema import EncoderConfig

PASSAGE_PIECES = 96

_DROPOUT = 0.1
_LAYER_PARTS = {"merge": "attn.c_proj", "expand": "mlp.c_fc", "contract": "mlp.c_proj"}


class _WritingBlock(Block):
    def step(self, x: Tensor, cache: list[Tensor], at: Tensor) -> tuple[Tensor, list[Tensor]]:
        """The piece at place `at` of each row. Keys and values are [rows, heads, places, size]."""
        query, *new = (self._heads(part, 1) for part in self._project(x))
        cache = [
            ops.slice_update(old, (0, 0, at, 0), ops.cast(part, old.dtype))
            for old, part in zip(cache, new, strict=True)
        ]
        keys, values = (ops.cast(part, "float32") for part in cache)
        mask = ops.where(ops.arange(PASSAGE_PIECES) <= at, 0.0, MASKED)
        weights = ops.softmax(ops.sum(query * keys, axis=-1) + mask)
        attended = ops.sum(weights[..., None] * values, axis=2)
        return self._finish(x, ops.reshape(attended, (-1, self.shape.width)), False), cache


class Gpt2(keras.Model):
    """A pre-trained GPT-2 that keeps only the `known` pieces. A passage opens with the first."""

    def __init__(self, pretrained: Pretrained, known: NDArray[np.int64], bfloat16: bool) -> None:
        super().__init__(name="gpt2")
        config, theirs = pretrained.config, pretrained.weights
        self.shape = EncoderConfig(
            layers=config.n_layer,
            causal_layers=0,
            width=config.n_embd,
            heads=config.n_head,
            feed_forward=4 * config.n_embd,
            context_words=PASSAGE_PIECES,
            window_words=PASSAGE_PIECES,
            positions="absolute",
            activation="gelu",
            repeat_features=False,
        )
        self.pieces = keras.Variable(theirs["wte.weight"][known], name="piece_embedding")
        self.places = keras.Variable(theirs["wpe.weight"][:PASSAGE_PIECES], name="place_embedding")
        kind = Bfloat16Dense if bfloat16 else keras.layers.Dense
        self.blocks = [
            _WritingBlock(f"layer_{index}", self.shape, False, _DROPOUT, kind)
            for index in range(config.n_layer)
        ]
        self.norm = Norm("norm", config.n_embd)
        self._copy_layers(theirs)
        self.built = True

    def call(self, ids: Tensor, training: bool = False) -> Tensor:
        """[rows, PASSAGE_PIECES, known] logits for the piece that follows each."""
        x = ops.reshape(ops.take(self.pieces, ids, axis=0) + self.places, (-1, self.shape.width))
        mask = (1 - np.tri(PASSAGE_PIECES, dtype="float32")) * MASKED
        for block in self.blocks:
            x = block.within_rows(x, mask, training)
        return ops.reshape(self._logits(x), (-1, PASSAGE_PIECES, self.pieces.shape[0]))

    def write(self, chances: Tensor) -> Tensor:
        """[rows, PASSAGE_PIECES] pieces, each picked by its own random number from 0 to 1."""
        rows, (heads, size) = chances.shape[0], self.blocks[0].head_shape

        def one_more(at: Tensor, ids: Tensor, caches: list[list[Tensor]]) -> tuple[Tensor, ...]:
            x = ops.take(self.pieces, ops.take(ids, at, axis=1), axis=0)
            x, grown = x + ops.take(self.places, at, axis=0), []
            for block, cache in zip(self.blocks, caches, strict=True):
                x, cache = block.step(x, cache, at)
                grown.append(cache)
            summed = ops.cumsum(ops.softmax(self._logits(x)), axis=-1)
            passed = summed < ops.take(chances, at, axis=1)[:, None] * summed[:, -1:]
            picked = ops.sum(ops.cast(passed, "int32"), axis=-1, keepdims=True)
            return at + 1, ops.slice_update(ids, (0, at + 1), picked), grown

        empty = ops.zeros((rows, heads, PASSAGE_PIECES, size), "bfloat16")
        opened = ops.zeros((rows, PASSAGE_PIECES + 1), "int32")
        start = (0, opened, [[empty, empty] for _ in self.blocks])
        return ops.while_loop(lambda at, *_: at < PASSAGE_PIECES, one_more, start)[1][:, 1:]

    def _logits(self, x: Tensor) -> Tensor:
        return ops.matmul(self.norm(x), ops.transpose(self.pieces))

    def _copy_layers(self, theirs: dict[str, NDArray[np.float32]]) -> None:
        def pair(name: str) -> list[NDArray[np.float32]]:
            return [theirs[f"{name}.weight"], theirs[f"{name}.bias"]]

        self.norm.set_weights(pair("ln_f"))
        for index, block in enumerate(self.blocks):
            block.attention_norm.set_weights(pair(f"h.{index}.ln_1"))
            block.feed_forward_norm.set_weights(pair(f"h.{index}.ln_2"))
            for name, part in _LAYER_PARTS.items():
                getattr(block, name).set_weights(pair(f"h.{index}.{part}"))
            thirds = (np.split(array, 3, axis=-1) for array in pair(f"h.{index}.attn.c_attn"))
            for layer, *weights in zip((block.query, block.key, block.value), *thirds, strict=True):
                layer.set_weights(weights)
