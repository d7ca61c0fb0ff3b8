"""Scoring a model on dev while it trains."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from unfalter.model.tagger import Policy
from unfalter_bench.accuracy.calibration import calibrate
from unfalter_bench.accuracy.metrics import final_scores, measure
from unfalter_bench.accuracy.traces import trace
from unfalter_corpora.utterance import Utterance
from unfalter_train.model.checkpoint_tagger import CheckpointTagger
from unfalter_train.model.networks import AnyScorer
from unfalter_train.recipes.schema import Recipe


def score_dev(
    scorer: AnyScorer, recipe: Recipe, dev: Sequence[Utterance]
) -> tuple[Policy, dict[str, Any]]:
    """The policy that meets the recipe's waiting time, and the scores under it."""
    policy, tokens = recipe.policy, [utterance.tokens for utterance in dev]
    tagger = CheckpointTagger(scorer, policy)
    if not recipe.loss.prefixes:
        # It is not learning to stream, and every prefix would cost eight times as much to score.
        return policy, final_scores(tagger, dev)
    recordings = list(tagger.record(tokens))
    policy = calibrate(policy, recordings, recipe.decode.waiting_time)
    return policy, asdict(measure(dev, (trace(recording, policy) for recording in recordings)))
