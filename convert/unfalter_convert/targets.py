"""The oldest runtime that a file must run on, and what that runtime can take."""

from typing import Literal, NamedTuple, get_args

from unfalter.errors import UnfalterError
from unfalter.model.graph_contents import GraphContents

Quantization = Literal["int8", "int8-channel", "int4", "full-int8", "float16", "float32"]
QUANTIZATIONS: tuple[Quantization, ...] = get_args(Quantization)


class Target(NamedTuple):
    """A runtime."""

    version: tuple[int, int]
    """The TensorFlow Lite release whose op versions it has."""
    quantization: Quantization
    """What is chosen for it."""

    @property
    def takes_per_channel(self) -> bool:
        """Per-channel weights in a dense layer need FULLY_CONNECTED version 12."""
        return self.version >= (2, 17)


TARGETS = {
    "tflite-2.14": Target((2, 14), "int8"),
    "tflite-2.16": Target((2, 16), "int8"),
    # LiteRT 1.0 was cut between 2.17 and 2.18, and has the version of each op that 2.18 gives ours.
    "litert": Target((2, 18), "int8-channel"),
}
DEFAULT_TARGET = "tflite-2.14"


def choose(target: str, quantization: Quantization | None) -> Quantization:
    """The quantization to convert with. Refuses one that the target is known not to run."""
    if quantization in ("int8-channel", "int4") and not TARGETS[target].takes_per_channel:
        raise UnfalterError(
            f"{target} cannot run per-channel weights, which {quantization} has; use "
            "--quantization int8 or --target litert"
        )
    return quantization or TARGETS[target].quantization


def check_graph(graph: bytes, target: str) -> str:
    """The oldest runtime that has each op's version, by the converter's own record in the graph."""
    needed = GraphContents(graph).oldest_runtime()
    if tuple(map(int, needed.split(".")[:2])) > TARGETS[target].version:
        raise UnfalterError(
            f"this file's ops need TensorFlow Lite {needed}, which is newer than {target}; choose "
            "another --quantization or a newer --target"
        )
    return needed
