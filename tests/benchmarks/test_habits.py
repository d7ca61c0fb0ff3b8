"""The speakers' habits on which fine-tuning is measured."""

from random import Random

import pytest

from unfalter_bench.dictation.outcomes import outcome, plain_words
from unfalter_bench.studies import habits
from unfalter_corpora import dictations


def test_a_new_editing_phrase_takes_the_place_of_the_whole_old_one():
    line = dictations.parse("correction | Meet on [Monday. No, sorry,] Friday at four.")
    changed = habits.EditingPhrase("as you were")(line, Random(0))
    assert " ".join(changed.words) == "Meet on Monday. As you were, Friday at four."
    assert outcome(changed, "Meet on Friday at four.") == "right"


@pytest.mark.parametrize("name", habits.HABITS)
def test_half_the_pairs_have_the_habit_and_none_is_a_new_line(name):
    habit = habits.HABITS[name]
    pairs = habits.pairs(habit, 200, seed=2)
    said, meant = ([" ".join(plain_words(t)) for t in side] for side in zip(*pairs, strict=True))
    assert (len(said), sum(habit.phrase in text for text in said)) == (200, 100)
    assert not any(habit.phrase in text for text in meant)
    new = {" ".join(plain_words(" ".join(line.words))) for line in habits.new_lines(habit)}
    assert all(habit.phrase in text for text in new)
    assert len(new - set(said)) == len(new) > 80
