from itertools import pairwise
from random import Random

import pytest

from unfalter import UnfalterError
from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, MARKER, REPARANDUM
from unfalter.text.words import tokenize
from unfalter_corpora.generation import generated, lookalikes, meant, noise, slips, variations
from unfalter_corpora.generation.edits import Lexicon
from unfalter_corpora.generation.usage import Usage

SENTENCES = [each.tokens for each in lookalikes.generate(1, 400).utterances]
WORDS = sorted({token.key for tokens in SENTENCES for token in tokens})
# Many times over, since a few hundred sentences cannot show that one word never follows another.
USAGE = Usage(SENTENCES * 50, {word: Random(word).sample(WORDS, 3) for word in WORDS})
LEXICON = Lexicon(SENTENCES, USAGE)


def edits(change, sentences=SENTENCES):
    """Each sentence's keys, with the keys and labels that it has once changed."""
    random = Random(0)
    for tokens in sentences:
        if edit := change(tokens, LEXICON, random):
            keys = [token.key for token in tokens]
            before, after = keys[: edit.position], keys[edit.position + edit.replaced :]
            labels = [FLUENT] * len(before) + edit.labels + [FLUENT] * len(after)
            yield keys, before + [token.key for token in edit.tokens] + after, labels


@pytest.mark.parametrize(
    ("change", "kinds"),
    [
        (generated.filler, {FILLER}),
        (generated.repeat, {REPARANDUM, INTERREGNUM}),
        (generated.restart, {REPARANDUM, INTERREGNUM}),
        (generated.substitution, {REPARANDUM, INTERREGNUM}),
        (generated.retrace, {REPARANDUM, INTERREGNUM}),
        (generated.marker, {MARKER}),
        (generated.fragment, {REPARANDUM}),
        (noise.insertion, {REPARANDUM}),
        (noise.repetition, {REPARANDUM}),
    ],
)
def test_removing_what_was_written_in_gives_the_sentence_back(change, kinds):
    made = list(edits(change))
    assert len(made) > 100
    for original, keys, labels in made:
        assert [key for key, label in zip(keys, labels, strict=True) if label == FLUENT] == original
    assert {label for _, _, labels in made for label in labels} == kinds | {FLUENT}


@pytest.mark.parametrize(
    "change", [slips.correction, slips.false_start, slips.swap, slips.addition, slips.stutter]
)
def test_a_written_in_slip_takes_back_only_its_own_words(change):
    made = list(edits(change))
    assert len(made) > 20
    for original, keys, labels in made:
        assert [key for key, label in zip(keys, labels, strict=True) if label == FLUENT] == original
        assert REPARANDUM in labels


def test_a_retraction_takes_back_a_whole_sentence():
    made = list(edits(slips.retraction))
    assert len(made) > 20
    assert all(labels[0] == REPARANDUM and INTERREGNUM in labels for _, _, labels in made)


@pytest.mark.parametrize("change", [meant.alternative, meant.parallel, slips.late_correction])
def test_a_lookalike_adds_words_and_labels_none(change):
    made = list(edits(change, SENTENCES * 2))
    assert len(made) > 20
    assert all(len(keys) > len(original) and not any(labels) for original, keys, labels in made)


def test_other_words_keep_a_repeat_a_repeat():
    random, changed = Random(0), 0
    for tokens in SENTENCES:
        labels = [REPARANDUM] * len(tokens) + [FLUENT] * len(tokens)
        keys = [t.key for t in variations.with_other_words(tokens * 2, labels, USAGE, random)]
        assert keys[: len(tokens)] == keys[len(tokens) :]
        changed += keys[: len(tokens)] != [token.key for token in tokens]
    assert changed > 20


def test_deletion_loses_one_word_and_labels_nothing():
    assert {(len(a) - len(b), any(labels)) for a, b, labels in edits(noise.deletion)} == {
        (1, False)
    }


def test_fluent_changes_stay_fluent():
    sentence = [[tokenize(word) for word in ["a", "very", "long", "code", "4471"]]]
    ((_, keys, labels),) = edits(generated.emphasis, sentence)
    assert (keys[:4], any(labels)) == (["a", "very", "very", "long"], False)
    ((_, keys, labels),) = edits(generated.spoken_number, sentence)
    assert all(key.isalpha() for key in keys)
    assert not any(labels)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("we feel that the law is just", "we feel that that law is just"),
        ("we had no time", "we had had no time"),
    ],
)
def test_a_grammatical_repeat_is_written_in_as_fluent(before, after):
    ((_, keys, labels),) = edits(
        generated.grammatical_repeat, [list(map(tokenize, before.split()))]
    )
    assert (" ".join(keys), any(labels)) == (after, False)


def test_lookalikes_of_one_kind():
    spoken = lookalikes.generate(1, 50, ["unit"]).utterances
    assert all({"mm", "er"} & {token.key for token in each.tokens} for each in spoken)
    with pytest.raises(UnfalterError, match="kind units; use list"):
        lookalikes.generate(1, 50, ["units"])


def test_digits_are_never_doubled_as_a_slip():
    assert not list(edits(generated.repeat, [[tokenize("seven"), tokenize("2")]] * 50))


def test_lookalikes_are_seeded_fluent_and_full_of_repeats():
    corpus = lookalikes.generate(1, 400)
    assert [each.tokens for each in corpus.utterances] == SENTENCES
    assert not any(any(each.labels) for each in corpus.utterances)
    doubled = {a.key for tokens in SENTENCES for a, b in pairwise(tokens) if a.key == b.key}
    assert {"had", "that", "very", "twenty"} <= doubled
    assert not {"the", "and", "i", "we"} & doubled
