"""The files that release 0.1.0 wrote."""

import json
import tomllib

import pytest

from released.calls import FILES, MODEL, meeting_labels, play, released
from released.comparison import lost
from support import run
from unfalter import Cleaner
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.recipes import recipe_file

LIBRARY = released("library")


def agreement(model):
    """The share of a meeting's words that get the label that the release gave them."""
    pairs = list(zip(LIBRARY["meeting_labels"], meeting_labels(model), strict=True))
    return sum(was == now for was, now in pairs) / len(pairs)


@pytest.mark.parametrize("script", LIBRARY["scripts"], ids=lambda script: str(script["options"]))
def test_the_model_file_gives_the_results_that_it_gave(script):
    assert list(lost(script["results"], play(script["options"], script["calls"]))) == []


def test_the_model_file_labels_a_meeting_as_it_did():
    # Another CPU may round a few words the other way.
    assert agreement(MODEL) >= 0.998


def test_a_model_file_with_no_cache_opens():
    words = Cleaner(FILES / "paper.tflite").clean("we need time").words
    assert [(word.text, word.state) for word in words] == [
        (text, "committed") for text in ("we", "need", "time")
    ]


def test_the_checkpoint_converts_to_the_same_model(asked):
    assert agreement(asked("convert")[1] / "new.tflite") >= 0.995


@pytest.mark.parametrize("name", ["recipe.toml", "finetune-recipe.toml"])
def test_a_saved_recipe_loads_with_every_value(name):
    saved = tomllib.loads((FILES / name).read_text())
    loaded = recipe_file.to_table(recipe_file.load(str(FILES / name)))
    assert list(lost(saved, loaded)) == []
    assert list(loaded["data"]) == list(saved["data"])


@pytest.mark.parametrize(
    ("call", "name"), [("train", "recipe.toml"), ("train-finetune-recipe", "finetune-recipe.toml")]
)
def test_a_saved_recipe_trains_the_model_that_it_describes(asked, call, name):
    facts = json.loads(run("inspect", asked(call)[1] / "run", "--json").stdout)
    saved = tomllib.loads((FILES / name).read_text())
    saved["train"] |= {"epochs": 1.0, "batch_words": 64}
    if "ami" in saved["data"]:
        saved["data"]["ami"] |= {"reader": "labelled", "licence": "CC0-1.0"}
    if start := saved["start"]["checkpoint"]:
        # As in that release, a fine-tuning run inherits each threshold that is at its default.
        saved["decode"]["disfluent_threshold"] = Checkpoint.load(start).policy.disfluent_threshold
    assert list(lost(saved, facts["recipe"])) == []
    assert facts["trained_words"] > 0


@pytest.mark.parametrize(
    ("name", "architecture"),
    [("bilstm", "bilstm")]
    + [
        (name, "bert")
        for name in (
            *("streaming", "paper", "mixed", "cautious", "teacher", "tutored", "hardened"),
            *("distilled", "open-teacher", "open", "live-teacher", "live", "finetune"),
        )
    ],
)
def test_a_recipe_can_extend_each_that_was_bundled(tmp_path, name, architecture):
    (tmp_path / "mine.toml").write_text(f'extends = "{name}"')
    assert recipe_file.load(str(tmp_path / "mine.toml")).architecture == architecture
