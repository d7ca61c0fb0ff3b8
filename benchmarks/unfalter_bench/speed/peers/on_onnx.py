"""BERT_SV on ONNX Runtime, in its fused int8 ops for transformers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from unfalter_bench.speed.peers.bert import HEADS, NORM_EPSILON, Bert, Dense, Floats, Norm

_FUSED = "com.microsoft"
_OPSET, _IR_VERSION = 17, 8


class OnnxBert:
    """Tags any number of words, with no padding."""

    runtime = f"onnxruntime {onnxruntime.__version__}"

    def __init__(self, bert: Bert, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
        # A higher level would fuse the norms with their sums, which took a quarter longer.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        # Or its idle threads would hold the cores during the others' turns.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(
            _BertGraph().build(bert), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, ids: Sequence[int]) -> Floats:
        """[words, outputs] logits."""
        logits: Floats = self._session.run(None, {"ids": np.array([ids], np.int32)})[0][0]
        return logits


class _BertGraph:
    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def build(self, bert: Bert) -> bytes:
        tables = (bert.pieces, bert.places)
        x, _ = self._op(
            "EmbedLayerNormalization",
            ["ids", "", *tables, "", *bert.norm],
            outputs=2,
            epsilon=NORM_EPSILON,
        )
        for layer in bert.layers:
            whole, step, zero = self._op("DynamicQuantizeLinear", [x], outputs=3, domain="")
            kernel, scale, bias = layer.project
            inputs = [whole, kernel, bias, step, np.array(scale, np.float32), "", zero]
            (attended,) = self._op("QAttention", inputs, num_heads=HEADS)
            x = self._add_and_norm(x, self._dense(attended, layer.merge), layer.attention_norm)
            (wide,) = self._op("FastGelu", [self._dense(x, layer.expand)])
            x = self._add_and_norm(x, self._dense(wide, layer.contract), layer.feed_forward_norm)
        logits = self._dense(x, bert.heads)
        graph = helper.make_graph(
            self._nodes,
            "bert_sv",
            [helper.make_tensor_value_info("ids", TensorProto.INT32, [1, "words"])],
            [helper.make_tensor_value_info(logits, TensorProto.FLOAT, None)],
            self._constants,
        )
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        return bytes(model.SerializeToString())

    def _dense(self, x: str, layer: Dense) -> str:
        inputs = [x, layer.kernel, np.array(layer.scale, np.float32), "", layer.bias]
        return self._op("DynamicQuantizeMatMul", inputs)[0]

    def _add_and_norm(self, x: str, added: str, norm: Norm) -> str:
        (total,) = self._op("Add", [added, x], domain="")
        return self._op("LayerNormalization", [total, *norm], domain="", epsilon=NORM_EPSILON)[0]

    def _op(
        self, name: str, inputs: Sequence[Any], outputs: int = 1, domain: str = _FUSED, **set_: Any
    ) -> list[str]:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        made = [f"{name}_{len(self._nodes)}_{at}" for at in range(outputs)]
        self._nodes.append(helper.make_node(name, names, made, domain=domain, **set_))
        return made

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name
