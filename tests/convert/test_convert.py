"""From a checkpoint to a stream."""

import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.schema_py_generated import BuiltinOperator, Model, TensorType
from click.testing import CliRunner

from random_models import shaken
from support import MEETING, MODELS, assert_refused, run
from unfalter import Cleaner, UnfalterError
from unfalter.model.litert import LiteTagger
from unfalter.model.model_file import ModelFile, locate
from unfalter.text.words import Token, tokenize
from unfalter_bench.accuracy.traces import record
from unfalter_convert import command, targets
from unfalter_convert import export as exporting
from unfalter_convert.command import convert
from unfalter_convert.export import export
from unfalter_convert.untrained import untrained
from unfalter_convert.verification import verify
from unfalter_corpora import excerpt
from unfalter_corpora.readers import swda
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.model.checkpoint_tagger import CheckpointTagger
from unfalter_train.recipes import recipe_file

SMALL_PAPER = ["model.layers=2", "model.width=32", "model.vocabulary_size=128"]
SMALL_POST_NORM = [*SMALL_PAPER, "model.causal_layers=1", "model.norm=post"]


def test_train_convert_stream(tiny_run, toy_corpus, tmp_path):
    path = tmp_path / "tiny.tflite"
    done = run("convert", tiny_run, "-o", path, "--data", toy_corpus)
    assert done.returncode == 0, done.stderr
    assert "label agreement" in done.stdout
    sent = '{"partial": "this is is"}\n{"text": "this is is uh the design"}\n'
    assert run("stream", "--model", path, stdin=sent).stdout == "this is the design\n"
    assert json.loads(run("inspect", path, "--json").stdout)["scores"]["final_f1"] > 0.9
    assert_refused(run("convert", tiny_run, "-o", path), "already exists")


@pytest.mark.parametrize(
    ("kind", "quantization", "tolerance"),
    [
        ("streaming", "float32", 1e-4),
        ("streaming", "float16", 1e-2),
        ("post-norm", "float32", 1e-4),
        ("paper", "float32", 1e-4),
        ("marks", "float32", 1e-4),
    ],
)
def test_the_cached_step_computes_what_training_does(tiny_run, kind, quantization, tolerance):
    trained = Checkpoint.load(tiny_run)
    if kind == "paper":
        trained = shaken("paper", SMALL_PAPER)
    elif kind == "post-norm":
        trained = shaken("streaming", SMALL_POST_NORM)
    elif kind == "marks":
        trained = shaken("streaming", [*SMALL_PAPER, "model.causal_layers=1", "model.marks=true"])
    # One utterance is longer than the cache, and than the words that the scorer takes at once.
    utterances = [each.tokens for each in excerpt.read().utterances[:40]]
    utterances.append(
        list(map(tokenize, ["Is", "it", "DUE", "on", "Fri-", "Monday?", "No...", "Well,", "yes."]))
    )
    utterances.append([Token(key) for key in MEETING[:2200]])
    reference, file = CheckpointTagger.of(trained), LiteTagger(export(trained, quantization))
    for expected, got in zip(record(reference, utterances), record(file, utterances), strict=True):
        for first, second in zip(expected, got, strict=True):
            assert np.abs(first.labels - second.labels).max() < tolerance
            assert np.abs(first.wait - second.wait).max() < tolerance
    word_by_word = reference.context().tag(utterances[-1], 5, 60, True)
    assert file.context().tag(utterances[-1], 5, 60, True).labels == pytest.approx(
        word_by_word.labels, abs=tolerance
    )


def test_xnnpack_runs_the_graph_as_one_partition(tiny_run):
    interpreter = Interpreter(model_content=export(Checkpoint.load(tiny_run), "int8").graph)
    interpreter.allocate_tensors()
    ops = interpreter._get_ops_details()
    assert [op["op_name"] for op in ops].count("DELEGATE") == 1


