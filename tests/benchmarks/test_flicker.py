import json
from dataclasses import astuple

import pytest

from support import DATA, assert_refused, needs_corpus, run
from unfalter import Cleaner
from unfalter.formats.messages import Message
from unfalter_bench.accuracy.baselines import BASELINES
from unfalter_bench.accuracy.flicker import replay
from unfalter_corpora.readers import recognisers


def test_flicker_worked_out_on_paper():
    stream = Cleaner(BASELINES["repeats"]).stream()
    hypotheses = [
        "we",
        "we we",  # The first "we" is removed after it was shown.
        "we will uh",  # One shown word is rewritten, and the first "we" comes back.
        "we will go",  # One hidden word is rewritten.
    ]
    messages = [*(Message(text, False) for text in hypotheses), Message("we will go now", True)]
    assert astuple(replay(stream, messages)) == (5, 4, 2 / 4, 1 / 4, 2 / 4, 1 / 4, 0, 1 / 4)


def test_a_timed_block_replaces_the_words_that_it_overlaps(tmp_path):
    path = tmp_path / "log.txt"
    path.write_text(
        "File: 1A\nTime: 1\nif\t0.0\t0.3\ndid\t0.3\t0.5\n\nTime: 2\ndidn't\t0.29\t0.6\n\n"
        "Time: 3\nhave\t0.6\t0.9\n\nFile: 1B\nTime: 1\nyes\t0\t1\n"
    )
    assert [message[:2] for message in recognisers.read(path)] == [
        ("if did", False),
        ("if didn't", False),
        ("if didn't have", True),
        ("yes", True),
    ]
    path.write_text("File: 1A\nTime: 1\nif\tsoon\t0.3\n")
    assert_refused(run("evaluate", "--data", path), "log.txt, line 3")


@needs_corpus("recognisers")
def test_a_real_log():
    log = DATA / "recognisers" / "pocketsphinx_trn09.jsonl"
    found = json.loads(run("evaluate", "--data", log, "--json").stdout)["logs"][log.name]
    assert found["hypotheses"] == 131
    assert 0 < found["added"] < found["recogniser"]
    parts = ("removed_after_shown", "waiting_after_shown", "shown_after_removed")
    assert found["added"] == pytest.approx(sum(found[part] for part in parts))
