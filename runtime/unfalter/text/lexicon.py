"""The word lists in lexicon.txt."""

import re
from pathlib import Path

_TEXT = re.sub(r"#.*", "", Path(__file__).with_name("lexicon.txt").read_text(encoding="utf-8"))
_LISTS = {
    name: frozenset(word.replace("_", " ") for word in words.split())
    for name, words in re.findall(r"\[(\w+)\]([^\[]*)", _TEXT)
}

HESITATIONS = _LISTS["hesitations"]
NUMBERS = _LISTS["numbers"]
NUMBER_JOINERS = _LISTS["number_joiners"]
CORRECTIONS = _LISTS["corrections"]
ANSWERS = _LISTS["answers"]
BEFORE_UNITS = _LISTS["before_units"]
ADDRESS_WORDS = _LISTS["address_words"]
LEAD_ON = _LISTS["lead_on"]
INTRODUCTORY = _LISTS["introductory"]
CLAUSE_OPENERS = _LISTS["clause_openers"]
GREETINGS = _LISTS["greetings"]
CONTINUATIONS = _LISTS["continuations"]
ALWAYS_CAPITALISED = _LISTS["always_capitalised"]
STAND_INS = _LISTS["stand_ins"]
PREFIXES = _LISTS["prefixes"]
SAID_TWICE = _LISTS["said_twice"]
ENGLISH = _LISTS["english"]
SHARED = _LISTS["shared"]
OTHER_LANGUAGES = _LISTS["other_languages"] | _LISTS["short_lines"]
