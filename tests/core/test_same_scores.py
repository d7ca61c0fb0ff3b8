"""Given the same scores, the core gives exactly what Python does, call by call."""

import json
import os
import zlib
from random import Random

import numpy as np
import pytest

from support import ROOT
from unfalter import Cleaner, TimedWord, UnfalterError
from unfalter.model.cache import Cache
from unfalter.model.labels import LEVELS
from unfalter.model.litert import LiteTagger
from unfalter_bench.core import CoreCleaner
from unfalter_bench.vectors.rules import KEEP, REMOVE
from unfalter_bench.vectors.scripts import TRICKY, UNICODE, tricky_text
from unfalter_bench.vectors.wrapped import Wrapped
from unfalter_corpora import dictations

MODELS = ["default", ROOT / "tests/released/files/tiny.tflite"]
# The variable multiplies it, to search for longer.
SEEDS = 24 * int(os.environ.get("UNFALTER_SEEDS", "1"))
CHARACTERS = (
    "aehmnisuAEIMSU14_.,;:!?-'\"`()[]{}<>*=/\\@#%~+|"
    "\u2010\u2013\u2014\u2018\u2019\u201c\u201d\u2026\u00e9\u0301\u00df\u01c5\u03a3\u00b2\u0663\u4f60"
)
DICTATED = (dictations.FOLDER / "dev.txt").read_text().translate(dict.fromkeys(map(ord, "[]{}+")))


def drawn_step(shape):
    """A graph whose outputs are a hash of its inputs. Every rule is met, and any input counts."""
    window, width = shape.window_words, shape.width
    random = np.random.default_rng(0)
    labels = np.eye(5)[random.choice(5, 251, p=(0.5, 0.25, 0.08, 0.1, 0.07))]
    doubt = random.choice((0, 0, 0, 0.05, 0.3, 0.6), (251, 1))
    labels = (labels * (1 - doubt) + random.dirichlet([0.5] * 5, 251) * doubt).astype(np.float32)

    def digest(*arrays):
        return zlib.crc32(b"".join(np.ascontiguousarray(each).tobytes() for each in arrays)) % 9973

    def step(given):
        own = digest(given["pieces"], given["flags"], given["links"].reshape(window, -1)[-1])
        rows = given["cache"].reshape(shape.context_words - 1, -1)[:, 0]
        state = digest(rows, own) if own % 4 == 0 else own
        states = np.r_[given["states"].reshape(-1, width)[:, 0], state].astype(int)
        # A word's label mostly holds from one step to the next, and now and then flips.
        turn = digest(given["links"], given["present"], given["ended"])
        return {
            "labels": labels[(states + ((states + turn) % 9 == 0)) % len(labels)],
            "wait": ((states + turn) % 97 / 300).astype(np.float32),
            "cache_row": np.full((2 * shape.causal_layers, width), own, np.float32),
            "state": np.full(width, state, np.float32),
        }

    return step


def both(model, step, **options):
    tagger = LiteTagger.load(model)
    python = Cleaner(Wrapped(tagger, Cache(step, tagger.model)), **options)
    return python.stream(), CoreCleaner(model, **options, step=step).stream()


def assert_same(streams, call, *arguments):
    results = []
    for stream in streams:
        try:
            result = getattr(stream, call)(*arguments)
            results.append(result.to_dict() if hasattr(result, "to_dict") else result)
        except UnfalterError as error:
            results.append(str(error))
    assert results[1] == results[0], (call, arguments)


def some_words(random):
    count = random.choice((1, 1, 1, 2, 3, 8, 30))
    kind = random.randrange(8)
    if kind < 3:
        return tricky_text(random, count)
    if kind < 5:
        start = random.randrange(len(DICTATED))
        return DICTATED[start : start + 6 * count].replace("\n", " ")
    if kind == 5:
        return (tricky_text(random, min(count, 5)) + " ") * random.randint(2, 13)
    if kind == 6:
        return random.choice(UNICODE)
    pieces = (random.choice((*CHARACTERS, *TRICKY, " ", " ")) for _ in range(4 * count))
    return "".join(random.choice((piece, random.choice(CHARACTERS))) for piece in pieces)


