"""Disfl-QA: questions with written-in corrections, beside the originals."""

import json
from collections import Counter
from pathlib import Path

from unfalter.errors import UnfalterError
from unfalter.files import decode
from unfalter.text.words import Token, tokenize
from unfalter_corpora.alignment import align_by_deletion, label_cuts
from unfalter_corpora.readers.archive import members
from unfalter_corpora.utterance import Corpus, Split, from_labels

LICENCE = "CC-BY-4.0"
CREDIT = "Disfl-QA: Gupta et al. 2021"
UNALIGNED = "pair that deletion cannot align"


def read(path: Path, split: Split) -> Corpus:
    """The pairs that deletion alone can align, with labels derived from the alignment."""
    utterances = []
    faults: Counter[str] = Counter()
    for name, data in members(path, lambda name: name == f"{split}.json"):
        try:
            pairs = [
                (key, _tokens(pair["disfluent"]), _tokens(pair["original"]))
                for key, pair in json.loads(decode(data, name)).items()
            ]
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise UnfalterError(
                f"{name} is not Disfl-QA's JSON of 'original' and 'disfluent' pairs ({error}); "
                "use the file as it is published"
            ) from None
        for question, tokens, original in pairs:
            keys = [token.key for token in tokens]
            kept = align_by_deletion(keys, [token.key for token in original])
            if kept:
                utterances.append(from_labels(tokens, label_cuts(keys, kept), question))
            else:
                faults[UNALIGNED] += 1
    if not utterances:
        raise UnfalterError(f"{path} has no Disfl-QA {split}.json; give the folder that holds it")
    return Corpus("disfl_qa", split, LICENCE, CREDIT, utterances, faults)


def _tokens(text: str) -> list[Token]:
    return [token for token in map(tokenize, text.split()) if token.key]
