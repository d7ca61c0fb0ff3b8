"""Recognisers' and captioners' files that were once damaged, through the real command."""

import json

import pytest

from support import ROOT, run

LINES = (ROOT / "tests" / "cases" / "files.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "case", list(map(json.loads, LINES)), ids=lambda case: f"{case['kind']}-{case['name']}"
)
def test_case(case, tmp_path):
    name, content = case["name"], case["content"]
    arguments = [case.get("command", "clean"), *["--cuts", "cuts.json"] * ("cuts" in case)]
    if name != "-":
        (tmp_path / name).write_bytes(content.encode())
        arguments.append(name)
    done = run(*arguments, stdin=content, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert [wanted for wanted in case["has"] if wanted not in done.stdout] == []
    assert [unwanted for unwanted in case["lacks"] if unwanted in done.stdout] == []
    if case.get("unchanged"):
        assert done.stdout == content
    if "output" in case:
        assert done.stdout.strip() == case["output"]
    if "cuts" in case:
        cuts = json.loads((tmp_path / "cuts.json").read_text())
        assert [[cut["start"], cut["end"]] for cut in cuts] == case["cuts"]
