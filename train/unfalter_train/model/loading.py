"""The entry point through which `unfalter evaluate` opens a checkpoint."""

from unfalter.model.tagger import Tagger
from unfalter_train.framework import load_framework
from unfalter_train.model.checkpoint import Checkpoint


def load_tagger(name_or_path: str) -> Tagger:
    """Check the file first, so that a bad one is reported before the framework has loaded."""
    checkpoint = Checkpoint.load(name_or_path)
    load_framework()
    from unfalter_train.model.checkpoint_tagger import CheckpointTagger

    return CheckpointTagger.of(checkpoint)
