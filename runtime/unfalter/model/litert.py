"""A model file, running on LiteRT or on its predecessor."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from unfalter.errors import UnfalterError
from unfalter.model.cache import Cache
from unfalter.model.model_file import ModelFile, locate
from unfalter.model.step import Step

_RUNTIMES = {"ai_edge_litert": "ai-edge-litert", "tflite_runtime": "tflite-runtime"}


class LiteTagger:
    """One interpreter, which any number of streams and threads share."""

    def __init__(self, model: ModelFile, threads: int = 1) -> None:
        self.model, self.policy = model, model.policy
        module, self.runtime = _find_runtime()
        try:
            # From memory: a file that is overwritten while it is mapped kills the process.
            self._interpreter = module.Interpreter(model_content=model.graph, num_threads=threads)
            self._interpreter.allocate_tensors()
        except (RuntimeError, ValueError) as error:
            raise UnfalterError(
                f"{self.runtime} cannot run this model ({' '.join(str(error).split())}); "
                "upgrade it, or convert the model again"
            ) from None
        # The file has one signature, so its tensors can be reached without a runner's overhead.
        runner = self._interpreter.get_signature_runner()
        inputs, outputs = runner.get_input_details(), runner.get_output_details()
        del runner
        self._inputs = {name: self._view(tensor["index"]) for name, tensor in inputs.items()}
        self._types = {name: (t["dtype"], t["shape"]) for name, t in inputs.items()}
        self.invoke: Callable[[], None] = self._interpreter.invoke
        """Run the graph on whatever it was last given. It is for timing, and takes no lock."""
        given = {name: self._view(tensor["index"]) for name, tensor in outputs.items()}
        # The bound method keeps the interpreter, and so the tensors' memory, alive.
        self.step = Step(self.invoke, self._inputs, given, model.vocabulary)
        self.signature = {
            "name": next(iter(self._interpreter.get_signature_list())),
            "inputs": _describe(inputs),
            "outputs": _describe(outputs),
        }

    @classmethod
    def load(cls, model: str | Path, threads: int = 1) -> "LiteTagger":
        """Load a bundled model by its name, or a file by its path."""
        return cls(ModelFile.read(locate(model)), threads)

    def context(self) -> Cache:
        """Memory for one more stream."""
        return Cache(self.step, self.model.geometry)

    @contextmanager
    def watched(self) -> Iterator[list[dict[str, NDArray[Any]]]]:
        """A list that gets a copy of the graph's inputs each time that it is run."""
        steps: list[dict[str, NDArray[Any]]] = []

        def invoke() -> None:
            steps.append(
                {
                    name: np.frombuffer(self._inputs[name], kind).reshape(shape).copy()
                    for name, (kind, shape) in self._types.items()
                }
            )
            self.invoke()

        self.step.invoke = invoke
        try:
            yield steps
        finally:
            self.step.invoke = self.invoke

    def _view(self, index: int) -> memoryview:
        """A tensor's memory, which stays where it is because every shape is static.

        The interpreter will not run while one of its own views is held, and a new one for every
        tensor of every word costs more than the copying does.
        """
        own = self._interpreter.tensor(index)()
        memory = (ctypes.c_char * own.nbytes).from_address(own.ctypes.data)
        return memoryview(memory).cast("B")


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
