import pytest
from click.testing import CliRunner

from support import ROOT
from unfalter_bench.vectors.__main__ import main
from unfalter_bench.vectors.playing import differences


@pytest.mark.parametrize(("model", "folder"), [("default", "vectors"), ("open", "vectors/open")])
def test_the_committed_vectors_are_this_runtimes(model, folder):
    result = CliRunner().invoke(main, ["check", str(ROOT / "tests" / folder), "--model", model])
    assert result.exit_code == 0, f"{result.output}If the change is meant, run: make vectors"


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
