"""Searching the learning rate, the epochs, lambda and gamma for streaming F1, with Optuna."""

import time
from collections.abc import Callable
from pathlib import Path

import keras
import optuna
from optuna.storages import JournalStorage
from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock
from optuna.trial import Trial, TrialState

from unfalter_train.data.inputs import RunInputs
from unfalter_train.loop.run_folder import RunFolder
from unfalter_train.loop.trainer import Diverged, Trainer
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.recipes import recipe_file
from unfalter_train.recipes.schema import Recipe

Ranges = dict[str, tuple[float, float]]


def default_ranges(recipe: Recipe) -> Ranges:
    """The paper's four settings, each within some factor of the recipe's own value."""
    centres = {
        "train.learning_rate": (recipe.train.learning_rate, 4.0),
        "train.epochs": (recipe.train.epochs, 1.5),
        "loss.lambda": (recipe.loss.lambda_, 10.0),
        "loss.gamma": (recipe.loss.gamma, 3.0),
    }
    return {key: (value / by, value * by) for key, (value, by) in centres.items() if value}


class Search:
    """A study in a folder. A trial that was stopped goes on from its own saved state."""

    def __init__(self, recipe: Recipe, ranges: Ranges, inputs: RunInputs, folder: Path) -> None:
        self._recipe, self._ranges, self._inputs, self._folder = (
            recipe,
            ranges,
            inputs,
            folder,
        )
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        journal = str(folder / "study.log")
        self.study = optuna.create_study(
            study_name="unfalter",
            direction="maximize",
            storage=JournalStorage(JournalFileBackend(journal, JournalFileOpenLock(journal))),
            pruner=optuna.pruners.MedianPruner(n_startup_trials=3),
            load_if_exists=True,
        )

    def run(self, seconds: float, trials: int | None, say: Callable[[str], None]) -> None:
        """Search until the time is spent or the study holds so many ended trials."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            stopped = self.study.get_trials(states=[TrialState.RUNNING])
            ended = len(self.study.trials) - len(stopped)
            if trials is not None and ended >= trials:
                return
            # Seeded by the trial's number, so that resuming does not change what is asked.
            self.study.sampler = optuna.samplers.TPESampler(seed=self._recipe.train.seed + ended)
            trial = Trial(self.study, stopped[0]._trial_id) if stopped else self.study.ask()
            say(f"trial {trial.number}: {self._try(trial, deadline)}")

    def best(self) -> tuple[Recipe, float] | None:
        """The best finished trial's recipe and streaming F1."""
        if not self.study.get_trials(states=[TrialState.COMPLETE]):
            return None
        return self._with(self.study.best_params), self.study.best_value

    def _with(self, values: dict[str, float]) -> Recipe:
        return recipe_file.changed(
            self._recipe, [f"{key}={value!r}" for key, value in values.items()]
        )

    def _try(self, trial: Trial, deadline: float) -> str:
        values = {
            key: trial.suggest_float(key, *span, log=True) for key, span in self._ranges.items()
        }
        settings = ", ".join(f"{key}={value:.3g}" for key, value in values.items())
        recipe, folder = self._with(values), RunFolder(self._folder / f"trial-{trial.number}")
        folder.open(recipe, overwrite=False)
        try:
            outcome = (
                "" if folder.finished.exists() else self._train(trial, recipe, folder, deadline)
            )
        except Diverged:
            self.study.tell(trial, state=TrialState.FAIL)
            outcome = "diverged"
        if not outcome:
            score = Checkpoint.load(folder.best).about["scores"]["streaming_f1"]
            self.study.tell(trial, score)
            outcome = f"streaming F1 {score:.3f}"
        return f"{settings}: {outcome}"

    def _train(self, trial: Trial, recipe: Recipe, folder: RunFolder, deadline: float) -> str:
        """Why the run stopped early, or nothing if it finished."""
        keras.backend.clear_session()
        trainer = Trainer(recipe, self._inputs, folder)
        for progress in trainer.run():
            if progress.step == trainer.steps:
                continue
            if progress.dev:
                # Trials differ in length, so they are compared at the same share of it.
                part = progress.step * recipe.train.evaluations // trainer.steps
                trial.report(progress.dev["streaming_f1"], part)
                if trial.should_prune():
                    self.study.tell(trial, state=TrialState.PRUNED)
                    folder.resume.unlink()
                    return "pruned"
            if time.monotonic() >= deadline:
                trainer.save()
                return "out of time; the same command resumes it"
        return ""
