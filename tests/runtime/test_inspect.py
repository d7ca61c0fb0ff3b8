"""What `unfalter inspect` says of a model: its licences, its graph and its scores."""

import json
import os
from collections import Counter
from dataclasses import replace

import pytest
from ai_edge_litert.interpreter import Interpreter

from support import MODELS, run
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


def test_the_ops_are_those_that_the_interpreter_runs():
    facts = json.loads(run("inspect", "--json").stdout)
    interpreter = Interpreter(model_path=str(locate("default")))
    counts = Counter(op["op_name"] for op in interpreter._get_ops_details())
    assert {name: op["count"] for name, op in facts["ops"].items()} == counts
    assert (facts["ops"]["FULLY_CONNECTED"]["version"], facts["oldest_runtime"]) == (9, "2.3.0")
    outline = run("inspect").stdout
    assert f"  FULLY_CONNECTED: {counts['FULLY_CONNECTED']}, version 9\n" in outline
    assert "oldest_runtime: TensorFlow Lite 2.3.0" in outline


def test_the_bytes_by_part_account_for_the_file():
    facts = json.loads(run("inspect", "--json").stdout)
    parts, shape = facts["bytes_by_part"], facts["recipe"]["model"]
    assert sum(parts.values()) == facts["file_bytes"]
    assert min(parts.values()) > 0
    assert parts["embeddings"] == shape["vocabulary_size"] * shape["width"]
    layer = shape["width"] * (4 * shape["width"] + 2 * shape["feed_forward"])
    assert parts["matrices"] == pytest.approx(shape["layers"] * layer, rel=0.01)


def test_it_needs_no_training_framework():
    done = run("inspect", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "bytes_by_part" in done.stdout
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert not imported & {"tensorflow", "keras", "unfalter_train", "unfalter_convert"}


def test_scores_on_different_data_are_said_to_be():
    other, said = MODELS / "switchboard.tflite", "are on different data"
    assert f"those of default {said}" in run("inspect", other).stdout
    both = map(json.loads, run("inspect", other, "default", "--json").stdout.splitlines())
    for facts, name in zip(both, ("default", other), strict=True):
        assert f"those of {name} {said}" in facts["scores"]["note"]
    assert said not in run("inspect").stdout
    assert run("inspect", other, other).stdout.count("final_precision") == 2
    assert said not in run("inspect", other, other).stdout
