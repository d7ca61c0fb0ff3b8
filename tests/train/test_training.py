"""`unfalter train`, on a tiny model."""

import json
import subprocess
import time

import pytest

from support import UNFALTER, assert_refused, run
from unfalter import UnfalterError
from unfalter_train.model import checkpoint
from unfalter_train.model.checkpoint import BEST, Checkpoint, read_tensors


def test_it_learns_and_keeps_its_best_checkpoint(tiny_run):
    history = json.loads((tiny_run / "history.json").read_text())
    best = Checkpoint.load(tiny_run)
    assert best.about["scores"]["final_f1"] == max(entry["final_f1"] for entry in history) > 0.9
    assert best.about["licences"] == ["CC-BY-NC-SA-3.0"]
    assert {array.dtype.name for array in read_tensors(tiny_run / BEST)[0].values()} == {"float16"}


def test_a_killed_run_resumes_to_the_same_weights(tiny_run, tiny_recipe, toy_corpus, tmp_path):
    arguments = ["train", "--recipe", tiny_recipe, "--data", toy_corpus, "-o", tmp_path]
    arguments += ["--set", "train.save_seconds=0.2"]
    state = tmp_path / "resume.safetensors"
    with subprocess.Popen([*UNFALTER, *arguments]) as process:
        while not state.exists() or read_tensors(state)[1]["step"] < 20:
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    assert_refused(run(*arguments, "--set", "train.seed=2"), "another recipe", "--overwrite")
    done = run(*arguments)
    assert "Resuming after step" in done.stderr
    resumed, straight = Checkpoint.load(tmp_path), Checkpoint.load(tiny_run)
    assert all((resumed.weights[name] == array).all() for name, array in straight.weights.items())
    assert resumed.about == straight.about


def test_a_finished_run_is_not_overwritten(tiny_run, tiny_recipe, toy_corpus):
    before = (tiny_run / BEST).read_bytes()
    done = run("train", "--recipe", tiny_recipe, "--data", toy_corpus, "-o", tiny_run)
    assert_refused(done, "already holds", "--overwrite")
    assert (tiny_run / BEST).read_bytes() == before


def test_training_goes_on_from_the_bundled_checkpoint(toy_corpus, tmp_path):
    settings = ["start.checkpoint=default", "train.epochs=0.1", "train.batch_words=64"]
    settings += ["train.optimizer=adamw", "train.learning_rate=1e-5", "train.evaluations=1"]
    done = run("train", "--data", toy_corpus, "-o", tmp_path, *(f"--set={s}" for s in settings))
    assert done.returncode == 0, done.stderr
    child, parent = Checkpoint.load(tmp_path), Checkpoint.load("default")
    assert child.vocabulary.pieces == parent.vocabulary.pieces
    assert set(parent.about["credits"]) < set(child.about["credits"])
    (evaluation,) = json.loads((tmp_path / "history.json").read_text())
    assert child.about["trained_words"] == parent.about["trained_words"] + 64 * evaluation["step"]
    assert (
        0
        < abs(child.weights["layer_3.key.kernel"] - parent.weights["layer_3.key.kernel"]).max()
        < 0.01
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--data", "gone"], "no corpus at gone"),
        (["--set", "train.epoch=1"], "unknown key train.epoch"),
        (["--set", "data.more.reader=ami"], "no ami in"),
        (["--set", "start.checkpoint=gone"], "no checkpoint gone"),
        (["--set", "start.checkpoint=default"], "another shape"),
        (["--set", "start.embeddings=/no/such/folder"], "cannot get the pre-trained model"),
    ],
)
def test_bad_input_stops_it_before_anything_is_written(
    tiny_recipe, toy_corpus, tmp_path, arguments, cause
):
    data = tmp_path / "data"
    data.mkdir()
    (data / "swda").symlink_to(toy_corpus)
    done = run("train", "--recipe", tiny_recipe, "--data", data, "-o", tmp_path / "run", *arguments)
    assert_refused(done, cause)
    assert not (tmp_path / "run").exists()


def test_a_newer_or_damaged_checkpoint_is_named(tiny_run, tmp_path, monkeypatch):
    path, trained = tmp_path / BEST, Checkpoint.load(tiny_run)
    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "FORMAT_VERSION", checkpoint.FORMAT_VERSION + 1)
        trained.save(path)
    with pytest.raises(UnfalterError, match="upgrade unfalter"):
        Checkpoint.load(path)
    path.write_bytes((tiny_run / BEST).read_bytes()[:-100])
    with pytest.raises(UnfalterError, match="damaged"):
        Checkpoint.load(path)
