"""`unfalter bench --compare` and `--against`. Nothing here asserts a time."""

import json

import numpy as np
import pytest

from support import assert_refused, run
from unfalter.model.model_file import ModelFile, locate
from unfalter_bench import core
from unfalter_bench.speed.peers.bert import HEAD_WIDTH, HEADS, LAYERS, NORM_EPSILON, OUTPUTS, Bert
from unfalter_bench.speed.peers.flatbuffer import multiply_adds
from unfalter_bench.speed.peers.on_litert import LiteBert
from unfalter_bench.speed.peers.on_onnx import OnnxBert

BERT = Bert(100)
# Four square layers and the feed-forward pair.
LAYER_MULTIPLY_ADDS = 4 * 128 * 128 + 2 * 128 * 512


def plain_bert(ids):
    def dense(x, layer):
        return x @ (layer.kernel * layer.scale) + layer.bias

    def norm(x, by):
        x = x - x.mean(-1, keepdims=True)
        return x / np.sqrt(x.var(-1, keepdims=True) + NORM_EPSILON) * by.gain + by.bias

    x = norm(BERT.pieces[ids] + BERT.places[: len(ids)], BERT.norm)
    for layer in BERT.layers:
        parts = dense(x, layer.project).reshape(len(ids), 3, HEADS, HEAD_WIDTH)
        query, keys, values = parts.transpose(1, 2, 0, 3)
        weights = np.exp(query @ keys.swapaxes(1, 2) / HEAD_WIDTH**0.5)
        attended = (weights / weights.sum(-1, keepdims=True) @ values).swapaxes(0, 1)
        x = norm(x + dense(attended.reshape(x.shape), layer.merge), layer.attention_norm)
        wide = dense(x, layer.expand)
        wide *= (1 + np.tanh((2 / np.pi) ** 0.5 * (wide + 0.044715 * wide**3))) / 2
        x = norm(x + dense(wide, layer.contract), layer.feed_forward_norm)
    return dense(x, BERT.heads)


@pytest.mark.parametrize(
    "make",
    [lambda: LiteBert(BERT, 32, 1), lambda: LiteBert(BERT, 128, 2), lambda: OnnxBert(BERT, 1)],
)
def test_each_peer_computes_bert(make):
    peer = make()
    for ids in ([*range(32)], [7, 3, 7], [*range(40, 72)]):
        assert np.abs(peer(ids) - plain_bert(ids)).max() < 0.1


def test_the_papers_loop_runs_in_one_partition_and_does_its_arithmetic():
    peer = LiteBert(BERT, 32, 1)
    ops = peer._interpreter._get_ops_details()
    (partition,) = (op for op in ops if op["op_name"] == "DELEGATE")
    assert ops[0]["outputs"][0] in partition["inputs"]
    assert ops[-2]["outputs"][0] in partition["outputs"]
    assert multiply_adds(peer.graph) == 32 * (LAYERS * LAYER_MULTIPLY_ADDS + 128 * OUTPUTS)


def test_a_comparison_is_drawn_saved_and_compared_with_a_later_run(tmp_path):
    plot, saved = tmp_path / "speed.svg", tmp_path / "saved.json"
    done = run("bench", "--compare", "--words", 300, "--plot", plot, "--json")
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    compared, times = report["compare"], report["compare"]["latency_us"]
    assert set(times) - {"core"} == {"unfalter", "invoke", "paper", "padded", "onnx"}
    if core.library_path():
        lead = times["paper"]["median"] / times["core"]["median"]
        assert compared["over_core"]["paper"] == pytest.approx(lead)
    ratio = times["onnx"]["median"] / times["unfalter"]["median"]
    assert compared["over_unfalter"]["onnx"] == pytest.approx(ratio)
    shape = ModelFile.read(locate("default")).geometry
    rows = shape.causal_layers + (LAYERS - shape.causal_layers) * shape.window_words
    assert compared["multiply_adds"] == pytest.approx(rows * LAYER_MULTIPLY_ADDS, rel=0.03)
    assert compared["curve"]["words"] == [*range(1, 33), 60, 300]
    assert "ONNX Runtime" in plot.read_text()
    assert report["start_up"]["model_and_stream_mb"] <= 25
    assert report["start_up"]["further_stream_mb"] <= 1

    # As PowerShell's > saves it.
    saved.write_text(json.dumps(report | {"file_bytes": report["file_bytes"] * 2}), "utf-16")
    table = run("bench", "--compare", "--words", 1, "--threads", 2, "--against", saved).stdout
    for phrase in ("2 threads", "Saved: default", "In turns: unfalter", "padded to 128", "-50%"):
        assert phrase in table


def test_any_report_with_a_time_can_be_compared(tmp_path):
    saved = tmp_path / "phone.json"
    saved.write_text('{"latency_us": {"median": 1e9}, "load_ms": NaN, "file_bytes": "3 MB"}')
    report = json.loads(run("bench", "--words", 5, "--against", saved, "--json").stdout)
    now = report["latency_us"]["median"]
    change = {"saved": 1e9, "now": now, "now_over_saved": now / 1e9}
    assert report["against"] == {"latency_us.median": change}


def test_bad_input_is_refused_before_any_work(tmp_path):
    (tmp_path / "table.txt").write_text("Measure  Value")
    (tmp_path / "list.json").write_text("[1]")
    (tmp_path / "old.png").write_text("mine")
    for arguments, cause in [
        (["--against", "gone.json"], "cannot read gone.json"),
        (["--against", "table.txt"], "not JSON"),
        (["--against", "list.json"], "no latency_us.median"),
        (["--plot", "new.png"], "add --compare"),
        (["--compare", "--plot", "new.gif"], ".png"),
        (["--compare", "--plot", "old.png"], "--overwrite"),
    ]:
        assert_refused(run("bench", *arguments, cwd=tmp_path), cause)
