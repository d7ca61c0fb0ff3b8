"""A short stretch of labelled AMI speech that ships with the package.

The demo, the benchmark and the converter's check run on it, so that none needs a corpus.
"""

from pathlib import Path

from unfalter.text.words import tokenize
from unfalter_corpora.readers import ami
from unfalter_corpora.utterance import Corpus, from_labels


def read() -> Corpus:
    """The excerpt. It is from a dev meeting, so no bundled model has trained on it."""
    utterances = []
    for line in (
        Path(__file__).with_name("ami_excerpt.tsv").read_text(encoding="utf-8").splitlines()
    ):
        if not line.startswith("#"):
            speaker, labels, text = line.split("\t")
            tokens = [tokenize(word) for word in text.split()]
            utterances.append(from_labels(tokens, [int(label) for label in labels], speaker))
    return Corpus("an excerpt of ami", "dev", ami.LICENCE, ami.CREDIT, utterances)
