"""A model file as a tagger."""

from collections.abc import Callable
from pathlib import Path

from unfalter.model.cache import Cache
from unfalter.model.model_file import ModelFile, locate
from unfalter.model.step import Step, Tensors


class LiteTagger:
    """A loaded model, which any number of streams and threads share."""

    def __init__(self, model: ModelFile, threads: int = 1) -> None:
        self.model, self.step = model, Step(model.graph, threads)
        self.policy, self.vocabulary = model.policy, model.vocabulary
        self.format_version = model.format_version
        self.runtime, self.signature = self.step.runtime, self.step.signature

    @classmethod
    def load(cls, model: str | Path, threads: int = 1) -> "LiteTagger":
        """Load a bundled model by its name, or a file by its path."""
        return cls(ModelFile.read(locate(model)), threads)

    def context(self, watch: Callable[[Tensors], None] | None = None) -> Cache:
        """Memory for one more stream. `watch` is given a copy of the inputs of each run."""
        if watch is None:
            return Cache(self.step.run, self.model)

        def run(inputs: Tensors) -> Tensors:
            watch({name: tensor.copy() for name, tensor in inputs.items()})
            return self.step.run(inputs)

        return Cache(run, self.model)
