"""`evaluate` and `bench`, and the bundled model's targets."""

import json
import subprocess

import pytest

from support import DATA, MODELS, ROOT, assert_refused, needs_corpus, run
from unfalter_bench import runtimes
from unfalter_corpora import excerpt

OLD_PYTHON = ROOT / ".venv-old" / "bin" / "python"


def evaluate(*arguments):
    done = run("evaluate", "--json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_evaluate_baselines(toy_corpus):
    fillers = evaluate("--data", toy_corpus, "--baseline", "fillers")
    assert (fillers["final_f1"], fillers["with_fillers"]["final_precision"]) == (0, 1)
    repeats = evaluate("--data", toy_corpus, "--baseline", "repeats")
    assert (repeats["final_f1"], repeats["waiting_time"], repeats["split"]) == (1, 0, "dev")
    ahead = evaluate("--data", toy_corpus, "--baseline", "repeats", "--lookahead", 2)
    assert (ahead["streaming_f1"], ahead["edit_overhead"]) == (1, 0)


def test_evaluate_names_the_label_set_and_split(toy_corpus):
    table = run("evaluate", "--data", toy_corpus, "--whole-sides").stdout
    for phrase in ("swda dev", "2 whole sides", "reparandum + interregnum", "Final F1"):
        assert phrase in table


def test_evaluate_gives_a_checkpoint_the_scores_that_training_did(toy_corpus, tiny_run):
    scores = evaluate("--data", toy_corpus, "--model", tiny_run)
    history = json.loads((tiny_run / "history.json").read_text())
    assert scores["final_f1"] == max(entry["final_f1"] for entry in history)
    assert 0.15 < scores["waiting_time"] <= 0.2


def test_evaluate_refuses_bad_input(toy_corpus, tmp_path):
    assert_refused(run("evaluate", "--data", tmp_path / "gone"), "no corpus")
    assert_refused(run("evaluate", "--data", tmp_path), "no SwDA dev")
    assert_refused(run("evaluate", "--data", toy_corpus, "--lookahead", 99), "shorter")
    (tmp_path / "bad.safetensors").write_bytes(b"not a checkpoint")
    done = run("evaluate", "--data", toy_corpus, "--model", tmp_path / "bad.safetensors")
    assert_refused(done, "damaged")


def test_bench_reports_its_figures_and_the_machine():
    report = json.loads(run("bench", "--words", 50, "--json").stdout)
    times = report["latency_us"]
    assert 0 < times["median"] <= times["p95"] <= times["p99"]
    assert report["peak_memory_mb"] > report["file_bytes"] / 1e6 > 3
    assert report["runtime"].startswith("ai-edge-litert ")
    table = run("bench", "--words", 50).stdout
    assert report["cpu"] in table
    assert "Load time" in table


def test_bench_refuses_a_baseline_that_is_not_the_papers_loop():
    assert_refused(run("bench", "--words", 1, "--baseline", "default"), "make baseline")


def test_tflite_runtime_gives_the_same_labels():
    probe = [OLD_PYTHON, "-c", "import tflite_runtime"]
    if not OLD_PYTHON.exists() or subprocess.run(probe, check=False).returncode:
        pytest.skip("no tflite-runtime 2.14; 'make test' installs it for Python 3.11 on Linux")
    share = runtimes.agreement(str(OLD_PYTHON), "default", excerpt.read().scored())
    assert share >= runtimes.LEAST_AGREEMENT


@needs_corpus("swda")
def test_the_switchboard_model_on_swda_dev():
    scores = evaluate("--data", DATA, "--model", MODELS / "switchboard.tflite")
    assert scores["final_f1"] >= 0.871
    assert scores["streaming_f1"] >= 0.823
    assert 0 < scores["waiting_time"] <= 0.22
