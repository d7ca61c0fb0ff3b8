"""The step graph on LiteRT, or on its predecessor. One run takes one word."""

import os
import threading
from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from numpy.typing import NDArray

from unfalter.errors import UnfalterError

Tensors = Mapping[str, NDArray[Any]]

_RUNTIMES = {"ai_edge_litert": "ai-edge-litert", "tflite_runtime": "tflite-runtime"}


class Step:
    """One interpreter, which threads take turns at. It keeps nothing from one run to the next."""

    def __init__(self, graph: bytes, threads: int = 1) -> None:
        self._graph, self._threads = graph, threads
        self.runtime = _find_runtime()[1]
        self._loaded = self._load()
        interpreter = self._loaded[1]
        # The file has one signature, so its tensors can be reached without a runner's overhead.
        runner = interpreter.get_signature_runner()
        inputs, outputs = runner.get_input_details(), runner.get_output_details()
        self._inputs = {name: tensor["index"] for name, tensor in inputs.items()}
        self._outputs = {name: tensor["index"] for name, tensor in outputs.items()}
        self.signature = {
            "name": next(iter(interpreter.get_signature_list())),
            "inputs": _describe(inputs),
            "outputs": _describe(outputs),
        }

    def __reduce__(self) -> tuple[type["Step"], tuple[bytes, int]]:
        return Step, (self._graph, self._threads)

    def run(self, inputs: Tensors) -> Tensors:
        """The graph's outputs for these inputs. docs/model-file.md lists both."""
        if self._loaded[0] != os.getpid():
            # A fork copies the lock and the interpreter as they are, perhaps in mid-run.
            self._loaded = self._load()
        _, interpreter, lock = self._loaded
        # Two threads inside one interpreter get wrong results, with no error.
        with lock:
            for name, index in self._inputs.items():
                interpreter.set_tensor(index, inputs[name])
            interpreter.invoke()
            return {name: interpreter.get_tensor(index) for name, index in self._outputs.items()}

    def invoke(self) -> None:
        """Run the graph on whatever it was last given. It is for timing, and takes no lock."""
        self._loaded[1].invoke()

    def _load(self) -> tuple[int, Any, threading.Lock]:
        try:
            # From memory: a file that is overwritten while it is mapped kills the process.
            interpreter = _find_runtime()[0].Interpreter(
                model_content=self._graph, num_threads=self._threads
            )
            interpreter.allocate_tensors()
        except (RuntimeError, ValueError) as error:
            raise UnfalterError(
                f"{self.runtime} cannot run this model ({' '.join(str(error).split())}); "
                "upgrade it, or convert the model again"
            ) from None
        return os.getpid(), interpreter, threading.Lock()


def _describe(tensors: dict[str, Any]) -> dict[str, str]:
    return {
        name: f"{t['dtype'].__name__}{t['shape'].tolist()}" for name, t in sorted(tensors.items())
    }


def _find_runtime() -> tuple[ModuleType, str]:
    for package, distribution in _RUNTIMES.items():
        try:
            module = import_module(f"{package}.interpreter")
        except ModuleNotFoundError:
            continue
        return module, f"{distribution} {import_module(package).__version__}"
    raise UnfalterError("no TFLite runtime is installed; run: pip install ai-edge-litert")
