"""A float32 graph with its weights in four bits, which TensorFlow's converter cannot make.

ai-edge-quantizer can, but it installs a nightly LiteRT over the one that the runtime needs.
"""

import math
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from numpy.typing import NDArray

from unfalter_convert.rounding import Rounded, round_rows

# As in the converter's int8: the two heads and the flags' table stay float.
_FEWEST_WEIGHTS = 1024
# The versions of the two ops that take a scale for each row, and the release that has both.
_FULLY_CONNECTED_VERSION, _EMBEDDING_LOOKUP_VERSION, _RELEASE = 12, 4, b"2.18.0"
_ALIGNMENT_BYTES = 16


def quantize(flatbuffer: bytes) -> bytes:
    """The same ops, but that EMBEDDING_LOOKUP reads the piece table, and dequantizes its rows."""
    model = schema.ModelT.InitFromPackedBuf(flatbuffer)
    (graph,) = model.subgraphs
    for op in graph.operators:
        code = model.operatorCodes[op.opcodeIndex]
        if code.builtinCode == schema.BuiltinOperator.FULLY_CONNECTED:
            weights = graph.tensors[op.inputs[1]]
            if math.prod(weights.shape) >= _FEWEST_WEIGHTS and not weights.shape[1] % 2:
                _store(model, weights, round_rows(_floats(model, weights)))
                op.builtinOptions.asymmetricQuantizeInputs = True
                code.version = _FULLY_CONNECTED_VERSION
        elif code.builtinCode == schema.BuiltinOperator.GATHER:
            table = graph.tensors[op.inputs[0]]
            is_large = math.prod(table.shape) >= _FEWEST_WEIGHTS
            if table.type == schema.TensorType.FLOAT32 and is_large and not table.shape[1] % 2:
                _store(model, table, round_rows(_floats(model, table)))
                _look_up(model, op)
    (record,) = (each for each in model.metadata if each.name == b"min_runtime_version")
    model.buffers[record.buffer].data = np.frombuffer(_RELEASE.ljust(16, b"\0"), np.uint8)
    builder = _Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def _floats(model: schema.ModelT, tensor: schema.TensorT) -> NDArray[np.float32]:
    return np.frombuffer(model.buffers[tensor.buffer].data, np.float32).reshape(tensor.shape)


def _store(model: schema.ModelT, tensor: schema.TensorT, rounded: Rounded) -> None:
    """Two weights go in a byte, with the first in the low half."""
    halves = rounded.steps.ravel().view(np.uint8) & 0xF
    model.buffers[tensor.buffer].data = halves[0::2] | halves[1::2] << 4
    tensor.type = schema.TensorType.INT4
    tensor.quantization = schema.QuantizationParametersT()
    tensor.quantization.scale = rounded.scales
    tensor.quantization.zeroPoint = np.zeros(len(rounded.scales), np.int64)


def _look_up(model: schema.ModelT, op: schema.OperatorT) -> None:
    """GATHER keeps one scale for a whole table, which is too coarse for four bits."""
    code = schema.OperatorCodeT()
    code.builtinCode = code.deprecatedBuiltinCode = schema.BuiltinOperator.EMBEDDING_LOOKUP
    code.version = _EMBEDDING_LOOKUP_VERSION
    op.opcodeIndex = len(model.operatorCodes)
    model.operatorCodes.append(code)
    op.inputs = list(op.inputs[::-1])
    op.builtinOptionsType, op.builtinOptions = schema.BuiltinOptions.NONE, None


class _Builder(flatbuffers.Builder):
    """Aligns weights as the schema asks, which Python's builder does not, and writes equal vectors
    once. A zero point takes eight bytes a row, so that saves a twentieth of the file.
    """

    def __init__(self) -> None:
        super().__init__()
        self._written: dict[tuple[str, bytes], int] = {}

    def CreateNumpyVector(self, x: NDArray[Any]) -> int:
        key = x.dtype.str, x.tobytes()
        if key not in self._written:
            if x.dtype == np.uint8:
                self.Prep(_ALIGNMENT_BYTES, x.nbytes)
            self._written[key] = super().CreateNumpyVector(x)
        return self._written[key]
