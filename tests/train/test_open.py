"""What an open recipe may learn from."""

import json

import pytest

from support import MODELS, assert_refused, run
from unfalter import UnfalterError
from unfalter_train.data.inputs import gather
from unfalter_train.data.provenance import Origin, check_open
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.recipes import recipe_file


def test_an_open_recipe_that_names_switchboard_is_refused(tiny_recipe, toy_corpus, tmp_path):
    options = ["--recipe", tiny_recipe, "--data", toy_corpus, "-o", tmp_path / "run"]
    assert_refused(run("train", *options, "--set", "open=true"), "data.swda", "non-commercial")
    assert not (tmp_path / "run").exists()


@pytest.fixture
def questions(tmp_path):
    """Settings that swap Switchboard for a corpus under CC BY."""
    (tmp_path / "disfl_qa").mkdir()
    for split in ("train", "dev"):
        pair = '{"1": {"original": "Who won?", "disfluent": "Who lost no who won?"}}'
        (tmp_path / "disfl_qa" / f"{split}.json").write_text(pair)
    return ["open=true", "data.swda.reader=disfl_qa"]


@pytest.mark.parametrize("key", ["start.checkpoint", "teacher.checkpoint", "teacher.judge"])
def test_switchboard_cannot_reach_it_through_a_checkpoint(
    key, questions, tiny_recipe, tiny_run, tmp_path
):
    allowed = recipe_file.load(str(tiny_recipe), questions)
    assert gather(allowed, tmp_path).provenance["licences"] == ["CC-BY-4.0"]
    settings = [f"{key}={tiny_run}", f"teacher.live={str(key == 'teacher.checkpoint').lower()}"]
    settings += ["data.swda.doubted=0.5"] if key == "teacher.judge" else []
    with pytest.raises(UnfalterError, match=f"{key} is under CC-BY-NC-SA-3.0"):
        gather(recipe_file.changed(allowed, settings), tmp_path)


@pytest.mark.parametrize("licence", ["CC BY-NC 4.0", "NonCommercial", "LDC", "research only", ""])
def test_a_restricted_or_unstated_licence_is_refused(licence):
    check_open([Origin("data.talk", ["CC-BY-4.0", "Our own licence, Inc."], [])])
    with pytest.raises(UnfalterError, match=r"data\.talk"):
        check_open([Origin("data.talk", ["CC-BY-4.0", licence], [])])


@pytest.mark.parametrize(
    ("checkpoint", "file", "name"),
    [
        ("default", "default", "dictation"),
        (MODELS / "open-format-1.safetensors", MODELS / "open-format-1.tflite", "open"),
    ],
)
def test_an_open_model_is_what_its_recipe_makes_and_can_be_shipped(checkpoint, file, name):
    recipe = Checkpoint.load(checkpoint).recipe
    assert recipe == recipe_file.load(name)
    for each in (recipe, recipe_file.load(f"{name}-teacher")):
        assert each.open
        assert not each.start.checkpoint
        assert "swda" not in {source.reader for source in each.data.values()}
    assert json.loads(run("inspect", file, "--json").stdout)["commercial_use"] is True
