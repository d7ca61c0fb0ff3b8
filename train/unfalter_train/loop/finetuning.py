"""What fine-tuning adds to a training run: it keeps what the parent knew, and compares the two."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from unfalter.model.labels import FLUENT, INTERREGNUM, MARKER, REPARANDUM
from unfalter_bench.accuracy.before_after import compare
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_corpora.utterance import Utterance
from unfalter_train.data.examples import Deck
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.model.checkpoint_tagger import CheckpointTagger

_TAKEN_BACK = [REPARANDUM, INTERREGNUM]
# The weight of the aligner's guess at a label, which decides where the parent would cut nothing.
_GUESS = 0.02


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

    def split_cuts(self, deck: Deck) -> None:
        """Let the parent say which words of a cut are its editing phrase.

        A pair shows only what goes. The aligner's word list takes a new phrase for more reparandum,
        and a slip with no editing phrase must be far surer to be cut.
        """
        settled = self._tagger.settled([example.tokens for example in deck.examples])
        for example, scores in zip(deck.examples, settled, strict=True):
            guessed = example.targets[:, _TAKEN_BACK]
            cut = guessed.sum(axis=1)
            # The first word stays a reparandum, since an editing phrase alone is never cut.
            later = 1 + np.flatnonzero((cut[:-1] > 0) & (cut[1:] > 0))
            odds = scores.labels[later][:, _TAKEN_BACK] + _GUESS * guessed[later]
            shares = odds / odds.sum(axis=1, keepdims=True)
            example.targets[later[:, None], _TAKEN_BACK] = cut[later, None] * shares

    def finish(self, path: Path) -> dict[str, Any]:
        """Compare the checkpoint at `path` with its parent, and record the scores in it."""
        child = Checkpoint.load(path)
        before, after = Cleaning(self._tagger), Cleaning(CheckpointTagger.of(child))
        report = compare(before, after, self._held_out)
        policy = child.policy
        if not child.recipe.decode.waiting_time:
            policy = replace(policy, patience_curve=self._parent.policy.patience_curve)
        # A checkpoint is passed around, so it holds none of the user's sentences.
        scores = {key: value for key, value in report.items() if key != "changed_lines"}
        replace(child, policy=policy, about=child.about | {"fine_tuning": scores}).save(path)
        return report
