"""A stream that keeps what it worked out for earlier words shows what a fresh one would."""

from random import Random

import numpy as np
import pytest

from support import MEETING
from unfalter.guards.rules import Guards
from unfalter.model.tagger import Policy, Scores
from unfalter.stream import Stream
from unfalter_bench.vectors.scripts import tricky_text

POLICY = Policy(window_words=8, disfluent_threshold=0.5, wait_threshold=0.5, max_wait_words=3)


class Fickle:
    """Gives random labels that mostly last, and random waits, by the words' places alone."""

    history_words = 0

    def tag(self, tokens, start, stop, ended):
        places = range(max(start, stop - POLICY.window_words), stop)
        draws = [Random(at * 1000 + (stop + at) // 6).choice((0, 0, 1, 1, 3, 4)) for at in places]
        return Scores(np.eye(5)[draws], np.array([(at * 3 + stop) % 13 == 0 for at in places]))

    def rewind(self, position):
        pass


class Removing(Fickle):
    def tag(self, tokens, start, stop, ended):
        count = min(stop - start, POLICY.window_words)
        return Scores(np.eye(5)[[1] * count], np.zeros(count))


@pytest.mark.parametrize("keep", [[], ["the so the"]])
def test_word_by_word_is_the_same_as_all_at_once(keep):
    random, guards = Random(0), Guards(set(MEETING), keep)
    for _ in range(150):
        stream, heard = Stream(Fickle(), POLICY, "repairs", guards), ""
        for _ in range(24):
            plain = random.choice(("the", "so", "uh", "meeting"))
            word = " " + (plain if random.random() < 0.5 else tricky_text(random, 1))
            heard += word
            assert stream.append(word) == Stream(Fickle(), POLICY, "repairs", guards).update(heard)


@pytest.mark.parametrize(
    ("heard", "guard"),
    [
        ("`x so so so so`", "code"),
        ("[x so so so so]", "note"),
        ("x So So So:", "note"),
        ("x xx xx nous nous vous avec", "language"),
    ],
)
def test_a_later_word_brings_a_removed_one_back(heard, guard):
    stream = Stream(Removing(), POLICY, "repairs", Guards(set(MEETING)))
    seconds = [stream.append(word).words[1:2] for word in heard.split()]
    assert seconds[2][0].removed
    assert seconds[-1][0].guard == guard
