"""Inputs that this tool, or others like it, once got wrong. They are model-written."""

import json

import pytest

from support import ROOT
from unfalter import Cleaner

# Judgements that the bundled model gets wrong, by their inputs. No case of tokens or punctuation
# may be listed here.
MISJUDGED = {
    "The committee approved the budget budget for next year.": "it takes the repeat to be meant",
    "The point is that you know the rules.": "it takes 'you know' for a marker",
}


def cases():
    for name in ("text", "reported"):
        lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text(encoding="utf-8")
        for case in map(json.loads, lines.splitlines()):
            reason = MISJUDGED.get(case["input"])
            marks = [pytest.mark.xfail(reason=reason)] if reason else []
            yield pytest.param(case, id=f"{name}-{case['kind']}", marks=marks)


@pytest.mark.parametrize("case", list(cases()))
def test_case(case):
    cleaner = Cleaner(level=case.get("level", "repairs"), loops="--loops" in case.get("args", ()))
    assert cleaner.clean(case["input"]).text == case["expected"]
