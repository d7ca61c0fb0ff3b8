"""Writing a small TFLite graph, and counting the arithmetic in one."""

from collections.abc import Sequence
from math import prod
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from numpy.typing import NDArray

from unfalter_bench.speed.peers.bert import Dense

_TYPES = {
    "float32": schema.TensorType.FLOAT32,
    "int32": schema.TensorType.INT32,
    "int8": schema.TensorType.INT8,
}
_SCHEMA_VERSION = 3
# The builtin code's first field is one signed byte.
_LARGEST_OLD_CODE = 127

Tensor = int


class Graph:
    """Ops on float tensors, in the order in which they will run."""

    def __init__(self) -> None:
        self._graph = schema.SubGraphT(tensors=[], inputs=[], operators=[])
        self._model = schema.ModelT(
            _SCHEMA_VERSION, operatorCodes=[], subgraphs=[self._graph], buffers=[schema.BufferT()]
        )

    def shape(self, tensor: Tensor) -> list[int]:
        """A tensor's shape."""
        return list(self._graph.tensors[tensor].shape)

    def input(self, shape: Sequence[int], kind: str = "float32") -> Tensor:
        """The graph's next input."""
        tensor = self._tensor(shape, kind)
        self._graph.inputs.append(tensor)
        return tensor

    def constant(self, values: NDArray[Any]) -> Tensor:
        """A tensor that the file holds."""
        tensor = self._tensor(values.shape, values.dtype.name)
        self._graph.tensors[tensor].buffer = len(self._model.buffers)
        self._model.buffers.append(schema.BufferT(np.frombuffer(values.tobytes(), np.uint8)))
        return tensor

    def op(
        self, name: str, inputs: Sequence[Tensor], shape: Sequence[int], kind: str = "", **set_: Any
    ) -> Tensor:
        """The output, of this shape, of a builtin op whose options are of this `kind`."""
        code, output = getattr(schema.BuiltinOperator, name), self._tensor(shape, "float32")
        codes = self._model.operatorCodes
        op = schema.OperatorT(len(codes), list(inputs), [output])
        codes.append(schema.OperatorCodeT(min(code, _LARGEST_OLD_CODE), builtinCode=code))
        if kind:
            op.builtinOptionsType = getattr(schema.BuiltinOptions, f"{kind}Options")
            op.builtinOptions = getattr(schema, f"{kind}OptionsT")(**set_)
        self._graph.operators.append(op)
        return output

    def dense(self, x: Tensor, layer: Dense) -> Tensor:
        """A linear layer with int8 weights, whose input is quantized as it is computed."""
        kernel = self.constant(layer.kernel.T)
        self._graph.tensors[kernel].quantization = schema.QuantizationParametersT(
            scale=[layer.scale], zeroPoint=[0]
        )
        inputs, shape = [x, kernel, self.constant(layer.bias)], [self.shape(x)[0], len(layer.bias)]
        return self.op(
            "FULLY_CONNECTED", inputs, shape, "FullyConnected", asymmetricQuantizeInputs=True
        )

    def finish(self, output: Tensor) -> bytes:
        """The flatbuffer."""
        self._graph.outputs = [output]
        builder = flatbuffers.Builder()
        builder.Finish(self._model.Pack(builder), file_identifier=b"TFL3")
        return bytes(builder.Output())

    def _tensor(self, shape: Sequence[int], kind: str) -> Tensor:
        self._graph.tensors.append(schema.TensorT(list(shape), _TYPES[kind]))
        return len(self._graph.tensors) - 1


def multiply_adds(flatbuffer: bytes) -> int:
    """How many there are in a graph's linear layers."""
    model = schema.Model.GetRootAs(flatbuffer)
    graph, total = model.Subgraphs(0), 0
    for op in map(graph.Operators, range(graph.OperatorsLength())):
        code = model.OperatorCodes(op.OpcodeIndex()).BuiltinCode()
        if code == schema.BuiltinOperator.FULLY_CONNECTED:
            outputs = prod(graph.Tensors(op.Outputs(0)).ShapeAsNumpy().tolist())
            total += outputs * graph.Tensors(op.Inputs(1)).Shape(1)
    return total
