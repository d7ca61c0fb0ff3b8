"""A teacher's probabilities as training targets, computed once and kept."""

import hashlib
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from unfalter.cli.console import progress_bar
from unfalter_train.checkpoint import Checkpoint, read_tensors, write_tensors
from unfalter_train.checkpoint_tagger import CheckpointTagger
from unfalter_train.examples import Example

# A kill loses one shard's work at most.
_SHARD_UTTERANCES = 8192


class Labeller:
    """Labels corpora with a teacher. A shard's file is named by the teacher and its words."""

    def __init__(self, teacher: Checkpoint, folder: Path) -> None:
        self._teacher, self._folder = teacher, folder
        self._identity = hashlib.sha256()
        for name in sorted(teacher.weights):
            self._identity.update(teacher.weights[name].tobytes())

    @cached_property
    def _tagger(self) -> CheckpointTagger:
        return CheckpointTagger.of(self._teacher)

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
            labels = np.concatenate([scores.labels for scores in self._tagger.settled(utterances)])
            write_tensors(path, {"labels": labels.astype(np.float16)}, {})
        return read_tensors(path)[0]["labels"].astype(np.float32)
