"""`python -m unfalter_bench.speed.footprint MODEL`: what a fresh process spends on the library."""

import json
import sys
import time
from importlib import import_module
from itertools import islice

from unfalter_bench.speed.machine import memory_mb

SENTENCE = "i think the real uh the principal reason is is cost"
_FURTHER_STREAMS = 10
# Enough to fill a stream's cache.
_WORDS = 200


def measure(model: str) -> dict[str, float | None]:
    """Each step's milliseconds, and then the memory on top of numpy's and LiteRT's own."""
    clock = [time.perf_counter()]
    import_module("ai_edge_litert.interpreter")
    clock.append(time.perf_counter())
    bare = memory_mb()
    from unfalter import Cleaner

    clock.append(time.perf_counter())
    cleaner = Cleaner(model)
    clock.append(time.perf_counter())
    cleaner.clean(SENTENCE)
    clock.append(time.perf_counter())

    from unfalter_bench.speed.latency import spoken_words

    # Each stream hears the same words, or the spellings that the process remembers would count.
    speech, streams, sizes = list(islice(spoken_words(), _WORDS)), [], []
    for _ in range(1 + _FURTHER_STREAMS):
        streams.append(cleaner.stream())
        for word in speech:
            streams[-1].append(word)
        sizes.append(memory_mb())
    first, last = sizes[0], sizes[-1]
    steps = ("import_litert_ms", "import_ms", "load_ms", "first_result_ms")
    return {name: (clock[at + 1] - clock[at]) * 1e3 for at, name in enumerate(steps)} | {
        "model_and_stream_mb": first - bare if first and bare else None,
        "further_stream_mb": (last - first) / _FURTHER_STREAMS if first and last else None,
    }


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1])))
