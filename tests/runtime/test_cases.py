"""Inputs that word-list cleaners get wrong, on the bundled model."""

import json

import pytest

from support import ROOT
from unfalter import Cleaner

LINES = (ROOT / "tests" / "cases" / "text.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["kind"])
def test_case(case):
    cleaner = Cleaner(level=case.get("level", "repairs"))
    assert cleaner.clean(case["input"]).text == case["expected"]
