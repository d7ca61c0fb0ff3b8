"""Training batches: a mix of corpora, with whole examples and sampled prefixes of them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

import numpy as np

from unfalter.text.pieces import PADDING, UNKNOWN, Vocabulary
from unfalter_corpora.generation.usage import Usage
from unfalter_train.data.augmenter import Augmenter
from unfalter_train.data.examples import Deck, Example, hints_of, join, vary
from unfalter_train.data.packing import Arrays, RowPacker, Span, WordPacker
from unfalter_train.data.passages import with_end
from unfalter_train.data.side_targets import next_words
from unfalter_train.data.styles import styled
from unfalter_train.imitation.runs import imitated_run
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.recipes.schema import Recipe, Source
from unfalter_train.teaching.teacher_windows import RobertaPacker, TeacherPacker

# Windows do not fill their rows exactly.
_SLACK = 1.05


State = dict[str, list[int]]


class Batches:
    """The batch for each step. It depends on the seed, the step and `state` alone.

    With a live `teacher`, a target sums to less than 1 by the share that the teacher will give.
    """

    def __init__(
        self,
        recipe: Recipe,
        vocabulary: Vocabulary,
        decks: dict[str, Deck],
        usage: Usage,
        teacher: Checkpoint | None = None,
        imitated: Sequence[str] = (),
    ) -> None:
        self._usage, self._imitated = usage, imitated
        self._recipe, self._vocabulary, self._decks = recipe, vocabulary, decks
        self._teacher = teacher and (teacher.recipe, teacher.vocabulary)
        total = sum(recipe.data[name].weight for name in decks)
        self._shares = {name: recipe.data[name].weight / total for name in decks}
        self._drawn: dict[str, int] = {}
        self.state = self.start_of(0)
        self._first = first = next(iter(decks))
        words = recipe.train.epochs * decks[first].words / self._shares[first]
        self.steps = math.ceil((recipe.train.words or words) / recipe.train.batch_words)

    # Made at first use, since they cannot be pickled for a lane's process.
    @cached_property
    def _packer(self) -> WordPacker:
        return WordPacker(self._vocabulary, self._recipe.model)

    @cached_property
    def _teacher_packer(self) -> TeacherPacker | RobertaPacker | None:
        if not self._teacher:
            return None
        recipe, vocabulary = self._teacher
        if recipe.architecture == "roberta":
            return RobertaPacker(recipe)
        return TeacherPacker(recipe.model, vocabulary)

    @cached_property
    def _augmenters(self) -> dict[str, Augmenter]:
        return {
            # Recombined examples have had their changes, and a teacher has checked them.
            name: Augmenter(
                self._decks[name].examples,
                Source() if source.recombined_words else source,
                self._recipe,
                self._usage,
            )
            for name, source in self._recipe.data.items()
            if name in self._decks
        }

    def start_of(self, lane: int) -> State:
        """A lane's state before its first batch."""
        return {name: [0, lane, 0] for name in self._decks}

    @property
    def state(self) -> State:
        """How far each corpus has been read."""
        return {name: [*deck.dealt, self._drawn[name]] for name, deck in self._decks.items()}

    @state.setter
    def state(self, state: State) -> None:
        for name, (epoch, index, drawn) in state.items():
            self._decks[name].dealt, self._drawn[name] = (epoch, index), drawn

    def next(self, step: int) -> Arrays:
        """Draw the batch for `step`."""
        recipe = self._recipe
        random = np.random.default_rng([recipe.train.seed, step])
        size = recipe.train.batch_words
        examples: list[Example] = []
        spans: list[Span] = []
        marks = np.zeros(size, np.int32)
        drawn = self._examples(step, random)
        for example in drawn:
            # What does not fit is cut, which makes the last example a prefix.
            filled = spans[-1].stop if spans else 0
            length = min(len(example.tokens), size - filled)
            examples.append(Example(example.tokens[:length], example.targets[:length]))
            spans.append(Span(filled, filled + length, length == len(example.tokens)))
            if example.hidden_marks:
                marks[filled : filled + length] = example.hidden_marks[:length]
        tokens = [example.tokens for example in examples]
        batch = self._packer.pack(tokens, size)
        if self._teacher_packer:
            batch |= self._teacher_packer.pack(tokens, size)
        if self._teacher or recipe.teacher.hints:
            batch["progress"] = np.array([step / self.steps], np.float32)
        if recipe.loss.next_word:
            batch["next_words"] = next_words(batch["pieces"], spans)
        # A hidden word keeps its links, as a word outside the vocabulary does.
        hidden = random.random(size) < recipe.examples.unknown_word
        batch["pieces"][hidden] = PADDING
        batch["pieces"][hidden, 0] = UNKNOWN
        batch |= self._windows(spans, random)
        if recipe.loss.marks:
            batch["marks"] = marks[batch["words"]]
        if recipe.kept_hint_layer:
            batch["hints"] = hints_of(drawn)[batch["words"]].astype(np.float32)
        targets = np.concatenate([example.targets for example in examples])
        return batch | {"targets": targets[batch["words"]]}

    def _examples(self, step: int, random: np.random.Generator) -> list[Example]:
        """Examples of a batch's words or a few more, none of them empty."""
        edits = Random(f"{self._recipe.train.seed} {step}")
        joined = [k for k in self._decks if self._recipe.data[k].joins * self.steps <= step]
        examples, words = [], 0
        while words < self._recipe.train.batch_words:
            name = min(joined, key=lambda name: self._drawn[name] / self._shares[name])
            if (example := self._draw(name, random, edits)).tokens:
                examples.append(example)
                words += len(example.tokens)
        # A corpus that joins late has no arrears to make up.
        reached = min(self._drawn[name] / self._shares[name] for name in joined)
        for name in self._decks.keys() - joined:
            self._drawn[name] = round(reached * self._shares[name])
        return examples

    def _draw(self, name: str, random: np.random.Generator, edits: Random) -> Example:
        source, augmenter = self._recipe.data[name], self._augmenters[name]
        share = self._recipe.imitation.share if name == self._first else 0
        is_imitated = share > 0 and edits.random() < share
        is_remixed = not is_imitated and source.remixed > 0 and edits.random() < source.remixed
        if is_imitated:
            parts = imitated_run(self._imitated, self._recipe.examples, edits)
        else:
            change = augmenter.remix if is_remixed else augmenter.change
            parts = [change(p, edits) for p in self._decks[name].draw(self._recipe.train.lanes)]
        example = join(list(map(with_end, parts)) if self._recipe.reads_neighbours else parts)
        self._drawn[name] += len(example.tokens)
        if self._recipe.model.marks:
            example = styled(example, self._recipe.examples, self._usage, edits)
        else:
            example = vary(example, self._recipe.examples, random)
        if not self._teacher:
            return example
        gold = 0 if is_remixed or is_imitated else 1 - source.teacher
        return replace(example, targets=example.targets * gold)

    def _windows(self, spans: Sequence[Span], random: np.random.Generator) -> Arrays:
        """Windows that the decode loop would see: some that cover every word, then prefixes."""
        size, prefixes = self._recipe.model.window_words, self._recipe.loss.prefixes
        rows = math.ceil(spans[-1].stop / size * (_SLACK + prefixes))
        packer = RowPacker(rows, size)
        covering = [
            Span(max(span.start, stop - size), stop, span.ended and stop == span.stop)
            for span in spans
            for stop in range(span.stop, span.start, -size)
        ]
        # An example's last word is among them: a live stream is not told that it is the last.
        sampled = [
            Span(max(span.start, stop - size), stop, False)
            for span in spans
            for stop in range(span.start + 1, span.stop + 1)
        ]
        # Stop near the number that fit, or the gaps would fill with short prefixes alone.
        room = prefixes * spans[-1].stop / np.mean([stop - start for start, stop, _ in sampled])
        chosen = [sampled[index] for index in random.permutation(len(sampled))[: round(room)]]
        weights = {name: np.zeros((rows, size), np.float32) for name in ("full", "prefix")}
        for name, windows in (("full", covering), ("prefix", chosen)):
            for window in sorted(windows, key=lambda window: window.start - window.stop):
                if cells := packer.place(window):
                    weights[name][cells] = 1
        return packer.arrays | weights
