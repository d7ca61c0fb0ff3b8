from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from support import MEETING
from unfalter.model.labels import REPARANDUM
from unfalter.model.tagger import Policy, Scores
from unfalter.text.pieces import UNKNOWN
from unfalter.text.repeats import ABSENT
from unfalter.text.words import Token
from unfalter_bench.accuracy.calibration import calibrate
from unfalter_bench.accuracy.metrics import measure
from unfalter_bench.accuracy.traces import trace
from unfalter_corpora import excerpt
from unfalter_corpora.generation.usage import Usage
from unfalter_corpora.utterance import from_labels
from unfalter_train.data.batches import Batches
from unfalter_train.data.examples import Deck, Example, vary
from unfalter_train.data.vocabulary import build_vocabulary
from unfalter_train.recipes.schema import Examples, Recipe, Source

EXAMPLES = [Example.of(utterance) for utterance in excerpt.read().utterances]
VOCABULARY = build_vocabulary(Counter(MEETING), 400)
USAGE = Usage((example.tokens for example in EXAMPLES), {})


def batches(recipe):
    decks = {
        name: Deck(EXAMPLES, recipe.examples, (1, index)) for index, name in enumerate(recipe.data)
    }
    return Batches(recipe, VOCABULARY, decks, USAGE)


def test_the_vocabulary_is_repeatable_and_spells_any_word():
    assert len(VOCABULARY) == 400
    assert build_vocabulary(Counter(reversed(MEETING)), 400).pieces == VOCABULARY.pieces
    assert "it's" in VOCABULARY.pieces
    assert UNKNOWN not in VOCABULARY.encode("zxq9")


def test_an_epoch_deals_each_utterance_once_and_joins_only_one_speaker():
    deck, runs = Deck(EXAMPLES, Examples(run_together=0.5), (1, 0)), []
    while deck.dealt[0] == 0:
        runs.append(deck.draw())
    assert sorted(id(part) for run in runs for part in run) == sorted(map(id, EXAMPLES))
    assert all(len({part.speaker for part in run}) == 1 for run in runs)
    assert 0.3 < sum(len(run) for run in runs if len(run) > 1) / len(EXAMPLES) < 0.7


def test_every_training_window_is_one_that_the_decode_loop_would_see():
    recipe = Recipe()
    batch = batches(recipe).next(0)
    opens = np.append(batch["links"][:, -2] == ABSENT, True)
    assert sorted(batch["words"][batch["full"] > 0]) == list(range(recipe.train.batch_words))
    assert batch["prefix"].sum() > 0.8 * recipe.train.batch_words
    assert not (batch["ended"] * batch["prefix"]).any()
    for row, ids in enumerate(batch["windows"]):
        for window in set(ids) - {0}:
            words = batch["words"][row, ids == window]
            assert (np.diff(words) == 1).all()
            assert not opens[words[1:]].any()
            assert opens[words[0]] or len(words) == recipe.model.window_words
            assert opens[words[-1] + 1] or not batch["ended"][row, ids == window].any()


def test_batches_go_on_from_their_state_and_mix_by_weight():
    recipe = Recipe(data={"a": Source(weight=3, generated=0.5), "b": Source(weight=1)})
    first, second = batches(recipe), batches(recipe)
    for step in range(8):
        first.next(step)
    second.state = first.state
    assert first.state["a"][2] / first.state["b"][2] == pytest.approx(3, rel=0.1)
    expected = first.next(8)
    assert all((array == expected[name]).all() for name, array in second.next(8).items())


def test_flags_and_partial_words_are_dropped_for_whole_examples():
    tokens = [
        Token("so", comma=True),
        Token("w", cut_off=True),
        Token("we", comma=True),
        Token("we"),
    ]
    example = Example.of(from_labels(tokens, [0, REPARANDUM, REPARANDUM, 0]))
    random = np.random.default_rng(0)
    bare = vary(example, Examples(keep_partial_words=0, keep_flags=0), random)
    assert bare.tokens == (Token("so"), Token("we"), Token("we"))
    assert bare.targets.argmax(axis=1).tolist() == [0, REPARANDUM, 0]
    config = Examples(keep_partial_words=1, keep_flags=1, drop_interruption_comma=1)
    assert vary(example, config, random).tokens == (*tokens[:2], Token("we"), Token("we"))


def test_calibration_finds_the_lowest_threshold_that_meets_each_waiting_time():
    random = np.random.default_rng(0)
    lengths = random.integers(1, 12, 60)
    utterances = [from_labels([Token("a")] * n, [0] * n) for n in lengths]
    recordings = [
        [
            Scores(np.eye(5)[[0] * k], random.random(k, np.float32))
            for k in np.minimum(range(1, n + 1), 6)
        ]
        for n in lengths
    ]
    policy = calibrate(Policy(6, 0.5, 0.5, 3), recordings, 0.3)

    def waiting(policy):
        return measure(utterances, [trace(each, policy) for each in recordings]).waiting_time

    assert (
        waiting(policy)
        <= 0.3
        < waiting(replace(policy, wait_threshold=policy.wait_threshold - 0.02))
    )
    for patience in (0, 0.1, 1):
        assert waiting(policy.with_patience(patience)) == pytest.approx(patience, abs=0.01)
