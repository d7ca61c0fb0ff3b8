"""What the `dictation` recipe adds: styles, late corpora, recombination and a RoBERTa teacher."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from unfalter import UnfalterError
from unfalter.model.labels import FLUENT, REPARANDUM
from unfalter.text.words import tokenize
from unfalter_corpora import dictations
from unfalter_corpora.generation.usage import Usage
from unfalter_train.data.batches import Batches
from unfalter_train.data.examples import Deck, Example
from unfalter_train.data.packing import Span
from unfalter_train.data.styles import styled
from unfalter_train.data.vocabulary import build_vocabulary
from unfalter_train.loop.training_step import TrainingStep
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.model.hub import Pretrained
from unfalter_train.model.networks import build_network, scorer_of
from unfalter_train.recipes import recipe_file
from unfalter_train.recipes.schema import EncoderConfig, Examples, Recipe, Schedule, Source
from unfalter_train.roberta.batches import RobertaBatches
from unfalter_train.teaching.kept_labels import Labeller
from unfalter_train.teaching.recombination import recombined


def example(text):
    return Example.of(dictations.parse(f"kind | {text}").utterance())


EXAMPLES = [Example.of(each) for each in dictations.bundled("train", "train.txt").utterances[::40]]
USAGE = Usage((each.tokens for each in EXAMPLES), {})
VOCABULARY = build_vocabulary(USAGE.counts, 400)


def test_no_mark_at_an_interruption_gives_the_label_away():
    random, marks = Random(0), Counter()
    for _ in range(400):
        found = styled(example("Meet on [Monday. + No,] Friday."), Examples(), USAGE, random)
        assert [t.key for t in found.tokens if t.key] == ["meet", "on", "monday", "no", "friday"]
        assert found.labels[2] == REPARANDUM
        marks[found.tokens[2].written()[len("monday") :]] += 1
    assert {"", ",", ".", "\u2014"} <= set(marks)


def test_a_corpus_that_joins_late_gets_its_share_from_then_on():
    data = {"early": Source(), "late": Source(joins=0.5)}
    train = Schedule(words=10 * 256, batch_words=256)
    recipe = Recipe(EncoderConfig(marks=True), data=data, train=train)
    decks = {name: Deck(EXAMPLES, recipe.examples, (1, at)) for at, name in enumerate(data)}
    batches, dealt = Batches(recipe, VOCABULARY, decks, USAGE), []
    for step in range(batches.steps):
        batches.next(step)
        dealt.append([deck.dealt[1] for deck in decks.values()])
    assert dealt[4][1] == 0
    assert dealt[9][1] == pytest.approx(dealt[9][0] - dealt[4][0], rel=0.4)


def test_recombination_drops_what_the_teacher_disputes(tmp_path):
    # The third has a plain repeat, which is wrongly labelled as meant.
    given = map(example, ["We left early.", "I think [the] the bus is late.", "It is my my turn."])
    source = Source(teacher=0.5, recombined_words=200)
    recipe = recipe_file.changed(Recipe(), ["teacher.checkpoint=default"])
    recipe = Recipe(data={"made": source}, teacher=recipe.teacher)
    teacher = Labeller(Checkpoint.load("default"), tmp_path)
    made = recombined(teacher, "made", list(given), recipe, USAGE)
    assert {each.tokens[0].key for each in made} == {"we", "i"}


def test_a_roberta_learns_and_scores_each_window_by_itself():
    settings = ["model.layers=1", "train.frozen_layers=0", "train.batch_words=60"]
    recipe = recipe_file.load("dictation-teacher", [*settings, "train.learning_rate=1e-3"])
    try:
        pretrained = Pretrained.fetch(recipe.start.encoder, "roberta")
    except UnfalterError as error:
        pytest.skip(str(error))
    network = build_network(recipe)
    pretrained.copy_roberta(network)
    decks = {"dictations": Deck([example("We left [uh] early.")], recipe.examples, (1, 0))}
    batches, training = (
        RobertaBatches(recipe, VOCABULARY, decks, USAGE),
        TrainingStep(network, recipe, 12),
    )
    losses = [training.take(batches.next(step)) for step in range(12)]
    assert losses[-1] < losses[0] / 2
    texts = [list(map(tokenize, text.split())) for text in ("We left uh early.", "Is it late?")]
    scorer = scorer_of(network, VOCABULARY)
    (alone,) = scorer.score(texts[:1], [Span(0, 4, True)])
    together, _ = scorer.score(texts, [Span(0, 4, True), Span(4, 7, True)])
    assert np.abs(alone.labels - together.labels).max() < 1e-4
    assert (alone.labels.argmax(axis=1) == FLUENT).tolist() == [True, True, False, True]
