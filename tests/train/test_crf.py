"""The CRF, against every labelling written out."""

from itertools import groupby, product

import numpy as np
import pytest
from keras import ops

from unfalter_train.bilstm.crf import Crf, best_labels, log_likelihood

LABELS = 3
# One id for each sequence, and 0 for padding. Odd lengths leave a word over when pairing.
ROWS = [[1], [1, 1, 1, 1], [1, 1, 1, 1, 1], [1, 1, 3, 4, 4, 4], [1, 2, 2, 2, 0, 0, 0]]


def path_score(crf, emissions, windows, labels):
    transitions, start, end = (w.numpy() for w in (crf.transitions, crf.start, crf.end))
    total = sum(emissions[at, label] for at, label in enumerate(labels))
    for _, run in groupby(zip(windows, labels, strict=False), key=lambda pair: pair[0]):
        path = [label for _, label in run]
        total += start[path[0]] + transitions[path[:-1], path[1:]].sum() + end[path[-1]]
    return total


@pytest.mark.parametrize("windows", ROWS, ids=str)
def test_likelihoods_and_the_best_path_are_those_of_brute_force(windows):
    random, crf = np.random.default_rng(len(windows)), Crf(LABELS)
    for weight in crf.weights:
        weight.assign(2 * random.normal(size=weight.shape))
    words = np.count_nonzero(windows)
    paths = list(product(range(LABELS), repeat=words))
    padded = np.pad(paths, [(0, 0), (0, len(windows) - words)])
    for emissions in random.normal(size=(5, len(windows), LABELS)).astype(np.float32):
        scores = np.array([path_score(crf, emissions, windows, path) for path in paths])
        potentials = ops.convert_to_numpy(crf(emissions[None], np.array([windows], np.int32)))
        found = log_likelihood(ops.convert_to_tensor(potentials.repeat(len(paths), 0)), padded)
        assert np.allclose(found, scores - np.logaddexp.reduce(scores), atol=1e-4)
        assert best_labels(potentials).tolist() == [padded[scores.argmax()].tolist()]
