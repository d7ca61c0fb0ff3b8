"""A training run's folder: its recipe, its best checkpoint, and the state to resume from."""

import json
from pathlib import Path
from typing import Any

from unfalter.errors import UnfalterError
from unfalter.files import write_whole
from unfalter_train.model.checkpoint import BEST
from unfalter_train.recipes import recipe_file
from unfalter_train.recipes.schema import Recipe


class RunFolder:
    """Each file is replaced in one step, so a kill at any moment leaves a run that resumes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.recipe = path / "recipe.toml"
        self.best = path / BEST
        self.resume = path / "resume.safetensors"
        self.history = path / "history.json"
        self.comparison = path / "comparison.json"
        self.finished = path / "finished"

    def check(
        self,
        recipe: Recipe,
        overwrite: bool,
        advice: str = "choose another folder or pass --overwrite",
    ) -> None:
        """Refuse to disturb anything but an unfinished run of this same recipe."""
        if self.path.exists() and not self.path.is_dir():
            raise UnfalterError(f"{self.path} is a file; name a folder for the run")
        if overwrite:
            return
        if self.finished.exists() or (self.best.exists() and not self.resume.exists()):
            raise UnfalterError(f"{self.path} already holds a trained model; {advice}")
        if self.recipe.exists() and recipe_file.load(str(self.recipe)) != recipe:
            raise UnfalterError(
                f"{self.path} holds a run of another recipe; to resume it pass --recipe "
                f"{self.recipe}, or else {advice}"
            )

    def open(self, recipe: Recipe, overwrite: bool) -> None:
        """Make the folder ready for a run that has passed `check`."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            made = [self.resume, self.best, self.history, self.comparison, self.finished]
            stale = made if overwrite else []
            for path in (*stale, *self.path.glob(".*.partial")):
                path.unlink(missing_ok=True)
        except OSError as error:
            raise UnfalterError(
                f"cannot write to {self.path}: {error.strerror}; choose another folder"
            ) from None
        recipe_file.save(recipe, self.recipe)

    def write_history(self, history: list[dict[str, Any]]) -> None:
        """Record each evaluation so far."""
        write_whole(self.history, json.dumps(history, indent=1).encode())

    def write_comparison(self, report: dict[str, Any]) -> None:
        """Record how a fine-tuned model compares with the one that it started from."""
        write_whole(self.comparison, json.dumps(report, indent=1).encode())

    def close(self) -> None:
        """Mark the run as finished, and free the space of its resume state."""
        write_whole(self.finished, b"")
        self.resume.unlink(missing_ok=True)
