"""BERT_SV on LiteRT, with static shapes and all but its lookup in one XNNPACK partition."""

from collections.abc import Sequence

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from unfalter_bench.speed.peers.bert import (
    HEAD_WIDTH,
    HEADS,
    NORM_EPSILON,
    WIDTH,
    Bert,
    Dense,
    Floats,
    Layer,
    Norm,
)
from unfalter_bench.speed.peers.flatbuffer import Graph, Tensor

_MASKED = -1e4


class LiteBert:
    """Tags up to `size` words, padded to that."""

    def __init__(self, bert: Bert, size: int, threads: int) -> None:
        self.graph = _BertGraph(size).build(bert)
        self._interpreter = Interpreter(model_content=self.graph, num_threads=threads)
        self._interpreter.allocate_tensors()
        tensors = (*self._interpreter.get_input_details(), *self._interpreter.get_output_details())
        self._ids, self._mask, self._logits = (
            self._interpreter.tensor(each["index"]) for each in tensors
        )
        self._ids()[:] = 0
        self._count = 0

    def __call__(self, ids: Sequence[int]) -> Floats:
        """[words, outputs] logits."""
        count = len(ids)
        self._ids()[:count] = ids
        if count != self._count:
            self._mask()[:count], self._mask()[count:], self._count = 0, _MASKED, count
        self._interpreter.invoke()
        logits: Floats = self._logits()[:count].copy()
        return logits


class _BertGraph(Graph):
    def __init__(self, size: int) -> None:
        super().__init__()
        self._size = size

    def build(self, bert: Bert) -> bytes:
        ids, mask = self.input([self._size], "int32"), self.input([self._size])
        x = self.op("GATHER", [self.constant(bert.pieces), ids], [self._size, WIDTH], "Gather")
        x = self._norm(self._with("ADD", x, self.constant(bert.places[: self._size])), bert.norm)
        for layer in bert.layers:
            attended = self.dense(self._attend(x, layer, mask), layer.merge)
            x = self._norm(self._with("ADD", x, attended), layer.attention_norm)
            wide = self.dense(x, layer.expand)
            wide = self.op("GELU", [wide], self.shape(wide), "Gelu", approximate=True)
            x = self._with("ADD", x, self.dense(wide, layer.contract))
            x = self._norm(x, layer.feed_forward_norm)
        return self.finish(self.dense(x, bert.heads))

    def _attend(self, x: Tensor, layer: Layer, mask: Tensor) -> Tensor:
        size, (kernel, scale, bias) = self._size, layer.project
        parts = zip(
            np.split(kernel, 3, 1), (HEAD_WIDTH**-0.5, 1, 1), np.split(bias, 3), strict=True
        )
        query, keys, values = (
            self._swap(self._reshape(self.dense(x, part), size, HEADS, HEAD_WIDTH))
            for part in (Dense(each, scale * by, added * by) for each, by, added in parts)
        )
        pairs = [HEADS, size, size]
        scores = self.op("BATCH_MATMUL", [query, keys], pairs, "BatchMatMul", adjY=True)
        weights = self.op("SOFTMAX", [self._with("ADD", scores, mask)], pairs, "Softmax", beta=1.0)
        attended = self.op("BATCH_MATMUL", [weights, values], self.shape(values), "BatchMatMul")
        return self._reshape(self._swap(attended), size, WIDTH)

    def _norm(self, x: Tensor, norm: Norm) -> Tensor:
        x = self._with("SUB", x, self._reduce("MEAN", x))
        squares = self._reduce("SUM", self._with("MUL", x, x))
        least = self.constant(np.array([WIDTH * NORM_EPSILON], np.float32))
        squares = self._with("ADD", squares, least)
        x = self._with("MUL", x, self.op("RSQRT", [squares], self.shape(squares)))
        x = self._with("MUL", x, self.constant(norm.gain * WIDTH**0.5))
        return self._with("ADD", x, self.constant(norm.bias))

    def _with(self, name: str, x: Tensor, other: Tensor) -> Tensor:
        return self.op(name, [x, other], self.shape(x), name.title())

    def _reduce(self, name: str, x: Tensor) -> Tensor:
        return self.op(name, [x, self._whole(1)], [self._size, 1], "Reducer", keepDims=True)

    def _reshape(self, x: Tensor, *shape: int) -> Tensor:
        return self.op("RESHAPE", [x, self._whole(*shape)], shape)

    def _swap(self, x: Tensor) -> Tensor:
        first, second, third = self.shape(x)
        return self.op("TRANSPOSE", [x, self._whole(1, 0, 2)], [second, first, third])

    def _whole(self, *values: int) -> Tensor:
        return self.constant(np.array(values, np.int32))


class MatrixProduct:
    """One int8 layer that fits the CPU's cache and fills its kernels: the runtime's top rate."""

    def __init__(self, bert: Bert, threads: int) -> None:
        graph, shape = Graph(), (96, 512)
        self.graph = graph.finish(graph.dense(graph.input(shape), bert.dense(512, 512)))
        self._interpreter = Interpreter(model_content=self.graph, num_threads=threads)
        self._interpreter.allocate_tensors()
        self._interpreter.set_tensor(0, bert.places.reshape(-1, 512).repeat(3, axis=0))
        self.invoke = self._interpreter.invoke
