import pytest
from click.testing import CliRunner

from support import MODELS, ROOT
from unfalter_bench.vectors.__main__ import main
from unfalter_bench.vectors.playing import differences

VECTORS = ROOT / "tests" / "vectors"


def test_the_committed_vectors_are_this_runtimes():
    result = CliRunner().invoke(main, ["check", str(VECTORS)])
    assert result.exit_code == 0, f"{result.output}If the change is meant, run: make vectors"


@pytest.mark.parametrize(
    ("model", "folder"), [("switchboard-0.1.0", "switchboard"), ("open-format-1", "open")]
)
def test_a_format_1_file_gets_the_labels_that_it_got(model, folder):
    paths = [str(VECTORS / "format-1" / folder), "--model", str(MODELS / f"{model}.tflite")]
    result = CliRunner().invoke(main, ["check", *paths, "--labels-only"])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("labels", "text", "blamed"),
    [
        ("000w", "a", []),
        ("000w", "other", None),
        ("010w", "other", [1]),
        ("100w", "other", None),
        ("00ww", "other", [2]),
        ("0000", "other", None),
        ("000", "a", None),
    ],
)
def test_only_a_listed_word_may_differ(labels, text, blamed):
    call = {
        "result": {"labels": "000w", "text": "a"},
        "label_on_threshold": [1],
        "wait_on_threshold": [2],
    }
    assert differences(call, {"labels": labels, "text": text}) == blamed


@pytest.mark.parametrize(("guards", "blamed"), [("1:verb", []), ("", [1]), ("0:verb 1:verb", None)])
def test_only_a_listed_word_may_change_its_guard(guards, blamed):
    call = {
        "result": {"labels": "00", "guards": "1:verb"},
        "label_on_threshold": [1],
        "wait_on_threshold": [],
    }
    assert differences(call, {"labels": "00", "guards": guards}) == blamed
