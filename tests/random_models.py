"""Checkpoints for the tests that convert. This imports the training framework."""

from dataclasses import replace

import numpy as np

from unfalter_convert.untrained import untrained
from unfalter_train.recipes import recipe_file


def shaken(recipe, overrides):
    """Random weights, in which no gain is one and no bias is zero."""
    start, random = untrained(recipe_file.load(recipe, overrides)), np.random.default_rng(0)
    weights = {
        name: array + random.normal(0, 0.1, array.shape).astype(np.float32)
        for name, array in start.weights.items()
    }
    return replace(start, weights=weights)
