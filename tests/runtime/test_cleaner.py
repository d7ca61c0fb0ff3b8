"""The library, on the bundled model."""

import dataclasses
import multiprocessing
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import HEARD, MEETING, SHOWN
from unfalter import Cleaner, UnfalterError
from unfalter.model.litert import LiteTagger
from unfalter.text.words import Token
from unfalter_bench.vectors.wrapped import Wrapped


def test_the_readme_example(cleaner):
    result = cleaner.clean(HEARD)
    assert result.text == result.committed == SHOWN
    assert [word.text for word in result.words if word.removed] == ["the", "real", "uh", "is"]
    assert [word.label for word in result.words[2:5]] == ["reparandum"] * 2 + ["interregnum"]


def test_levels():
    heard = "um the the bus was you know late"
    assert Cleaner(level="fillers").clean(heard).text == "the the bus was you know late"
    assert Cleaner().clean(heard).text == "the bus was you know late"
    assert Cleaner(level="all").clean(heard).text == "the bus was late"


@pytest.mark.parametrize("text", ["", " \n", "\tThe meeting is at noon.\r\n\r\nBring  a pen.\n"])
def test_text_with_nothing_to_remove_is_unchanged(cleaner, text):
    assert cleaner.clean(text).text == text


@pytest.mark.parametrize("end", ["\r", "\r\n", "\u2028"])
def test_every_kind_of_line_end_is_kept_alike(cleaner, end):
    heard = "We ordered it um\n\nUm, next one\nuh and the last."
    shown = cleaner.clean(heard).text
    assert shown == "We ordered it\n\nNext one\nand the last."
    assert cleaner.clean(heard.replace("\n", end)).text == shown.replace("\n", end)


def test_a_long_stream_ends_as_clean_does(cleaner):
    stream, committed, waited = cleaner.stream(), "", 0
    for word in MEETING[:600]:
        result = stream.append(word)
        assert result.text.startswith(result.committed)
        assert result.committed.startswith(committed)
        committed, waited = result.committed, waited + (result.words[-1].state == "waiting")
    assert 0 < waited < 300
    assert stream.append("", final=True) == cleaner.clean(" ".join(MEETING[:600]))


def test_more_patience_waits_more_and_ends_the_same():
    waits, finals = [], set()
    for patience in (0, 0.2, 1):
        stream = Cleaner(patience=patience).stream()
        waits.append(sum(stream.append(word).words[-1].label is None for word in MEETING[:200]))
        finals.add(stream.append("", final=True))
    assert 0 == waits[0] < waits[1] < waits[2]
    assert len(finals) == 1


@pytest.mark.parametrize("depths", [[1], [39, 40], [41], [49], [61, 30, 90], [200, 55]])
def test_rewinding_gives_the_same_bits_as_never_having_gone_on(depths):
    tagger, tokens = LiteTagger.load("default"), [Token(key) for key in MEETING[:750]]
    rewound, straight, stop = tagger.context(), tagger.context(), len(tokens)
    for depth in depths:
        rewound.tag(tokens, 0, stop, False)
        stop -= depth
        rewound.rewind(stop)
    for count in range(1, stop + 1):
        expected = straight.tag(tokens, 0, count, False)
    assert (rewound.tag(tokens, 0, stop, False).labels == expected.labels).all()


def test_a_word_costs_one_step_and_a_rewrite_only_its_own():
    tagger, steps = LiteTagger.load("default"), []
    stream = Cleaner(Wrapped(tagger, tagger.context(watch=steps.append))).stream()
    for count in range(1, 121):
        stream.update(" ".join(MEETING[:count]))
    assert len(steps) == 120
    stream.update(" ".join([*MEETING[:117], "other", "words", "here"]))
    assert len(steps) <= 124


def test_a_stream_alone_gives_the_same_bits_as_one_that_takes_turns():
    tagger, tokens = LiteTagger.load("default"), [Token(key) for key in MEETING[:160]]
    alone, shared, other = tagger.context(), tagger.context(), tagger.context()
    expected = [alone.tag(tokens, 0, stop, False) for stop in range(1, 81)]
    for stop, scores in enumerate(expected, 1):
        other.tag(tokens, 80, 80 + stop, False)
        got = shared.tag(tokens, 0, stop, False)
        assert (got.labels == scores.labels).all()
        assert (got.wait == scores.wait).all()


def test_results_are_frozen_and_outlive_rewrites(cleaner):
    stream = cleaner.stream()
    result = stream.update(" ".join(MEETING[:200]))
    snapshot = result.to_dict()
    stream.update(" ".join(MEETING[:20] + MEETING[300:500]), final=True)
    assert result.to_dict() == snapshot
    assert [result.words[at].text for at in (0, 64, -1)] == [MEETING[at] for at in (0, 64, 199)]
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.final = True
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.words[0].removed = True


def test_streams_on_many_threads_share_one_cleaner(cleaner):
    def follow(start):
        stream = cleaner.stream()
        return [stream.append(word) for word in MEETING[start : start + 80]]

    starts = range(0, 800, 100)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(follow, starts)) == [follow(start) for start in starts]


def test_a_pickled_cleaner_keeps_its_options():
    cleaner = Cleaner(level="fillers", keep=["um"], remove=["cost"])
    copy = pickle.loads(pickle.dumps(cleaner))
    assert copy.clean("um we we uh cost less").text == "um we we less"


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_pool_of_processes_shares_one_cleaner(cleaner, method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map_async(cleaner.clean, [HEARD]).get(120) == [cleaner.clean(HEARD)]


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_while_another_thread_cleans_does_not_hang(cleaner):
    def keep_busy():
        while not done.is_set():
            cleaner.clean(" ".join(MEETING[:200]))

    def child():
        sys.exit(cleaner.clean(HEARD).text != SHOWN)

    done = threading.Event()
    thread = threading.Thread(target=keep_busy)
    thread.start()
    try:
        for _ in range(5):
            process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
            process.start()
            process.join(60)
            assert process.exitcode == 0
    finally:
        done.set()
        thread.join()


def test_bad_arguments(cleaner):
    with pytest.raises(UnfalterError, match="fillers, repeats, repairs, all"):
        Cleaner(level="most")
    with pytest.raises(UnfalterError, match="from 0 to 2"):
        Cleaner(patience=-1)
    for caution in (-0.1, 1.5, float("nan")):
        with pytest.raises(UnfalterError, match="from 0 to 1"):
            Cleaner(caution=caution)
    stream = cleaner.stream()
    stream.append("hello")
    with pytest.raises(TypeError, match="one str"):
        stream.update(["hello", "there"])
    assert stream.append("there", final=True).text == "hello there"


def test_the_library_loads_no_training_framework():
    code = "import sys, unfalter; unfalter.Cleaner().clean('a'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "unfalter.model.cache" in loaded
    assert not {"tensorflow", "keras", "click", "rich"} & set(loaded)
