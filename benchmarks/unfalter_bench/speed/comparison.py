"""unfalter, its peers and its floor, taking turns on the same words."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import islice
from typing import Any

import numpy as np

from unfalter.errors import UnfalterError
from unfalter.model.labels import LABELS
from unfalter.model.litert import LiteTagger
from unfalter.text.pieces import Vocabulary
from unfalter.text.words import tokenize
from unfalter_bench import core
from unfalter_bench.speed.latency import Hear, on_litert, percentiles, spoken_words
from unfalter_bench.speed.peers.bert import LOOP_WORDS, PADDED_WORDS, Bert, Floats

# A turn's first words bring the weights back into the CPU's cache, and are not counted.
_COLD_WORDS, _TURN_WORDS = 3, 28
_MOST_TURNS, _WORDS_A_TURN = 60, 150
_TURNS_A_START = 10
# The rest take the same time whatever they have heard.
_REMEMBERING = ("unfalter", "core")

# Begins a stream.
Contender = Callable[[], Hear]


def run(
    tagger: LiteTagger, words: int, threads: int, native: core.CoreCleaner | None = None
) -> dict[str, Any]:
    """Time them all along a stream of this many words, or of enough for one turn."""
    if not find_spec("ai_edge_litert"):
        raise UnfalterError(f"--compare builds its peers with ai-edge-litert, not {tagger.runtime}")
    from unfalter_bench.speed.peers.flatbuffer import multiply_adds
    from unfalter_bench.speed.peers.on_litert import LiteBert, MatrixProduct

    vocabulary = tagger.model.vocabulary
    bert, runtimes = Bert(len(vocabulary)), [tagger.runtime]
    product, loop = MatrixProduct(bert, threads), partial(_papers_loop, vocabulary)
    contenders: dict[str, Contender] = {
        "unfalter": partial(on_litert, tagger),
        "invoke": lambda: lambda _: tagger.step.invoke(),
        "paper": partial(loop, LiteBert(bert, LOOP_WORDS, threads)),
        "padded": partial(loop, LiteBert(bert, PADDED_WORDS, threads)),
        "product": lambda: lambda _: product.invoke(),
    }
    if find_spec("onnx") and find_spec("onnxruntime"):
        from unfalter_bench.speed.peers.on_onnx import OnnxBert

        contenders["onnx"] = partial(loop, OnnxBert(bert, threads))
        runtimes.append(OnnxBert.runtime)
    if native:
        contenders["core"] = lambda: native.stream().text_after
        runtimes.append(core.describe())
    turns = min(_MOST_TURNS, max(1, words // _WORDS_A_TURN))
    firsts = _turn_places(words, turns)
    speech = list(islice(spoken_words(), firsts[-1] + _TURN_WORDS))
    times = _take_turns(contenders, speech, firsts)
    starts = _time_starts(contenders, speech[:LOOP_WORDS], 1 + turns // _TURNS_A_START)

    per_second = multiply_adds(product.graph) / np.median(times.pop("product")) * 1e6
    own = multiply_adds(tagger.model.graph)
    return {
        "runtimes": runtimes,
        "timed_words": turns * (_TURN_WORDS - _COLD_WORDS),
        "latency_us": {name: percentiles(each) for name, each in times.items()},
        **{
            f"over_{ours}": {
                name: float(np.median(each) / np.median(times[ours]))
                for name, each in times.items()
            }
            for ours in _REMEMBERING
            if ours in times
        },
        "multiply_adds": own,
        "multiply_adds_per_second": float(per_second),
        "arithmetic_us": float(own / per_second * 1e6),
        "curve": {
            "words": [*range(1, LOOP_WORDS + 1), *(first + _TURN_WORDS for first in firsts)],
            "median_us": {
                name: np.r_[np.median(starts[name], 0), np.median(each, 1)].round(1).tolist()
                for name, each in times.items()
            },
        },
    }


def _papers_loop(vocabulary: Vocabulary, tag: Callable[[Sequence[int]], Floats]) -> Hear:
    """It is spared what it can be: a word is one piece, and no text is made from the labels."""
    ids: deque[int] = deque(maxlen=LOOP_WORDS)

    def hear(word: str) -> object:
        ids.append(vocabulary.encode(tokenize(word).key)[0])
        return tag(list(ids))[:, : len(LABELS)].argmax(axis=1)

    return hear


def _turn_places(words: int, turns: int) -> list[int]:
    """Each turn's first word: past a full window, and spread evenly on a logarithmic axis."""
    spread = np.geomspace(max(LOOP_WORDS, words - _TURN_WORDS), LOOP_WORDS, turns)[::-1]
    return [max(round(first), LOOP_WORDS + at * _TURN_WORDS) for at, first in enumerate(spread)]


def _take_turns(
    contenders: dict[str, Contender], speech: Sequence[str], firsts: Sequence[int]
) -> dict[str, list[list[float]]]:
    """Each contender's microseconds, by turn and word."""
    streams, heard = {name: begin() for name, begin in contenders.items()}, 0
    times: dict[str, list[list[float]]] = {name: [] for name in streams}
    for first in firsts:
        for name, hear in streams.items():
            # A peer that skips words still has a full window, and so as much to do.
            if name in _REMEMBERING or not heard:
                _time(hear, speech[heard : first if name in _REMEMBERING else LOOP_WORDS])
            times[name].append(_time(hear, speech[first : first + _TURN_WORDS])[_COLD_WORDS:])
        heard = first + _TURN_WORDS
    return times


def _time_starts(
    contenders: dict[str, Contender], speech: Sequence[str], repeats: int
) -> dict[str, list[list[float]]]:
    """The same for a stream's first words, where a loop with no padding has less to do."""
    times: dict[str, list[list[float]]] = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, begin in contenders.items():
            _time(begin(), speech[:_COLD_WORDS])
            times[name].append(_time(begin(), speech))
    return times


def _time(hear: Hear, words: Sequence[str]) -> list[float]:
    times = []
    for word in words:
        start = time.perf_counter()
        hear(word)
        times.append((time.perf_counter() - start) * 1e6)
    return times
