"""Keeping the speech that a judge is least sure of."""

from dataclasses import replace

import numpy as np
import pytest

from unfalter.model.labels import INTERREGNUM, REPARANDUM
from unfalter_train.data.inputs import gather
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.recipes import recipe_file
from unfalter_train.teaching.doubts import doubted
from unfalter_train.teaching.kept_labels import Labeller


@pytest.fixture(scope="module")
def data(toy_corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    (folder / "swda").symlink_to(toy_corpus)
    (folder / "talk.txt").write_text("So so this is it.\nI I can go first.\n" * 10)
    return folder


@pytest.fixture(scope="module")
def whole(tiny_recipe, tiny_run, data):
    settings = [f"teacher.judge={tiny_run}", f"teacher.labels={data / 'labels'}"]
    return recipe_file.load(str(tiny_recipe), [*settings, "examples.keep_flags=0"])


@pytest.fixture(scope="module")
def inputs(whole, data):
    return gather(whole, data)


@pytest.fixture(scope="module")
def judge(tiny_run, data):
    return Labeller(Checkpoint.load(tiny_run), data / "labels")


def keys(examples):
    return [tuple(token.key for token in each.tokens) for each in examples]


def test_the_kept_share_holds_more_doubt_than_the_whole(whole, data, inputs, judge):
    def doubt(deck):
        said = np.concatenate([each.targets for each in judge.blend("text", deck.examples, 1.0)])
        cut = said[:, [REPARANDUM, INTERREGNUM]].sum(axis=1)
        return np.minimum(cut, 1 - cut).mean()

    settings = ["data.swda.doubted=0.2", "examples.run_together=0"]
    kept, given = gather(recipe_file.changed(whole, settings), data).decks["swda"], inputs.decks
    assert kept.words == pytest.approx(0.2 * given["swda"].words, abs=20)
    assert doubt(kept) > 1.5 * doubt(given["swda"])


def test_labels_have_no_say_in_the_choice_and_are_kept(whole, inputs, judge):
    recipe = recipe_file.changed(whole, ["data.swda.doubted=0.3", "examples.run_together=0"])
    given = inputs.decks["swda"].examples
    wrong = [replace(each, targets=np.roll(each.targets, 1, axis=1)) for each in given]
    first, second = (doubted(judge, "swda", each, recipe, inputs.usage) for each in (given, wrong))
    assert keys(first) == keys(second)
    labels = {(words, *each.labels) for words, each in zip(keys(given), given, strict=True)}
    assert all((w, *each.labels) in labels for w, each in zip(keys(first), first, strict=True))


def test_runs_are_short_and_are_joined_to_no_other(whole, data):
    settings = ["data.talk.reader=text", "data.talk.path=talk.txt", "data.talk.doubted=0.999"]
    settings += ["examples.run_together=1", "examples.most_joined=30"]
    deck = gather(recipe_file.changed(whole, settings), data).decks["talk"]
    assert (deck.words, max(len(each.tokens) for each in deck.examples)) == (100, 20)
    assert {len(deck.draw()) for _ in deck.examples} == {1}
    assert not any(each.targets[:, REPARANDUM].any() for each in deck.examples)


def test_the_judge_gives_what_the_teacher_leaves_of_a_remixed_target(whole, data, tiny_run, judge):
    settings = ["data.remixed.remixed_words=900", "data.remixed.doubted=0.3"]
    settings += [f"teacher.checkpoint={tiny_run}", "data.remixed.teacher=0.5"]
    deck = gather(recipe_file.changed(whole, settings), data).decks["remixed"]
    assert deck.words == pytest.approx(270, abs=40)
    found, wanted = (
        np.concatenate([each.targets for each in examples])
        for examples in (deck.examples, judge.blend("text", deck.examples, 1.0))
    )
    assert wanted[:, REPARANDUM].max() > 0.5
    assert found == pytest.approx(wanted, abs=0.01)