def timed(text, random):
    late = random.choice((0, 0, 0, 0, 1000))
    words = enumerate(text.split(" "))
    return [TimedWord(word, at / 4, None if at % 5 else at + late * (at > 9)) for at, word in words]


@pytest.mark.parametrize("model", MODELS, ids=("format 2", "format 1"))
def test_random_calls_with_drawn_scores(model):
    step = drawn_step(LiteTagger.load(model).model.geometry)
    for seed in range(SEEDS):
        random = Random(seed)
        streams = both(
            model,
            step,
            level=random.choice(LEVELS),
            patience=random.choice((None, 0, 0.07, 0.4)),
            caution=random.choice((None, 0, 0.2, 0.9)),
            keep=random.choice(((), KEEP)),
            remove=random.choice(((), REMOVE)),
            loops=seed % 3 == 0,
        )
        text, takes, has_times = "", seed % 2, seed % 5 == 0
        for _ in range(80):
            action, final = random.randrange(20), random.random() < 0.02
            if action == 0:
                assert_same(streams, "flush")
            elif action < 3 and takes:
                assert_same(streams, "take_committed")
            elif action == 3 and random.random() < 0.1:
                assert_same(streams, "reset")
                text = ""
            elif action < 10:
                words = some_words(random)
                assert_same(streams, "append", timed(words, random) if has_times else words, final)
                text = "" if final else f"{text} {words}"
            else:
                cut = max(0, len(text) - int(random.expovariate(random.choice((0.1, 0.004)))))
                rest = text[cut + random.randrange(12) :] * random.randrange(2)
                text = text[:cut] + some_words(random) + rest
                assert_same(streams, "update", timed(text, random) if has_times else text, final)
                text = "" if final else text


@pytest.mark.parametrize("model", [*MODELS, ROOT / "tests/released/files/paper.tflite"], ids=str)
def test_the_vectors_calls_on_litert(model):
    tagger = LiteTagger.load(model)
    shapes = {
        name: json.loads(kind[kind.index("[") :])
        for name, kind in tagger.signature["inputs"].items()
    }

    def step(given):
        return tagger.step.run({name: given[name].reshape(shapes[name]) for name in shapes})

    lines = (ROOT / "tests/vectors/results.jsonl").read_text().splitlines()
    for line in map(json.loads, lines):
        if "name" in line:
            streams = both(model, step, level=line["level"], keep=line.get("keep", ()))
        else:
            assert_same(streams, line["call"], *[line[k] for k in ("words", "final") if k in line])


def test_a_rewrite_far_back_in_a_long_utterance_replays_the_same_rows():
    streams = both("default", drawn_step(LiteTagger.load("default").model.geometry))
    words = DICTATED.replace(":", "").split()[:1200]
    for stop in (1200, 1100, 1130, 1085, 700, 690, 720, 30):
        assert_same(streams, "update", " ".join([*words[:stop], "uh"]))


@pytest.mark.parametrize(
    "options",
    [{"level": "most"}, {"caution": 1.5}, {"patience": 9.0}, {"remove": ["a " * 17]}],
    ids=str,
)
def test_bad_options_get_pythons_message(options):
    with pytest.raises(UnfalterError) as python:
        Cleaner(**options)
    with pytest.raises(UnfalterError) as native:
        CoreCleaner(**options)
    assert str(native.value) == str(python.value)


def test_too_long_a_word_is_refused_and_loses_nothing():
    streams = both("default", drawn_step(LiteTagger.load("default").model.geometry))
    for call in ("append", "update"):
        for words in ("so we we left", "\u00e9" * 100_001, "\u00e9" * 100_000):
            assert_same(streams, call, words)
