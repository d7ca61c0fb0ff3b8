"""Comparing two models on a held-out set."""

from unfalter.text.words import tokenize
from unfalter_bench.accuracy.baselines import BASELINES
from unfalter_bench.accuracy.before_after import compare, print_comparison
from unfalter_bench.accuracy.cleaning import Cleaning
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
