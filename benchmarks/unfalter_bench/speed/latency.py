"""Time per word, as a caller of `append` feels it."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from unfalter import Cleaner
from unfalter.errors import UnfalterError
from unfalter.model.litert import LiteTagger
from unfalter.model.model_file import locate
from unfalter_bench.speed.machine import describe_machine, peak_memory_mb
from unfalter_corpora import excerpt

_WARM_UP_WORDS = 100
# Compared streams take turns, so that a busy moment falls on all alike. A turn is long enough
# for a model's weights to be back in the CPU's cache for nearly all of it.
_TURNS, _TURN_WORDS = 10, 30

# Gives a stream its next word, and reads the result's text.
Hear = Callable[[str], object]


def spoken_words() -> Iterator[str]:
    """A meeting's words, round and round, with no sentence end."""
    return cycle([token.key for each in excerpt.read().scored() for token in each.tokens])


def on_litert(tagger: LiteTagger) -> Hear:
    """A new stream of the Python runtime."""
    stream = Cleaner(tagger).stream()
    return lambda word: stream.append(word).text


class _TimedStream:
    """One endless utterance of real words, past its first hundred."""

    def __init__(self, hear: Hear) -> None:
        self._hear, self._words = hear, spoken_words()
        self.time(_WARM_UP_WORDS)

    def time(self, count: int) -> list[float]:
        """Microseconds for each of the next words, reading the result's text included."""
        times = []
        for word in islice(self._words, count):
            start = time.perf_counter()
            self._hear(word)
            times.append((time.perf_counter() - start) * 1e6)
        return times


def run(model: str, baseline: str | None, words: int, threads: int) -> dict[str, Any]:
    """Benchmark a model, and beside it the paper's loop if a `baseline` file is given."""
    path = locate(model)
    baseline_path = locate(baseline) if baseline else None
    start = time.perf_counter()
    tagger = LiteTagger.load(path, threads)
    load_ms = (time.perf_counter() - start) * 1e3
    long = _TimedStream(on_litert(tagger))
    report = {
        "model": model,
        "quantization": tagger.model.about["quantization"],
        "file_bytes": path.stat().st_size,
        "load_ms": load_ms,
        "words": words,
        "latency_us": percentiles(long.time(words)),
        # Before the baseline is loaded, so that its weights are not counted.
        "peak_memory_mb": peak_memory_mb(),
        "threads": threads,
        "runtime": tagger.runtime,
        **describe_machine(),
    }
    streams = {"late": long, "early": _TimedStream(on_litert(tagger))}
    if baseline_path:
        paper = LiteTagger.load(baseline_path, threads)
        if paper.model.geometry.causal_layers:
            raise UnfalterError(
                f"{baseline} has cached layers, so it is not the paper's loop; make one with "
                "'make baseline'"
            )
        streams["baseline"] = _TimedStream(on_litert(paper))
    times = _in_turns(streams)
    medians = {name: float(np.median(values)) for name, values in times.items()}
    report["late_over_early"] = medians["late"] / medians["early"]
    if baseline_path:
        report["baseline"] = {
            "model": baseline,
            "window_words": paper.policy.window_words,
            "latency_us": percentiles(times["baseline"]),
            "own_latency_us": percentiles(times["late"]),
            "speedup": medians["baseline"] / medians["late"],
        }
    return report


def late_over_early(begin: Callable[[], Hear], words: int) -> float:
    """What a word costs after this many, over what it costs after a hundred."""
    long = _TimedStream(begin())
    long.time(words)
    times = _in_turns({"late": long, "early": _TimedStream(begin())})
    return float(np.median(times["late"]) / np.median(times["early"]))


def medians_in_turns(streams: Sequence[Hear]) -> list[float]:
    """Each new stream's microseconds per word."""
    times = _in_turns({str(at): _TimedStream(hear) for at, hear in enumerate(streams)})
    return [float(np.median(each)) for each in times.values()]


def _in_turns(streams: dict[str, _TimedStream]) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name in streams}
    for _ in range(_TURNS):
        for name, stream in streams.items():
            times[name] += stream.time(_TURN_WORDS)
    return times


def percentiles(times: ArrayLike) -> dict[str, float]:
    """The median, p95 and p99."""
    values = np.percentile(np.ravel(times), (50, 95, 99)).tolist()
    return dict(zip(("median", "p95", "p99"), values, strict=True))
