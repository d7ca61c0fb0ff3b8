"""Fine-tuning a language model on a corpus, and keeping the utterances that it then writes."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path

import keras
import numpy as np
from numpy.typing import NDArray

from unfalter.cli.console import progress_bar
from unfalter.errors import UnfalterError
from unfalter.files import read_text, write_whole
from unfalter.text.words import Token
from unfalter_corpora.utterance import Utterance
from unfalter_train.imitation.network import PASSAGE_PIECES, Gpt2
from unfalter_train.loop.optimizer import build_optimizer
from unfalter_train.model.hub import Pretrained
from unfalter_train.model.layers import uses_xla
from unfalter_train.model.scorer import Compiled
from unfalter_train.recipes.schema import Imitation, Schedule


class Writer:
    """Writes in shards, each named by the corpus, the settings and its place."""

    def __init__(self, config: Imitation, corpus: Sequence[Utterance], folder: Path) -> None:
        self._config, self._folder = config, folder
        self._lines = [_spoken(utterance.tokens) for utterance in corpus]
        settings = replace(config, words=0, share=0.0, licence="")
        self._identity = hashlib.sha256(repr((settings, self._lines)).encode()).hexdigest()[:24]

    def utterances(self) -> list[str]:
        """The recipe's `imitation.words`, or a few more. A larger number only adds to them."""
        self._folder.mkdir(parents=True, exist_ok=True)
        lines: list[str] = []
        shards, words = count(), 0
        with progress_bar("imitating", self._config.words) as bar:
            while words < self._config.words:
                text = self._shard(next(shards))
                lines += text.splitlines()
                words += (written := text.count(" ") + text.count("\n"))
                bar.advance(steps=written)
        return lines

    def _shard(self, index: int) -> str:
        path = self._folder / f"{self._identity}-{index}.txt"
        if not path.exists():
            random = np.random.default_rng([self._config.seed, index])
            chances = random.random((self._config.passages_at_once, PASSAGE_PIECES), np.float32)
            ids = self._pieces[0][self._writing.predict_on_batch(chances)]
            passages = self._pretrained.tokenizer.batch_decode(
                ids.tolist(), skip_special_tokens=True, clean_up_tokenization_spaces=False
            )
            # What follows a passage's last stop was cut short.
            said = [part.split() for passage in passages for part in passage.split(" .")[:-1]]
            if not any(said):
                raise UnfalterError(
                    f"{self._config.model} wrote no whole utterance; raise imitation.epochs, or "
                    "lower imitation.learning_rate"
                )
            write_whole(path, "".join(" ".join(words) + "\n" for words in said if words).encode())
        return read_text(path)

    @cached_property
    def _pretrained(self) -> Pretrained:
        return Pretrained.fetch(self._config.model, "gpt2")

    @cached_property
    def _pieces(self) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
        """The ids that the corpus uses, the corpus as places among them, and where lines start."""
        tokenizer = self._pretrained.tokenizer
        spelled = tokenizer([f" {line} ." for line in self._lines])["input_ids"]
        known, text = np.unique(np.concatenate(spelled), return_inverse=True)
        starts = np.cumsum([0, *map(len, spelled[:-1])])
        return np.r_[tokenizer.bos_token_id, known], text + 1, starts

    @cached_property
    def _writing(self) -> Compiled:
        config, (known, text, starts) = self._config, self._pieces
        keras.utils.set_random_seed(config.seed)
        network = Gpt2(self._pretrained, known, config.bfloat16)
        steps = math.ceil(config.epochs * len(text) / (config.batch_passages * PASSAGE_PIECES))
        network.compile(
            build_optimizer(Schedule(learning_rate=config.learning_rate), steps),
            keras.losses.SparseCategoricalCrossentropy(from_logits=True),
            jit_compile=uses_xla(config.bfloat16),
        )
        random = np.random.default_rng(config.seed)
        with progress_bar("learning to imitate", steps) as bar:
            for _ in range(steps):
                places = random.choice(starts, (config.batch_passages, 1)) + range(PASSAGE_PIECES)
                wanted = text.take(places, mode="wrap")
                network.reset_metrics()
                loss = network.train_on_batch(np.pad(wanted[:, :-1], ((0, 0), (1, 0))), wanted)
                bar.advance(f"loss {loss:.3f}")
        return Compiled(network, network.write)


def _spoken(tokens: Sequence[Token]) -> str:
    return " ".join(Token(token.key, token.cut_off).written() for token in tokens)
