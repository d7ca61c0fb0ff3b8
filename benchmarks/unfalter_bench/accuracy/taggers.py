"""Opening whatever `--model` names."""

from importlib.metadata import entry_points
from pathlib import Path

from unfalter.cli.console import native_logs_hidden
from unfalter.cli.extras import require_extra
from unfalter.model.litert import LiteTagger
from unfalter.model.tagger import Tagger


def load_tagger(model: str) -> Tagger:
    """A bundled model, a `.tflite` file, a checkpoint or a training run's folder."""
    if Path(model).suffix == ".safetensors" or any(Path(model).glob("*.safetensors")):
        require_extra("train")
        # Through an entry point, since this package must import without the trainer's.
        (loader,) = entry_points(group="unfalter.taggers", name="checkpoint")
        tagger: Tagger = loader.load()(model)
        return tagger
    with native_logs_hidden():
        return LiteTagger.load(model)
