"""The texts and the calls that the vectors cover."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from unfalter.files import read_text
from unfalter_corpora import excerpt

Call = dict[str, Any]
Script = dict[str, Any]

UNICODE = [
    "The caf\u00e9, the cafe\u0301 is \ufb01ne, uh, \uff26\uff29\uff2e\uff25.",
    "I don\u2019t, I don't think \u201cit\u2019s\u201d, um, re\u2011 ready\u2026",
    "um\u00a0we\u2003we\u0085left\u001cat\u3000noon\u2029so\r\rso\r\n\r\nit ended",
    "Um, \u01c6ungla \U0001f600 \U0001f600 \U0001d400\U0001d401 a\U00010400b \u0130stanbul",
    "Uh, \u00dfo \u039f\u0394\u039f\u03a3 \u4f60\u597d \u0928\u092e\u0938\u094d \u00bd \u2163.",
    "an antidisestablishmentarianism zzqxjzzqxjzzq " + "x" * 49 + " it it's it'll re rearrange",
]
# Words that some guard or some rule for cuts looks at.
_TRICKY_WORDS = """
i I I, the The, we a A b b- but to of one one two two 4 3.5 mm Ah oh Oh, point twenty-one um Um,
um, Um. uh, UM ER uh huh uh-huh err err, no wait sorry mean Yes, However, really, home. left,
late? Dr. p.m. J. so... so; Ann: New York, York "um" "Um, it," it." (uh um) [both laugh] `make uh`
= + dot x.com ann@ex.org --all - , ... \u2014 'cause goin' **um go** nous de um caf\u00e9
tiramisu \u0434\u0430 \u00e9a \ufb01ne iPhone \u266a you know
we\u2014we I-I b-b-bridge is\u2014uh\u2014out re-read %HESITATION [UH] ummmm uh... Hi Sam, in Blue.
"""
TRICKY = _TRICKY_WORDS.split()
_SPACES = [*" " * 12, "\n", "\n\n", "  ", "\r\n"]


def tricky_text(random: Random, words: int) -> str:
    """Random words, often with near neighbours in the list, which make sense together."""
    at, parts = random.randrange(len(TRICKY)), []
    for _ in range(words):
        at += random.choice((0, 1, 1, 1, -1, 2, random.randrange(len(TRICKY))))
        parts.append(random.choice(_SPACES) + TRICKY[at % len(TRICKY)])
    return "".join(parts)[1:]


def read_cases(path: Path) -> list[dict[str, str]]:
    """The inputs that were once reported as wrong."""
    return [json.loads(line) for line in read_text(path).splitlines()]


def scripts(cases: list[dict[str, str]]) -> Iterator[Script]:
    """Each is a name, a cleaner's options, and calls on one stream."""
    for number, case in enumerate(cases, 1):
        words = case["input"].split(" ")
        growing = [_call("update", " ".join(words[:count])) for count in range(1, len(words))]
        calls = [*growing, _call("update", case["input"], final=True)]
        yield _script(f"case {number}, {case['kind']}", calls, level=case.get("level", "repairs"))
    yield _script("unicode", [_call("update", text, final=True) for text in UNICODE])
    speech = [token.key for each in excerpt.read().scored() for token in each.tokens]
    for patience in (0, 0.35, 2):
        calls = [_call("append", word) for word in speech[:24]]
        calls += [_call("flush"), _call("reset"), _call("append", "um yes", final=True)]
        yield _script(f"patience {patience}", calls, patience=patience, keep=["um", "you said"])
    deep = [speech[:480], speech[:470], speech[:400] + speech[:3], speech[:520]]
    yield _script("long stream", [_call("update", " ".join(words)) for words in deep])
    calls = []
    for start in range(0, 800, 100):
        calls += [_call("append", " ".join(speech[start : start + 100])), _call("take_committed")]
    calls += [_call("update", " ".join(speech[:800] + speech[:60]))]
    calls += [_call("update", " ".join(speech[3:805]), final=True), _call("take_committed")]
    yield _script("long stream, handed over", calls)
    random = Random(0)
    for number in range(8):
        yield _script(f"revisions {number}", list(_revisions(random, speech, taking=number > 3)))


def _revisions(random: Random, speech: list[str], taking: bool) -> Iterator[Call]:
    words: list[str] = []
    for _ in range(8):
        start = random.randrange(len(speech))
        new = [*speech[start : start + random.randint(0, 12)], tricky_text(random, 2)]
        kept = max(0, len(words) - random.choice((0, 0, 1, 3, 20)))
        words = words[random.random() < 0.2 : kept] + new
        yield _call("update", " ".join(words))
        if taking:
            yield _call("take_committed")
    yield _call("append", "", final=True)


def _call(method: str, text: str | None = None, final: bool = False) -> Call:
    return {"call": method} | ({} if text is None else {"words": text, "final": final})


def _script(name: str, calls: list[Call], **options: object) -> Script:
    return {"name": name, "level": "repairs", **options, "calls": calls}
