"""The native core through its C interface, to time it and to check it against this runtime."""

import ctypes
import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from ctypes import POINTER, byref, c_bool, c_char_p, c_double, c_size_t, c_void_p
from functools import cache
from math import nan
from pathlib import Path
from typing import Any
from weakref import finalize

import numpy as np

from unfalter.decoding.hypothesis import Speech
from unfalter.errors import UnfalterError
from unfalter.files import read_bytes
from unfalter.model.model_file import locate
from unfalter.model.step import Tensors

VARIABLE = "UNFALTER_CORE"
_FILE = "libunfalter.dylib" if sys.platform == "darwin" else "libunfalter.so"
_IN_CHECKOUT = Path(__file__).parents[2] / "build" / "core" / _FILE
_INTEGER_TENSORS = ("pieces", "links", "present")


class _Pointer(c_void_p):
    """ctypes gives a subclass back as it is, ready for the next call, and not as an int."""


class _TimedWord(ctypes.Structure):
    _fields_ = (("text", c_char_p), ("start", c_double), ("end", c_double))


class _Tensor(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("data", c_void_p), ("bytes", c_size_t), ("is_output", c_bool))


_Backend = ctypes.CFUNCTYPE(c_bool, c_void_p, POINTER(_Tensor), c_size_t)


def library_path() -> Path | None:
    """The library that `UNFALTER_CORE` names, or else the one that `make core` has written."""
    if named := os.environ.get(VARIABLE):
        return Path(named).absolute()
    return _IN_CHECKOUT if _IN_CHECKOUT.exists() else None


@cache
def _library() -> ctypes.CDLL:
    path = library_path()
    try:
        return ctypes.CDLL(str(path or _IN_CHECKOUT))
    except OSError as error:
        raise UnfalterError(
            f"cannot load the core ({error}); run 'make core', or set {VARIABLE} to its library"
        ) from None


@cache
def _function(name: str, gives: Any = _Pointer) -> Callable[..., Any]:
    function = _library()[f"unfalter_{name}"]
    function.restype = gives
    return function


def _make(name: str, *arguments: object) -> _Pointer:
    error = c_char_p()
    made: _Pointer = _function(name)(*arguments, byref(error))
    if not made:
        message = (error.value or b"").decode()
        _function("error_free")(error)
        raise UnfalterError(message)
    return made


def describe() -> str:
    """The core's release, and the kernels that it takes on this CPU."""
    version, kernels = (_function(name, c_char_p)().decode() for name in ("version", "kernels"))
    return f"unfalter's core {version} ({kernels})"


class CoreCleaner:
    """Takes `Cleaner`'s options. With `step`, that runs the graph in place of the core's engine."""

    def __init__(
        self,
        model: str | Path = "default",
        level: str = "repairs",
        patience: float | None = None,
        keep: Iterable[str] = (),
        *,
        caution: float | None = None,
        remove: Iterable[str] = (),
        loops: bool = False,
        step: Callable[[Tensors], Tensors] | None = None,
    ) -> None:
        data, options = read_bytes(locate(model)), _function("options_new")()
        finalize(self, _function("options_free"), options)
        settings: list[tuple[str, object]] = [("set_level", level.encode()), ("set_loops", loops)]
        settings += [("add_keep", phrase.encode()) for phrase in keep]
        settings += [("add_remove", phrase.encode()) for phrase in remove]
        numbers = {"set_patience": patience, "set_caution": caution}
        settings += [(name, c_double(x)) for name, x in numbers.items() if x is not None]
        for name, value in settings:
            _function(f"options_{name}")(options, value)
        given = data, c_size_t(len(data)), options
        if step:
            self._backend = _as_backend(step)
            self.pointer = _make("cleaner_new_with_backend", *given, self._backend, None)
        else:
            self.pointer = _make("cleaner_new", *given)
        finalize(self, _function("cleaner_free"), self.pointer)

    def clean(self, text: Speech) -> dict[str, Any]:
        """The result, as `Result.to_dict` gives it."""
        return self.stream().update(text, final=True)

    def stream(self) -> "CoreStream":
        """Start a live transcript."""
        return CoreStream(self)


class CoreStream:
    """Has `Stream`'s methods, which give each result as `Result.to_dict` does."""

    def __init__(self, cleaner: CoreCleaner) -> None:
        self._cleaner = cleaner  # It holds the backend.
        self._pointer = _function("stream_new")(cleaner.pointer)
        finalize(self, _function("stream_free"), self._pointer)
        self._timed_calls = (
            _function("stream_append"),
            _function("result_text", c_char_p),
            _function("result_free", None),
        )

    def update(self, hypothesis: Speech, final: bool = False) -> dict[str, Any]:
        """Take the whole hypothesis."""
        return self._hear("update", hypothesis, final)

    def append(self, words: Speech, final: bool = False) -> dict[str, Any]:
        """Take the new words."""
        return self._hear("append", words, final)

    def flush(self) -> dict[str, Any]:
        """Stop waiting."""
        return self._result("flush")

    def take_committed(self) -> dict[str, Any]:
        """Hand over the settled words."""
        return self._result("take_committed")

    def reset(self) -> None:
        """Drop the current segment."""
        _function("stream_reset")(self._pointer)

    def text_after(self, word: str) -> bytes:
        """Append a word and read the text, as an app does. This is what the benchmarks time."""
        append, read, free = self._timed_calls
        result = append(self._pointer, word.encode(), False, None)
        text: bytes = read(result)
        free(result)
        return text

    def _hear(self, call: str, speech: Speech, final: bool) -> dict[str, Any]:
        if isinstance(speech, str):
            return self._result(call, speech.encode(), final)
        words = [
            _TimedWord(text.encode(), nan if start is None else start, nan if end is None else end)
            for text, start, end in speech
        ]
        array = (_TimedWord * len(words))(*words)
        return self._result(f"{call}_timed", array, c_size_t(len(words)), final)

    def _result(self, call: str, *arguments: object) -> dict[str, Any]:
        result = _make(f"stream_{call}", self._pointer, *arguments)
        written = _function("result_json", c_char_p)(result)
        _function("result_free")(result)
        return dict(json.loads(written))


def _as_backend(step: Callable[[Tensors], Tensors]) -> Any:
    """`step` gets flat inputs."""

    def run(_: object, tensors: Sequence[_Tensor], count: int) -> bool:
        given = {tensor.name.decode(): tensor for tensor in tensors[:count]}
        views = {
            name: np.frombuffer(
                (ctypes.c_char * tensor.bytes).from_address(tensor.data),
                np.int32 if name in _INTEGER_TENSORS else np.float32,
            )
            for name, tensor in given.items()
        }
        inputs = {name: view for name, view in views.items() if not given[name].is_output}
        for name, values in step(inputs).items():
            views[name][:] = values.ravel()
        return True

    return _Backend(run)
