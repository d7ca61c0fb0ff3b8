"""Comparing two models on a held-out set."""

from unfalter.text.words import tokenize
from unfalter_bench.accuracy.baselines import BASELINES
from unfalter_bench.accuracy.before_after import compare, print_comparison
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_bench.dictation.changes import harm_warnings
from unfalter_corpora.utterance import from_labels

FILLER = from_labels(list(map(tokenize, ["uh", "we", "left"])), [3, 0, 0])
REPEAT = from_labels(list(map(tokenize, ["we", "we", "left"])), [1, 0, 0])


def verdict(capsys, names, held_out):
    report = compare(*(Cleaning(BASELINES[name]) for name in names), held_out)
    print_comparison(report)
    return report, capsys.readouterr().out


def test_a_change_is_called_real_only_if_enough_utterances_show_it(capsys):
    report, said = verdict(capsys, ["fillers", "repeats"], [FILLER, REPEAT] * 20)
    assert [(report[when]["f1"], report[when]["missed"]) for when in ("before", "after")] == [
        (2 / 3, 20),
        (1, 0),
    ]
    assert "is better" in said
    assert "is worse" in verdict(capsys, ["repeats", "fillers"], [FILLER, REPEAT] * 20)[1]
    assert "could be chance" in verdict(capsys, ["fillers", "repeats"], [FILLER] * 39 + [REPEAT])[1]


def test_an_interval_of_no_width_is_not_called_chance(capsys):
    report, said = verdict(capsys, ["fillers", "repeats"], [FILLER] * 5)
    assert report["f1_change_interval"] == [0, 0]
    assert "F1 did not change" in said
    alone = verdict(capsys, ["fillers", "repeats"], [REPEAT])[1]
    assert "too few or too alike" in alone
    assert "chance" not in said + alone


def test_lines_are_counted_and_listed_and_a_rise_in_harm_is_warned_of(capsys):
    meant = from_labels(list(map(tokenize, ["We", "we", "went", "home."])), [0] * 4)
    report, said = verdict(capsys, ["fillers", "repeats"], [FILLER, REPEAT, meant])
    yours = report["lines"]["yours"]
    assert yours["before"] == {"lines": 3, "right": 2, "harmed": 0}
    assert yours["after"] == {"lines": 3, "right": 2, "harmed": 1}
    assert report["lines"]["bare"]["after"]["lines"] == 450
    changed = [line for line in report["changed_lines"] if line["set"] == "yours"]
    assert [(line["heard"], line["after"], line["outcome_after"]) for line in changed] == [
        ("We we went home.", "We went home.", "lost"),
        ("we we left", "we left", "right"),
    ]
    assert "right, now lost, in your held-out lines\n  heard:  We we went home.\n" in said
    assert "from 0 to 1 of 3 lines in your held-out lines" in harm_warnings(report)[0]
    assert harm_warnings(verdict(capsys, ["repeats", "repeats"], [REPEAT, meant])[0]) == []
