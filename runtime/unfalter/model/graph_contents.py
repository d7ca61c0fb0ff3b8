"""What is inside a model's graph, read with the schema that LiteRT's wheel ships."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

_LOOKUPS = {"GATHER": 0, "EMBEDDING_LOOKUP": 1}  # Which input is the table.


class GraphContents:
    """Raises `ModuleNotFoundError` on tflite-runtime, which has no schema."""

    def __init__(self, graph: bytes) -> None:
        from ai_edge_litert import schema_py_generated as schema

        self._size, self._model = len(graph), schema.Model.GetRootAs(graph)
        self._graph = self._model.Subgraphs(0)
        self._names = {code: name for name, code in vars(schema.BuiltinOperator).items()}
        self._ops = list(map(self._graph.Operators, range(self._graph.OperatorsLength())))

    def ops(self) -> dict[str, dict[str, int]]:
        """Each kind of op by name, with its version and how many there are."""
        kinds = sorted(Counter(map(self._kind, self._ops)).items())
        return {name: {"version": version, "count": count} for (name, version), count in kinds}

    def oldest_runtime(self) -> str:
        """The first TensorFlow Lite release with each op's version, as the converter recorded."""
        records = map(self._model.Metadata, range(self._model.MetadataLength()))
        (place,) = (each.Buffer() for each in records if each.Name() == b"min_runtime_version")
        release: bytes = self._model.Buffers(place).DataAsNumpy().tobytes()
        return release.rstrip(b"\0").decode()

    def bytes_by_part(self) -> dict[str, int]:
        """They sum to the graph's length. `structure` is the ops, shapes, names and padding."""
        parts = dict.fromkeys(("embeddings", "matrices", "other_constants", "scales"), 0)
        # By address, since tensors can share a vector.
        vectors = {vector.ctypes.data: (part, vector.nbytes) for part, vector in self._vectors()}
        for part, size in vectors.values():
            parts[part] += size
        return parts | {"structure": self._size - sum(parts.values())}

    def _kind(self, op: Any) -> tuple[str, int]:
        code = self._model.OperatorCodes(op.OpcodeIndex())
        return self._names[code.BuiltinCode()], code.Version()

    def _vectors(self) -> Iterator[tuple[str, NDArray[Any]]]:
        parts = self._weights()
        for index in range(self._graph.TensorsLength()):
            tensor = self._graph.Tensors(index)
            if (buffer := self._model.Buffers(tensor.Buffer())).DataLength():
                yield parts.get(index, "other_constants"), buffer.DataAsNumpy()
            if (quantization := tensor.Quantization()) and quantization.ScaleLength():
                yield "scales", quantization.ScaleAsNumpy()
                yield "scales", quantization.ZeroPointAsNumpy()

    def _weights(self) -> dict[int, str]:
        """The part of each tensor that a dense layer or a look-up reads its weights from."""
        parts, widened = {}, {}
        for op in self._ops:
            name = self._kind(op)[0]
            if name == "DEQUANTIZE":
                widened[op.Outputs(0)] = op.Inputs(0)
            elif name == "FULLY_CONNECTED":
                parts[op.Inputs(1)] = "matrices"
            elif name in _LOOKUPS:
                parts[op.Inputs(_LOOKUPS[name])] = "embeddings"
        # A float16 file's weights reach their op through a DEQUANTIZE.
        return {widened.get(index, index): part for index, part in parts.items()}
