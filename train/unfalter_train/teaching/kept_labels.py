"""A teacher's probabilities as training targets, computed once and kept."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from unfalter.cli.console import progress_bar
from unfalter.model.labels import LABELS
from unfalter.text.words import Token
from unfalter_train.data.examples import Example
from unfalter_train.data.packing import Arrays
from unfalter_train.data.passages import with_neighbours
from unfalter_train.model.checkpoint import Checkpoint, read_tensors, write_tensors
from unfalter_train.model.checkpoint_tagger import restore
from unfalter_train.model.networks import AnyScorer, build_network, scorer_of
from unfalter_train.recipes.recipe_file import changed
from unfalter_train.roberta.network import Roberta
from unfalter_train.roberta.scorer import RobertaScorer
from unfalter_train.teaching.hints import Reduction
from unfalter_train.teaching.teacher_windows import overlapping

# A kill loses one shard's work at most.
_SHARD_UTTERANCES = 2048

Texts = list[tuple[Token, ...]]


class Labeller:
    """Labels corpora with a teacher. A shard's file is named by the teacher and its words.

    A RoBERTa can run in `int8`, and give hints from a `hint_layer`. The first examples of `sample`
    decide what those keep of its states.
    """

    def __init__(
        self,
        teacher: Checkpoint,
        folder: Path,
        int8: bool = False,
        hint_layer: int = 0,
        sample: Iterable[Example] = (),
    ) -> None:
        self._teacher, self._folder = teacher, folder
        self._int8, self._hint_layer = int8, hint_layer
        self._sample = self._texts([*islice(sample, _SHARD_UTTERANCES)]) if hint_layer else []
        self._identity = hashlib.sha256()
        for name in sorted(teacher.weights):
            self._identity.update(teacher.weights[name].tobytes())
        if int8 or hint_layer:
            self._identity.update(repr((int8, hint_layer, self._sample)).encode())

    @cached_property
    def _scorer(self) -> AnyScorer:
        recipe = self._teacher.recipe
        # The converter takes float32 layers alone.
        network = build_network(changed(recipe, ["train.bfloat16=false"]) if self._int8 else recipe)
        restore(self._teacher, network)
        if isinstance(network, Roberta):
            return RobertaScorer(network, self._int8, self._hint_layer)
        return scorer_of(network, self._teacher.vocabulary)

    @cached_property
    def _reduction(self) -> Reduction:
        return Reduction(self._read(self._sample)[:, len(LABELS) :])

    def blend(self, name: str, examples: list[Example], share: float) -> list[Example]:
        """The examples with `share` of each target taken from the teacher."""
        self._folder.mkdir(parents=True, exist_ok=True)
        starts = range(0, len(examples), _SHARD_UTTERANCES)
        blended = []
        with progress_bar(f"labelling {name}", len(starts)) as bar:
            for start in starts:
                shard = examples[start : start + _SHARD_UTTERANCES]
                kept, stop = self._kept(self._texts(shard)), 0
                gold = np.concatenate([example.targets for example in shard])
                targets = share * kept["labels"].astype(np.float32) + (1 - share) * gold
                for example in shard:
                    words = slice(stop, stop := stop + len(example.tokens))
                    hints = kept["hints"][words] if self._hint_layer else None
                    blended.append(replace(example, targets=targets[words], hints=hints))
                bar.advance()
        return blended

    def _texts(self, examples: Sequence[Example]) -> Texts:
        if self._teacher.recipe.reads_neighbours:
            # Two of this length fit in one of its rows.
            return with_neighbours(examples, self._teacher.policy.window_words * 3 // 4)
        return [example.tokens for example in examples]

    def _kept(self, texts: Texts) -> Arrays:
        digest = self._identity.copy()
        digest.update(repr([list(map(tuple, tokens)) for tokens in texts]).encode())
        path = self._folder / f"{digest.hexdigest()[:24]}.safetensors"
        if not path.exists():
            labels, states = np.split(self._read(texts), [len(LABELS)], axis=1)
            made = {"labels": labels}
            if self._hint_layer:
                made["hints"] = self._reduction(states)
            write_tensors(path, {key: array.astype(np.float16) for key, array in made.items()}, {})
        return read_tensors(path)[0]

    def _read(self, texts: Texts) -> NDArray[np.float32]:
        """A long text is read in overlapping windows, each word from the middle of one."""
        size = self._teacher.policy.window_words
        windows, taken_from = zip(*overlapping(texts, size, size // 4), strict=True)
        if isinstance(self._scorer, RobertaScorer):
            parts = self._scorer.read(texts, windows)
        else:
            parts = [scores.labels for scores in self._scorer.score(texts, windows)]
        said = np.zeros((windows[-1].stop, parts[0].shape[1]), np.float32)
        for window, first, part in zip(windows, taken_from, parts, strict=True):
            said[first : window.stop] = part[first - window.start :]
        return said
