"""The training loop."""

import math
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import keras
import numpy as np

from unfalter.errors import UnfalterError
from unfalter_train.bilstm.spelling import SpelledBatches
from unfalter_train.data.batches import Batches
from unfalter_train.data.inputs import RunInputs
from unfalter_train.data.lanes import Lanes
from unfalter_train.loop.anchor import Anchor
from unfalter_train.loop.dev_scores import score_dev
from unfalter_train.loop.run_folder import RunFolder
from unfalter_train.loop.training_step import TrainingStep
from unfalter_train.model.checkpoint import Checkpoint, read_tensors, write_tensors
from unfalter_train.model.checkpoint_tagger import restore
from unfalter_train.model.networks import Network, build_network, scorer_of
from unfalter_train.recipes.schema import Recipe
from unfalter_train.roberta.batches import RobertaBatches
from unfalter_train.roberta.network import Roberta
from unfalter_train.teaching.live_teacher import LiveTeacher

_BATCHES = {"bert": Batches, "bilstm": SpelledBatches, "roberta": RobertaBatches}


class Diverged(UnfalterError):
    """The loss is no longer a number."""


class Progress(NamedTuple):
    """Where a run stands after a step."""

    step: int
    loss: float
    dev: dict[str, Any] | None = None
    """Set on the steps at which dev was scored."""
    best: bool = False


class Trainer:
    """Trains one recipe in one folder, from wherever the folder's last run stopped."""

    def __init__(self, recipe: Recipe, inputs: RunInputs, folder: RunFolder) -> None:
        self._recipe, self._inputs, self._folder = recipe, inputs, folder
        keras.utils.set_random_seed(recipe.train.seed)
        self._encoder = build_network(recipe, recipe.train.dropout)
        teacher, lanes = inputs.live_teacher, recipe.train.lanes
        kind = _BATCHES[recipe.architecture]
        batches = kind(
            recipe, inputs.vocabulary, inputs.decks, inputs.usage, teacher, inputs.imitated
        )
        self._batches = batches if lanes == 1 else Lanes(batches, lanes)
        self.steps = max(1, batches.steps)
        teaching = Anchor if recipe.is_anchored else LiveTeacher
        live_teacher = teaching(teacher, recipe) if teacher else None
        self._training_step = TrainingStep(self._encoder, recipe, self.steps, live_teacher)
        # Dev is scored on a copy, with the weights rounded as a checkpoint rounds them.
        self._copy = build_network(recipe)
        self._scorer = scorer_of(self._copy, inputs.vocabulary)
        self.step = 0
        self._history: list[dict[str, Any]] = []
        if folder.resume.exists():
            self._resume()
        else:
            _start(self._encoder, inputs, recipe)
            self.save()

    def run(self) -> Iterator[Progress]:
        """Train to the end, reporting after each step."""
        config = self._recipe.train
        marks = {
            math.ceil(self.steps * part / config.evaluations)
            for part in range(1, config.evaluations + 1)
        }
        saved = time.monotonic()
        while self.step < self.steps:
            loss = self._training_step.take(self._batches.next(self.step))
            if not math.isfinite(loss):
                raise Diverged(
                    f"the loss is {loss} at step {self.step + 1}; lower train.learning_rate"
                )
            self.step += 1
            progress = self._evaluate(loss) if self.step in marks else Progress(self.step, loss)
            if progress.dev or time.monotonic() - saved >= config.save_seconds:
                self.save()
                saved = time.monotonic()
            yield progress
        self._folder.close()

    def _evaluate(self, loss: float) -> Progress:
        recipe, inputs = self._recipe, self._inputs
        weights = {
            name: weight.numpy().astype(np.float16).astype(np.float32)
            for name, weight in self._encoder.named_weights().items()
        }
        for name, weight in self._copy.named_weights().items():
            weight.assign(weights[name])
        policy, dev = score_dev(self._scorer, recipe, inputs.dev)
        best = all(dev["final_f1"] >= earlier["final_f1"] for earlier in self._history)
        self._history.append({"step": self.step, "loss": loss, **dev})
        if best:
            before = inputs.parent.about["trained_words"] if inputs.parent else 0
            about = inputs.provenance | {
                "trained_words": before + self.step * recipe.train.batch_words,
                "scores": {"data": inputs.dev_name, **dev},
            }
            Checkpoint(recipe, inputs.vocabulary, policy, weights, about).save(self._folder.best)
        self._folder.write_history(self._history)
        return Progress(self.step, loss, dev, best)

    def save(self) -> None:
        """Write the state that a later run resumes from."""
        state = {
            "step": self.step,
            "data": self._inputs.fingerprint,
            "batches": self._batches.state,
            "history": self._history,
        }
        write_tensors(self._folder.resume, self._training_step.snapshot(), state)

    def _resume(self) -> None:
        arrays, state = read_tensors(self._folder.resume)
        if state["data"] != self._inputs.fingerprint:
            raise UnfalterError(
                f"the run in {self._folder.path} began on other data; give the same --data, "
                "or pass --overwrite to start again"
            )
        self._training_step.restore(arrays)
        self.step, self._history = state["step"], state["history"]
        self._batches.state = state["batches"]


def _start(encoder: Network, inputs: RunInputs, recipe: Recipe) -> None:
    if inputs.parent:
        restore(inputs.parent, encoder)
    elif inputs.pretrained and isinstance(encoder, Roberta):
        inputs.pretrained.copy_roberta(encoder)
    elif inputs.pretrained and recipe.start.encoder:
        inputs.pretrained.copy_encoder(encoder, inputs.vocabulary)
    elif inputs.pretrained:
        inputs.pretrained.copy_embeddings(encoder, inputs.vocabulary)
