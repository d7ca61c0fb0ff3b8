"""The core's own engine runs every kind of file, and agrees with LiteRT."""

from dataclasses import replace

import numpy as np
import pytest

from random_models import shaken
from support import MEETING, MODELS, ROOT
from unfalter import Cleaner, UnfalterError
from unfalter.model.litert import LiteTagger
from unfalter.model.model_file import ModelFile, locate
from unfalter.text.words import tokenize
from unfalter_bench.core import CoreCleaner
from unfalter_convert.calibration import record_inputs
from unfalter_convert.export import export
from unfalter_convert.targets import QUANTIZATIONS
from unfalter_corpora import dictations

FILES = [
    *sorted(locate("default").parent.glob("*.tflite")),
    *sorted(MODELS.glob("*.tflite")),
    *sorted((ROOT / "tests/released/files").glob("*.tflite")),
]
SMALL = ["model.layers=3", "model.width=40", "model.feed_forward=72", "model.vocabulary_size=128"]


def both_words(path, text):
    """Each word as Python gives it, beside the same word from the core."""
    python, native = Cleaner(path).clean(text).to_dict(), CoreCleaner(path).clean(text)
    return list(zip(python["words"], native["words"], strict=True))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_labels_agree_on_every_shipped_and_released_file(path):
    dictated = [" ".join(each.words) for each in dictations.read_split(dictations.FOLDER, "dev")]
    pairs = both_words(path, "\n\n".join([" ".join(MEETING), *dictated[:100]]))
    assert np.mean([a["label"] == b["label"] for a, b in pairs]) >= 0.998


@pytest.mark.parametrize(
    ("recipe", "overrides", "quantization"),
    [
        *(("streaming", ["model.causal_layers=2", "model.marks=true"], q) for q in QUANTIZATIONS),
        ("streaming", ["model.causal_layers=1", "model.heads=1", "model.norm=post"], "int8"),
        ("streaming", ["model.causal_layers=0", "model.repeat_features=false"], "int8"),
        ("paper", ["model.context_words=20", "model.window_words=20"], "int8"),
    ],
    ids=str,
)
def test_a_new_file_of_any_shape_gives_litert_s_probabilities(
    recipe, overrides, quantization, tmp_path
):
    checkpoint, calibration = shaken(recipe, [*SMALL, "train.batch_words=640", *overrides]), ()
    if quantization == "full-int8":
        exact = LiteTagger(export(checkpoint, "float32"))
        calibration = record_inputs(exact, [[tokenize(word) for word in MEETING[:200]]])
    path = tmp_path / "new.tflite"
    path.write_bytes(export(checkpoint, quantization, calibration).to_bytes())
    pairs = both_words(path, " ".join(MEETING[:200]))
    # Random weights put many words near a threshold, so the middle word stands for all.
    confidences = np.array([[word["confidence"] for word in pair] for pair in pairs])
    assert confidences.std() > 0.02
    limit = 0.03 if quantization == "full-int8" else 0.005
    assert np.median(np.abs(np.diff(confidences))) <= limit
    assert np.mean([a["label"] == b["label"] for a, b in pairs]) >= 0.9


def test_a_graph_that_is_not_the_converter_s_is_refused(tmp_path):
    default, tiny = (ModelFile.read(path) for path in (locate("default"), FILES[-1]))
    (tmp_path / "mixed.tflite").write_bytes(replace(default, graph=tiny.graph).to_bytes())
    with pytest.raises(UnfalterError, match="engine does not know"):
        CoreCleaner(tmp_path / "mixed.tflite")
