"""What fine-tuning adds to a training run: it keeps what the parent knew, and compares the two."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from unfalter.model.labels import FLUENT, MARKER
from unfalter_bench.accuracy.before_after import compare
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_corpora.utterance import Utterance
from unfalter_train.data.examples import Deck
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.model.checkpoint_tagger import CheckpointTagger


class FineTuning:
    """One run's parent, and the utterances that it and its child are judged on."""

    def __init__(self, parent: Checkpoint, held_out: Sequence[Utterance]) -> None:
        self._parent, self._held_out = parent, held_out
        self._tagger = CheckpointTagger.of(parent)

    def keep_markers(self, deck: Deck) -> None:
        """Let the parent say which kept words are markers, if the data has no such label.

        An editor who leaves "you know" in has not said that level `all` should.
        """
        if any(example.targets[:, MARKER].any() for example in deck.examples):
            return
        settled = self._tagger.settled([example.tokens for example in deck.examples])
        for example, scores in zip(deck.examples, settled, strict=True):
            share = example.targets[:, FLUENT] * scores.labels[:, MARKER]
            example.targets[:, FLUENT] -= share
            example.targets[:, MARKER] += share

    def finish(self, path: Path) -> dict[str, Any]:
        """Compare the checkpoint at `path` with its parent, and record that in it."""
        child = Checkpoint.load(path)
        before, after = Cleaning(self._tagger), Cleaning(CheckpointTagger.of(child))
        report = compare(before, after, self._held_out)
        policy = child.policy
        if not child.recipe.decode.waiting_time:
            policy = replace(policy, patience_curve=self._parent.policy.patience_curve)
        replace(child, policy=policy, about=child.about | {"fine_tuning": report}).save(path)
        return report
