"""The dictations' markup, their four outcomes, and `unfalter evaluate` on them."""

import json

import pytest

from support import DATA, assert_refused, needs_corpus, run
from unfalter.model.labels import LABELS
from unfalter.model.litert import LiteTagger
from unfalter.model.model_file import locate
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_bench.dictation.outcomes import outcome, plain_words
from unfalter_bench.dictation.scores import score_people
from unfalter_corpora import dictations

LINES = (
    "correction | Meet on [Monday. + No,] Friday.\n"
    "stutter | [We] we left, {you know,} [uh,] early.\n"
    "lookalike | She had had enough.\n"
)


def test_the_markup_gives_labels():
    first, second, _ = map(dictations.parse, LINES.splitlines())
    assert "".join(LABELS[label][0] for label in first.labels) == "ffrif"
    assert [LABELS[label] for label in second.labels[3:6]] == ["marker", "marker", "filler"]


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("get the blue pen", "right"),
        ("GET the blue, pen.", "right"),
        ("get the get the red no blue pen", "missed"),
        ("get get the blue pen", "missed"),
        ("get the uh blue pen", "missed"),
        ("get the red blue pen", "garbled"),
        ("get the no blue pen", "garbled"),
        ("get the red pen", "lost"),
    ],
)
def test_outcomes(shown, expected):
    line = dictations.parse("correction | [Get the] get the [red + uh no] blue pen.")
    assert outcome(line, shown) == expected


def test_no_dev_line_is_trained_on():
    def said(split):
        found = dictations.read_split(dictations.FOLDER, split)
        return {tuple(plain_words(" ".join(each.words))) for each in found}

    assert not said("dev") & said("train")


@pytest.mark.parametrize("saved", [LINES, "\ufeff" + LINES.replace("\n", "\r\n\r\n")])
def test_evaluate_scores_by_kind_and_lists_the_harmed(tmp_path, saved):
    (tmp_path / "mine.txt").write_bytes(saved.encode())
    options = ["--data", tmp_path / "mine.txt", "--baseline", "repeats", "--list-harmed"]
    report = json.loads(run("evaluate", *options, "--json").stdout)
    kinds = report["bare"]["by_kind"]
    assert (kinds["correction"]["missed"], kinds["stutter"]["right"]) == (1, 1)
    assert report["punctuated"]["harmed"] == report["baseline"]["punctuated"]["harmed"] == 1 / 3
    assert "lost, lookalike, bare\n  heard: she had had enough" in run("evaluate", *options).stdout


def test_check_reads_them_and_names_a_bad_line(tmp_path):
    (tmp_path / "mine.txt").write_text(LINES)
    assert "dictations" in run("check", tmp_path / "mine.txt").stdout
    (tmp_path / "mine.txt").write_text(LINES + "restart | [We were going\n")
    assert_refused(run("evaluate", "--data", tmp_path / "mine.txt"), "line 4", "unbalanced")
    assert run("check", tmp_path / "mine.txt").returncode == 1


def test_the_bundled_model_on_the_dev_dictations():
    report = json.loads(run("evaluate", "--json").stdout)
    for style in ("punctuated", "bare"):
        assert report[style]["right"] >= 0.89
        assert report[style]["harmed"] <= 0.025
    assert report["punctuated"]["by_kind"]["correction"]["right"] >= 0.82


def test_mini_is_small_and_close_to_the_default():
    default, mini = (
        json.loads(run("evaluate", "--model", name, "--json").stdout)
        for name in ("default", "mini")
    )
    assert locate("mini").stat().st_size <= 1_600_000
    for style in ("punctuated", "bare"):
        assert mini[style]["right"] >= default[style]["right"] - 0.04
        assert mini[style]["harmed"] <= default[style]["harmed"] + 0.01


@needs_corpus("human_dev")
def test_the_bundled_model_on_text_that_people_wrote():
    scores = score_people(Cleaning(LiteTagger.load("default")), DATA / "human_dev")
    assert scores["typed_losing_a_word"] <= 0.005
    assert scores["requests_right"] >= 0.865
