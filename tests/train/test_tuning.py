"""`unfalter tune`, on a tiny model."""

import pytest
from optuna.trial import TrialState, create_trial

from support import assert_refused, run
from unfalter_train.data.inputs import gather
from unfalter_train.loop.tuning import Search, default_ranges
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.recipes import recipe_file


def test_a_search_stops_on_time_resumes_its_trial_and_writes_the_best_recipe(
    tiny_recipe, toy_corpus, tmp_path
):
    arguments = ["tune", "--recipe", tiny_recipe, "--data", toy_corpus, "-o", tmp_path]
    arguments += ["--trials", 1, "--set", "train.epochs=10", "--range", "loss.gamma=5:6"]
    first = run(*arguments, "--minutes", 0.005)
    assert "out of time" in first.stdout, first.stderr
    assert not (tmp_path / "best.toml").exists()
    second = run(*arguments, "--minutes", 10)
    settings = first.stdout.partition(": out of time")[0]
    assert second.stdout.startswith(f"{settings}: streaming F1"), second.stderr
    best = recipe_file.load(str(tmp_path / "best.toml"))
    assert best == Checkpoint.load(tmp_path / "trial-0").recipe
    assert 5 <= best.loss.gamma <= 6
    assert_refused(run(*arguments, "--minutes", 1, "--set", "train.seed=9"), "another recipe")


def test_a_trial_behind_the_others_is_pruned(tiny_recipe, toy_corpus, tmp_path):
    recipe = recipe_file.load(str(tiny_recipe), ["train.epochs=1"])
    search = Search(recipe, default_ranges(recipe), gather(recipe, toy_corpus), tmp_path)
    search.study.add_trials([create_trial(value=1.0, intermediate_values={1: 1.0})] * 3)
    search.run(600, 4, print)
    assert search.study.trials[-1].state == TrialState.PRUNED
    assert not (tmp_path / "trial-3" / "finished").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--range", "loss.gamma=5"], "cannot read --range"),
        (["--range", "loss.gama=1:2"], "did you mean loss.gamma"),
        (["--set", "decode.waiting_time=0"], "one waiting time"),
    ],
)
def test_bad_input(toy_corpus, tmp_path, arguments, cause):
    assert_refused(
        run("tune", "--data", toy_corpus, "-o", tmp_path, "--minutes", 1, *arguments), cause
    )
