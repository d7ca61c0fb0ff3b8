"""What tests in several folders share."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

from unfalter import Cleaner
from unfalter.model.labels import LABELS
from unfalter.model.tagger import Policy, Scores
from unfalter.text.lexicon import HESITATIONS
from unfalter_corpora import excerpt

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("UNFALTER_DATA", ROOT.parent / "shared" / "data")).absolute()
MODELS = ROOT / "models"
UNFALTER = [sys.executable, "-m", "unfalter"]

HEARD = "i think the real uh the principal reason is is cost"
SHOWN = "i think the principal reason is cost"
MEETING = [token.key for utterance in excerpt.read().scored() for token in utterance.tokens]

TINY_RECIPE = """
[model]
vocabulary_size = 256
layers = 3
causal_layers = 2
width = 32
heads = 2
feed_forward = 64
context_words = 8
window_words = 6

[data.swda]
reader = "swda"

[train]
epochs = 40
batch_words = 256
learning_rate = 0.005
dropout = 0.05
evaluations = 2

[decode]
waiting_time = 0.2
max_wait_words = 3
"""


class Everything:
    """A vocabulary that has every word."""

    def __contains__(self, key):
        return True


class Spelled:
    """A tagger whose answers a test spells out. It is its own context, and remembers nothing."""

    policy = Policy(window_words=16, disfluent_threshold=0.5, wait_threshold=0.5, max_wait_words=2)
    format_version = 2
    vocabulary = Everything()
    history_words = 0

    def context(self):
        return self

    def rewind(self, position):
        pass

    def tag(self, tokens, start, stop, ended):
        places = range(max(start, stop - self.policy.window_words), stop)
        rows = [self.row(tokens[at].key, at, stop) for at in places]
        return Scores(
            np.array(rows), np.array([self.waits(tokens[at].key, at, stop) for at in places], float)
        )

    def waits(self, key, at, stop):
        return False


def sure(label, chance=1.0):
    """A row of probabilities that gives the label this chance, and the rest to `fluent`."""
    row = [1 - chance, 0, 0, 0, 0]
    row[LABELS.index(label)] += chance
    return row


class Marked(Spelled):
    """Reads its answers off a text such as `meet at 2/r.9 no/i 3`: r, i, f or m, and a chance."""

    def __init__(self, marked):
        labels = {label[0]: label for label in LABELS[1:]}
        self.text, self._rows = re.sub(r"/[rifm][\d.]*", "", marked), []
        for word in marked.split():
            for part in re.split(r"(?<=[\u2014-])(?=\w)", word) if word.count("/") > 1 else [word]:
                found = re.search(r"/([rifm])([\d.]*)", part)
                label, chance = (labels[found[1]], found[2]) if found else ("fluent", "")
                self._rows.append(sure(label, float(chance or 1)))

    def row(self, key, at, stop):
        return self._rows[at]

    def clean(self, **options):
        return Cleaner(self, **options).clean(self.text)


def needs_corpus(name):
    return pytest.mark.skipif(
        not (DATA / name).exists(), reason=f"no {name} corpus in {DATA}; set UNFALTER_DATA"
    )


def run(*arguments, stdin=b"", **options):
    """Run the real command in a process of its own."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [*UNFALTER, *map(str, arguments)], input=data, capture_output=True, check=False, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def assert_refused(done, *phrases):
    """Bad input gets one line that names the cause, a non-zero exit and no traceback."""
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    for phrase in phrases:
        assert phrase in done.stderr


def write_call(folder, number, lines):
    """A call in SwDA's layout, from (caller, marked-up text) pairs."""
    path = folder / "sw00utt" / f"sw_0001_{number}.utt.csv"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("act_tag", "caller", "text"), *(("+", *x) for x in lines)])
    return path


def write_toy_corpus(folder):
    """Random words with repeats and fillers, which a tiny model learns in seconds."""
    random = Random(0)
    vocabulary = sorted(set(MEETING[:150]) - HESITATIONS)
    for number, count in ((2001, 500), (4501, 80)):
        lines = []
        for _ in range(count):
            words = random.sample(vocabulary, random.randint(3, 10))
            at = random.randrange(len(words))
            word = words[at]
            words[at] = random.choice(
                [
                    word,
                    f"{{F uh, }} {word}",
                    f"[ {word}, + {word} ]",
                    f"[ {word} + {{F uh }} {word} ]",
                ]
            )
            lines.append((random.choice("AB"), " ".join(words) + ". /"))
        write_call(folder, number, lines)
    return folder
