"""The word lists in lexicon.toml. They are data, so that other runtimes can read the same file."""

import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))


def _words(*lists: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for words in lists for word in words.split())


NUMBERS = _words(_LISTS["numbers"])
NUMBER_JOINERS = _words(_LISTS["number_joiners"])
CORRECTIONS = _words(_LISTS["corrections"])
ANSWERS = _words(_LISTS["answers"])
BEFORE_UNITS = _words(_LISTS["before_units"])
ADDRESS_WORDS = _words(_LISTS["address_words"])
LEAD_ON = _words(_LISTS["lead_on"])
INTRODUCTORY = _words(_LISTS["introductory"])
CLAUSE_OPENERS = _words(_LISTS["clause_openers"])
ENGLISH = _words(_LISTS["english"])
SHARED = _words(_LISTS["shared"])
OTHER_LANGUAGES = _words(*_LISTS["other"].values())
