"""Checkpoints: one safetensors file, with its JSON description in the header."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from unfalter.errors import UnfalterError
from unfalter.files import write_whole
from unfalter.model.model_file import DEFAULT_MODEL, DEFAULT_STEM
from unfalter.model.tagger import Policy
from unfalter.text.pieces import Vocabulary
from unfalter_train.data.packing import Arrays
from unfalter_train.recipes import recipe_file
from unfalter_train.recipes.schema import Recipe

FORMAT_VERSION = 1
BEST = "best.safetensors"

_BUNDLED = Path(__file__).parents[1] / "checkpoints"
_HEADER_KEY = "unfalter"


@dataclass(frozen=True)
class Checkpoint:
    """Trained weights with all that is needed to run, convert or go on training them."""

    recipe: Recipe
    vocabulary: Vocabulary
    policy: Policy
    weights: Arrays
    about: dict[str, Any]
    """Licence, credits and dev scores."""

    def save(self, path: Path) -> None:
        """Write the weights in float16."""
        description = {
            "recipe": recipe_file.to_table(self.recipe),
            "vocabulary": self.vocabulary.pieces,
            "policy": asdict(self.policy),
            "about": self.about,
        }
        write_tensors(path, {k: v.astype(np.float16) for k, v in self.weights.items()}, description)

    def require_bert(self, purpose: str) -> None:
        """Refuse the BiLSTM baseline and the teacher, which cannot do what `purpose` says."""
        if self.recipe.architecture == "roberta":
            raise UnfalterError(
                f"a RoBERTa is only a teacher, and cannot {purpose}; use a checkpoint "
                "of another recipe, such as dictation"
            )
        if self.recipe.architecture != "bert":
            raise UnfalterError(
                f"a BiLSTM is a baseline for 'train' and 'evaluate', and cannot {purpose}; use a "
                "checkpoint of another recipe, such as streaming"
            )

    @classmethod
    def load(cls, name_or_path: str | Path) -> "Checkpoint":
        """Read a bundled checkpoint by name, a file, or the best of a training run's folder."""
        path = _locate(name_or_path)
        if path.suffix == ".tflite":
            raise UnfalterError(
                f"{path} is a converted model, and a checkpoint is needed; give the run's folder "
                "or the .safetensors file that it was made from"
            )
        weights, description = read_tensors(path)
        try:
            return cls(
                recipe_file.from_table(Recipe, description["recipe"], str(path)),
                Vocabulary(description["vocabulary"]),
                Policy(**description["policy"]),
                {name: array.astype(np.float32) for name, array in weights.items()},
                description["about"],
            )
        except (KeyError, TypeError):
            raise UnfalterError(f"{path} is not a finished checkpoint; use {BEST}") from None


def write_tensors(path: Path, tensors: Arrays, description: dict[str, Any]) -> None:
    """Write tensors and their description as one file, so that they cannot fall out of step."""
    header = json.dumps({"format_version": FORMAT_VERSION, **description})
    laid_out = {name: np.asarray(array, order="C") for name, array in tensors.items()}
    write_whole(path, save(laid_out, {_HEADER_KEY: header}))


def read_tensors(path: Path) -> tuple[Arrays, dict[str, Any]]:
    """Read what `write_tensors` wrote."""
    try:
        with safe_open(path, "numpy") as file:
            header = (file.metadata() or {}).get(_HEADER_KEY)
            if header is None:
                raise UnfalterError(
                    f"{path} is not one of unfalter's checkpoints; make one with 'unfalter train'"
                )
            description = json.loads(header)
            if (version := description["format_version"]) > FORMAT_VERSION:
                raise UnfalterError(
                    f"{path} has checkpoint format {version}, newer than the {FORMAT_VERSION} "
                    "that this unfalter reads; upgrade unfalter"
                )
            return {name: file.get_tensor(name) for name in list(file.keys())}, description
    except (SafetensorError, OSError, ValueError, KeyError) as error:
        raise UnfalterError(
            f"{path} is damaged or is not a checkpoint ({error}); give a .safetensors file that "
            "'unfalter train' wrote"
        ) from None


def _locate(name_or_path: str | Path) -> Path:
    bundled = {path.stem: path for path in sorted(_BUNDLED.glob("*.safetensors"))}
    bundled = {DEFAULT_MODEL: _BUNDLED / f"{DEFAULT_STEM}.safetensors"} | bundled
    path = bundled.get(str(name_or_path), Path(name_or_path))
    if path.is_dir():
        path /= BEST
    if not path.is_file():
        raise UnfalterError(
            f"no checkpoint {path}; give a training run's folder, a .safetensors file or a "
            f"bundled name ({', '.join(bundled)})"
        )
    return path
