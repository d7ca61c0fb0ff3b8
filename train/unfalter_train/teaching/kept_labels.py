"""A teacher's probabilities as training targets, computed once and kept."""

import hashlib
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from unfalter.cli.console import progress_bar
from unfalter.model.labels import LABELS
from unfalter.text.words import Token
from unfalter_train.data.examples import Example
from unfalter_train.model.checkpoint import Checkpoint, read_tensors, write_tensors
from unfalter_train.model.checkpoint_tagger import restore
from unfalter_train.model.networks import AnyScorer, build_network, scorer_of
from unfalter_train.teaching.teacher_windows import overlapping

# A kill loses one shard's work at most.
_SHARD_UTTERANCES = 2048


class Labeller:
    """Labels corpora with a teacher. A shard's file is named by the teacher and its words."""

    def __init__(self, teacher: Checkpoint, folder: Path) -> None:
        self._teacher, self._folder = teacher, folder
        self._identity = hashlib.sha256()
        for name in sorted(teacher.weights):
            self._identity.update(teacher.weights[name].tobytes())

    @cached_property
    def _scorer(self) -> AnyScorer:
        network = build_network(self._teacher.recipe)
        restore(self._teacher, network)
        return scorer_of(network, self._teacher.vocabulary)

    def blend(self, name: str, examples: list[Example], share: float) -> list[Example]:
        """The examples with `share` of each target taken from the teacher."""
        self._folder.mkdir(parents=True, exist_ok=True)
        starts = range(0, len(examples), _SHARD_UTTERANCES)
        blended = []
        with progress_bar(f"labelling {name}", len(starts)) as bar:
            for start in starts:
                shard = examples[start : start + _SHARD_UTTERANCES]
                gold = np.concatenate([example.targets for example in shard])
                targets = share * self._probabilities(shard) + (1 - share) * gold
                stops = np.cumsum([len(example.tokens) for example in shard])
                for example, part in zip(shard, np.split(targets, stops[:-1]), strict=True):
                    blended.append(Example(example.tokens, part, example.speaker))
                bar.advance()
        return blended

    def _probabilities(self, shard: list[Example]) -> NDArray[np.float32]:
        utterances = [example.tokens for example in shard]
        digest = self._identity.copy()
        digest.update(repr([list(map(tuple, tokens)) for tokens in utterances]).encode())
        path = self._folder / f"{digest.hexdigest()[:24]}.safetensors"
        if not path.exists():
            write_tensors(path, {"labels": self._label(utterances).astype(np.float16)}, {})
        return read_tensors(path)[0]["labels"].astype(np.float32)

    def _label(self, utterances: list[tuple[Token, ...]]) -> NDArray[np.float32]:
        """A long utterance is read in overlapping windows, each word from the middle of one."""
        size = self._teacher.policy.window_words
        windows, taken_from = zip(*overlapping(utterances, size, size // 4), strict=True)
        labels = np.zeros((windows[-1].stop, len(LABELS)), np.float32)
        scored = self._scorer.score(utterances, windows)
        for window, first, scores in zip(windows, taken_from, scored, strict=True):
            labels[first : window.stop] = scores.labels[first - window.start :]
        return labels
