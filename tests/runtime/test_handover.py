"""Captions that run all day: `take_committed` and `stream --changes`."""

import gc
import json
import tracemalloc

import pytest

from support import MEETING, run
from unfalter import Cleaner
from unfalter_bench.accuracy.baselines import BASELINES

SAID = (
    "we met on the first day of spring and walked along the river to see what the flood had done "
    "to each of our old houses"
)


def take_rest(stream, hypothesis):
    stream.update(hypothesis, final=True)
    return stream.take_committed()


@pytest.mark.parametrize("sentence_words", [9, 10_000])
def test_freeing_words_changes_no_label_even_after_a_deep_rewrite(cleaner, sentence_words):
    words = [w + "." * (at % sentence_words == 8) for at, w in enumerate(MEETING[:1000], 9)]
    stream, text = cleaner.stream(), ""
    for count in range(50, 901, 50):
        stream.update(" ".join(words[:count]))
        text += stream.take_committed().text
    stream.update(" ".join(words[:900] + MEETING[:120]))
    text += take_rest(stream, " ".join(words)).text
    assert text == cleaner.clean(" ".join(words)).text


def test_memory_stops_growing(cleaner):
    def objects_after(count):
        for word in MEETING[:count]:
            stream.append(word)
            stream.take_committed()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    stream = cleaner.stream()
    tracemalloc.start()
    try:
        objects_after(256), objects_after(256), objects_after(256)
        before = objects_after(256)
        growth = max(objects_after(256) for _ in range(6)) - before
    finally:
        tracemalloc.stop()
    # To hold the 1,536 words would take five lists of 8 bytes a word, and the text.
    assert growth < 20_000


def test_later_results_leave_the_taken_words_out(cleaner):
    stream = cleaner.stream()
    before = stream.update(SAID)
    taken = stream.take_committed()
    after = stream.update(SAID)
    assert (taken.text, taken.final) == (before.committed, False)
    assert taken.text + after.text == before.text
    assert (*taken.words, *after.words) == tuple(before.words)
    assert len(taken.words) == len(SAID.split()) - 16
    assert stream.take_committed().text == ""


@pytest.mark.parametrize(
    "rewritten",
    [
        SAID.replace("we met", "wee mat"),
        SAID.replace("we met", "and then we all met"),
        SAID.replace("on the first day of", "in"),
        SAID.replace("and walked", "and we worked"),
        SAID.capitalize().replace("spring", "Spring,"),
    ],
)
def test_a_rewrite_of_taken_words_neither_repeats_nor_loses_any(cleaner, rewritten):
    stream = cleaner.stream()
    stream.update(SAID)
    taken = stream.take_committed().text
    assert stream.update(rewritten).reopened_from is None
    assert taken + take_rest(stream, rewritten + " today").text == SAID + " today"


def test_a_hypothesis_that_shrinks_and_comes_back(cleaner):
    stream = cleaner.stream()
    stream.update(SAID)
    taken = stream.take_committed().text
    assert stream.update("").text == stream.update("we met on").text == ""
    assert taken + take_rest(stream, SAID).text == SAID


def test_segments_that_end_between_two_takes_are_not_lost(cleaner):
    stream = cleaner.stream()
    assert stream.take_committed().text == ""
    stream.update("we we left", final=True)
    stream.update("um they stayed", final=True)
    taken = stream.take_committed()
    assert (taken.text, taken.final, len(taken.words)) == ("we left\nthey stayed", True, 6)


def test_changes_writes_each_settled_word_once(cleaner):
    sent = "\n".join(MEETING[:80]) + "\n\num\nyes\n"
    expected = cleaner.clean(" ".join(MEETING[:80])).text
    assert (
        run("stream", "--changes", "--format", "words", stdin=sent).stdout == expected + "\nyes\n"
    )
    lines = run("stream", "--changes", "--json", "--format", "words", stdin=sent).stdout
    results = list(map(json.loads, lines.splitlines()))
    assert "".join(result["committed"] for result in results) == expected + "yes"
    assert max(len(result["words"]) for result in results) == 17
    assert [at for at, result in enumerate(results) if result["final"]] == [80, 83]


def test_a_final_hypothesis_that_only_adds_commas_repeats_nothing():
    words = [f"w{number % 977}" for number in range(20_000)]
    stream = Cleaner(BASELINES["fillers"]).stream()
    stream.update(" ".join(words))
    text = stream.take_committed().text + take_rest(stream, ", ".join(words)).text
    assert text.replace(",", "").split() == words


def test_a_rewrite_that_adds_a_wall_after_a_handover(cleaner):
    first = (
        "4 \ufb01ne\n\nmanual \ufb01ne manual \ufb01ne manual i think the real uh the principal "
        "the real uh the we"
    )
    last, stream = first.removesuffix(" we") + "\n\nknow use every day", cleaner.stream()
    stream.update(first)
    assert stream.take_committed().text + take_rest(stream, last).text == cleaner.clean(last).text
