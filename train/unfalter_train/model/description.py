"""The entry point through which `unfalter inspect` reads a checkpoint."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.recipes import recipe_file


def describe(path: Path) -> dict[str, Any]:
    """What a checkpoint says of itself. It needs no training framework."""
    checkpoint = Checkpoint.load(path)
    return {
        "path": str(path),
        "vocabulary_size": len(checkpoint.vocabulary),
        "parameters": sum(array.size for array in checkpoint.weights.values()),
        **checkpoint.about,
        "policy": asdict(checkpoint.policy),
        "recipe": recipe_file.to_table(checkpoint.recipe),
    }