def assert_any_input_is_safe(path):
    """Integers of any size give finite scores, and floats that are no numbers stop nothing."""
    runner = Interpreter(model_path=str(path)).get_signature_runner()
    random, inputs = np.random.default_rng(0), runner.get_input_details()
    for low, high in [(-(2**31), 2**31), (-(2**31), 1 - 2**31), (2**31 - 1, 2**31), (-2, 5)]:
        given = {
            name: random.integers(low, high, tensor["shape"], np.int32)
            if tensor["dtype"] == np.int32
            else random.uniform(-1, 1, tensor["shape"]).astype(np.float32)
            for name, tensor in inputs.items()
        }
        labels = runner(**given)["labels"]
        assert labels.sum(axis=1) == pytest.approx(1, abs=0.02)
    for value in (np.nan, np.inf, -3e38):
        floats = {k: np.full_like(v, value) for k, v in given.items() if v.dtype == np.float32}
        assert runner(**given | floats)["labels"].shape == labels.shape
    tool = [sys.executable, "-m", "ai_edge_litert.tools.benchmark_litert_model"]
    done = subprocess.run([*tool, "--model", path, "--num_runs", "3"], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize(
    "path", sorted(locate("default").parent.glob("*.tflite")), ids=lambda path: path.stem
)
def test_any_input_is_safe(path):
    assert_any_input_is_safe(path)


@pytest.mark.parametrize(
    ("recipe", "overrides", "quantization"),
    [
        # Absolute positions are looked up by a count of `present`, which is a second index.
        ("paper", SMALL_PAPER, "int8"),
        ("paper", SMALL_PAPER, "int4"),
        ("streaming", SMALL_POST_NORM, "int4"),
    ],
)
def test_any_input_is_safe_in_a_new_file(tmp_path, recipe, overrides, quantization):
    path = tmp_path / "new.tflite"
    path.write_bytes(export(shaken(recipe, overrides), quantization).to_bytes())
    assert_any_input_is_safe(path)


@pytest.mark.parametrize(("change", "is_said"), [(0.004, False), (-0.02, True)])
def test_a_change_that_only_a_small_sample_allows_is_pointed_out(
    tiny_run, tmp_path, monkeypatch, change, is_said
):
    def moved(*arguments):
        found = verify(*arguments)
        file = replace(found.file, final_f1=found.checkpoint.final_f1 + change)
        return replace(found, agreement=1.0, file=file)

    monkeypatch.setattr(command, "verify", moved)
    pairs = tmp_path / "few.txt"
    pairs.write_text("".join(f"[ {word} + {word} ] went home\n" for word in set(MEETING[:60])))
    arguments = [tiny_run, "-o", tmp_path / "a.tflite", "--data", pairs]
    result = CliRunner().invoke(convert, list(map(str, arguments)))
    assert "Wrote" in result.output, result.exception
    assert ("more than the usual limit of 0.005" in result.output) == is_said


def test_a_file_that_differs_from_its_checkpoint_is_not_written(tiny_run, tmp_path, monkeypatch):
    def faulty(trained, *options):
        kernel = trained.weights["label_head.kernel"]
        weights = trained.weights | {"label_head.kernel": kernel[:, ::-1]}
        return export(replace(trained, weights=weights), *options)

    monkeypatch.setattr(exporting, "export", faulty)
    result = CliRunner().invoke(convert, [str(tiny_run), "-o", str(tmp_path / "bad.tflite")])
    assert "too far from the checkpoint" in str(result.exception)
    assert not list(tmp_path.iterdir())


def test_a_full_integer_file_has_integer_layers_and_still_cleans(tiny_run, toy_corpus, tmp_path):
    path, typical = tmp_path / "full.tflite", tmp_path / "typical.txt"
    spoken = swda.read(toy_corpus, "train").utterances
    typical.write_text("\n".join(" ".join(t.key for t in each.tokens) for each in spoken))
    options = ["--quantization", "full-int8", "--calibration", typical, "--data", toy_corpus]
    result = CliRunner().invoke(convert, list(map(str, [tiny_run, "-o", path, *options])))
    assert result.exit_code == 0, result.exception
    model = Model.GetRootAs(ModelFile.read(path).graph)
    graph = model.Subgraphs(0)
    assert {
        graph.Tensors(op.Outputs(0)).Type()
        for op in map(graph.Operators, range(graph.OperatorsLength()))
        if model.OperatorCodes(op.OpcodeIndex()).BuiltinCode() == BuiltinOperator.FULLY_CONNECTED
    } == {TensorType.INT8}
    assert Cleaner(path).clean("this is is uh the design").text == "this is the design"


def test_a_target_refuses_ops_that_are_newer_than_it(tiny_run, tmp_path):
    graph = export(Checkpoint.load(tiny_run), targets.choose("litert", None)).graph
    assert targets.check_graph(graph, "litert").startswith("2.17")
    with pytest.raises(UnfalterError, match=r"newer than tflite-2\.16"):
        targets.check_graph(graph, "tflite-2.16")
    targets.check_graph(ModelFile.read(locate("default")).graph, "tflite-2.14")
    arguments = ["convert", "default", "-o", tmp_path / "a"]
    assert_refused(run(*arguments, "--quantization", "int8-channel"), "--target litert")
    assert_refused(run(*arguments, "--calibration", __file__), "full-int8")


@pytest.mark.parametrize(
    "name", ["default", "mini", "switchboard", "switchboard-0.1.0", "open-format-1"]
)
def test_each_shipped_file_is_its_checkpoint(name):
    paths = [MODELS / f"{name}.{kind}" for kind in ("safetensors", "tflite")]
    checkpoint, file = (name, name) if name in ("default", "mini") else paths
    trained, model = Checkpoint.load(checkpoint), ModelFile.read(locate(file))
    assert (trained.policy, trained.vocabulary.pieces) == (model.policy, model.vocabulary.pieces)
    assert verify(CheckpointTagger.of(trained), LiteTagger(model), excerpt.read().scored()).passed


def test_bench_times_the_papers_loop_beside_ours(tmp_path):
    path = tmp_path / "paper.tflite"
    path.write_bytes(export(untrained(recipe_file.load("paper", SMALL_PAPER)), "int8").to_bytes())
    baseline = json.loads(run("bench", "--words", 20, "--baseline", path, "--json").stdout)[
        "baseline"
    ]
    assert baseline["window_words"] == 32
    medians = [baseline[key]["median"] for key in ("latency_us", "own_latency_us")]
    assert baseline["speedup"] == pytest.approx(medians[0] / medians[1], rel=0.01)


def test_bad_input(tmp_path):
    assert_refused(run("convert", "gone", "-o", tmp_path / "a.tflite"), "no checkpoint gone")
    assert_refused(run("convert", locate("default"), "-o", tmp_path / "a"), "checkpoint is needed")
    assert_refused(run("convert", "default", "-o", tmp_path / "no" / "a"), "no folder")
