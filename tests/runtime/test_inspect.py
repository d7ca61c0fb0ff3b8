"""What `unfalter inspect` says of a model's licences."""

import json
from dataclasses import replace

import pytest

from support import run
from unfalter.model.model_file import ModelFile, locate
from unfalter_train.model.checkpoint import BEST, Checkpoint


@pytest.mark.parametrize(
    ("licences", "allowed", "said"),
    [
        (["CC-BY-4.0", "CC-BY-NC-SA-3.0"], False, "no"),
        (["CC-BY-4.0", "Apache-2.0", "Our own licence"], True, "yes"),
        ([], None, "unknown"),
    ],
)
def test_a_model_file_and_a_checkpoint_show_their_terms(tmp_path, licences, allowed, said):
    terms = {"licences": licences, "credits": ["Calls: Acme"]}
    model, checkpoint = ModelFile.read(locate("default")), Checkpoint.load("default")
    (tmp_path / "a.tflite").write_bytes(replace(model, about=model.about | terms).to_bytes())
    replace(checkpoint, about=checkpoint.about | terms).save(tmp_path / BEST)
    for path in (tmp_path / "a.tflite", tmp_path / BEST):
        facts = json.loads(run("inspect", path, "--json").stdout)
        assert (facts["commercial_use"], facts["licences"]) == (allowed, licences)
    outline = run("inspect", tmp_path).stdout
    assert f"commercial_use: {said}, " in outline
    assert "credits:\n  Calls: Acme\n" in outline
