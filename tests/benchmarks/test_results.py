import hashlib
import json

import pytest
from click.testing import CliRunner

from support import MODELS, ROOT
from unfalter import UnfalterError
from unfalter.guards import rules
from unfalter.model.litert import LiteTagger
from unfalter.model.model_file import locate
from unfalter_bench.accuracy.baselines import BASELINES
from unfalter_bench.studies.results import page
from unfalter_bench.studies.results.study import study
from unfalter_bench.vectors.rules import behaviour_digest

MEASURED = ROOT / "benchmarks" / "measurements"


@pytest.mark.parametrize("name", ["default", "mini", "switchboard", "open-format-1"])
def test_the_published_figures_are_this_runtimes_on_the_shipped_models(name):
    path = locate(name) if name in ("default", "mini") else MODELS / f"{name}.tflite"
    measured = json.loads((MEASURED / f"{name}.json").read_text())
    assert measured["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    assert measured["behaviour"] == behaviour_digest(LiteTagger.load(path)), "run: make results"


def test_a_change_to_a_guard_outdates_them(monkeypatch):
    tagger = LiteTagger.load("default")
    before = behaviour_digest(tagger)
    monkeypatch.setattr(rules, "_FOR_OTHER_WORDS", rules._FOR_OTHER_WORDS[:1])
    assert behaviour_digest(tagger) != before


def test_the_page_is_what_the_measurements_give(tmp_path):
    result = CliRunner().invoke(page.main, [str(MEASURED), str(tmp_path)])
    assert result.exit_code == 0, result.exception
    assert (tmp_path / "results.md").read_bytes() == (ROOT / "docs" / "results.md").read_bytes()
    assert {path.name for path in tmp_path.glob("*.png")} == {
        "wait-rules.png",
        "errors-by-kind.png",
    }


def test_a_study_follows_each_wait_rule_along_its_curve(toy_corpus):
    found = study(
        LiteTagger.load("default"), toy_corpus, ["head", "confidence", "lookahead", "example"]
    )
    for rule in ("head", "confidence", "lookahead"):
        times = [point["waiting_time"] for point in found[rule]]
        assert times == sorted(set(times))
        assert {point["final_f1"] for point in found[rule]} == {found["dev"]["final_f1"]}
    assert found["head"] != found["confidence"]
    assert [heard.split()[-1] for heard, _ in found["example"]][-2:] == ["the", "principal"]


def test_a_study_of_final_labels_agrees_with_the_full_one(toy_corpus):
    full, final = (study(BASELINES["repeats"], toy_corpus, [], only) for only in (False, True))
    assert final["dev"].items() < full["dev"].items()
    assert final["removed_f1"] == full["removed_f1"] > 0
    with pytest.raises(UnfalterError, match="head scores prefixes"):
        study(BASELINES["repeats"], toy_corpus, ["head"], final_only=True)
