from pathlib import Path

import pytest

from support import DATA, MODELS, needs_corpus
from unfalter.model.litert import LiteTagger
from unfalter_bench.accuracy import domains
from unfalter_bench.accuracy.baselines import BASELINES
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_corpora.readers.earnings import Call
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.recipes import recipe_file

RULES = Cleaning(BASELINES["repeats"], by_labels=True)


def test_agreement_with_an_editor():
    # Right: "uh" and one "we". Wrong: one "very". Missed: "you know".
    call = Call("1", "Uh, we we grew, you know, very very fast.", "We grew very very fast.")
    counts = domains.editor_agreement(RULES, [call])
    assert (counts.hits, counts.false_alarms, counts.misses) == (2, 1, 2)


def test_words_removed_from_prose():
    sentences = ["He had had - enough.", "Go on, then, and leave us."]
    assert domains.removed_per_thousand(RULES, sentences) == pytest.approx(100)


def test_no_bundled_model_trains_on_what_it_is_scored_on():
    folder = Path(recipe_file.__file__).parent
    recipes = [recipe_file.load(path.stem) for path in folder.glob("*.toml")]
    recipes += [Checkpoint.load(name).recipe for name in ("default", *MODELS.glob("*.safetensors"))]
    paths = {source.path for recipe in recipes for source in recipe.data.values()}
    assert "text/cc_by_or_pd/state_union.txt" in paths
    assert not paths & set(domains.HELD_OUT_PROSE)
    assert not {"licence_unconfirmed", "earnings_pairs", "human_dev", "dev.txt"} & {
        p for x in paths for p in Path(x).parts
    }


@needs_corpus("text")
@needs_corpus("earnings_pairs")
def test_the_bundled_model_keeps_its_published_scores_out_of_domain():
    scores = domains.score_domains(Cleaning(LiteTagger.load("default")), DATA)
    assert scores["earnings_precision"] >= 0.96
    assert scores["earnings_recall"] >= 0.49
    assert scores["prose_per_1000"] <= 1.7
    assert scores["disfl_qa_exact"] >= 0.72
