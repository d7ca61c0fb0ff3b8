"""Every command, flag and JSON key of release 0.1.0."""

import json
import shlex
import subprocess
import sys
import tomllib

import click
import pytest
from click.testing import CliRunner

from released.calls import CALLS, MODEL, main_command, parameters, released
from released.comparison import lost
from support import ROOT, run

FLAGS = released("flags")


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_takes_what_it_took_and_needs_no_more(name):
    main = main_command()
    now = parameters(main.get_command(click.Context(main), name))
    for flag, was in FLAGS[name].items():
        assert set(was.get("choices", [])) <= set(now[flag].get("choices", [])), flag
        assert was["required"] or not now[flag]["required"], flag
        kept = {key: value for key, value in was.items() if key not in ("choices", "required")}
        assert list(lost(kept, now[flag], at=flag)) == []
    assert [flag for flag in now.keys() - FLAGS[name].keys() if now[flag]["required"]] == []


@pytest.mark.parametrize("name", FLAGS)
def test_the_calls_use_every_flag(name):
    lines = [shlex.split(call.line) for call in CALLS.values()]
    used = {word for command, *words in lines if command == name for word in words}
    used |= {"-o", "--output"} if used & {"-o", "--output"} else set()
    assert {flag for flag in FLAGS[name] if flag.startswith("-")} - used == {"--help"}


@pytest.mark.parametrize("name", CALLS)
def test_a_call_gets_the_answers_that_it_got(asked, name):
    answers, _ = asked(name)
    assert list(lost(released("commands")[name], answers, CALLS[name].slack)) == []


def test_the_report_shows_the_removed_words(asked):
    page = (asked("clean-reports")[1] / "c.html").read_text()
    for phrase in ("<html", "reparandum", "filler", "need"):
        assert phrase in page


def test_bench_follows_its_flags(asked):
    answers, folder = asked("bench")
    (report,), saved = answers["stdout"], json.loads((folder / "bench.json").read_text())
    assert (report["model"], report["words"], report["threads"]) == ("tiny.tflite", 20, 2)
    assert report["file_bytes"] == MODEL.stat().st_size
    assert report["baseline"]["window_words"] == 32
    assert report["against"]["latency_us.median"]["saved"] == saved["latency_us"]["median"]
    assert "<svg" in (folder / "speed.svg").read_text()


def test_convert_follows_its_flags(asked):
    facts = json.loads(run("inspect", asked("convert-options")[1] / "new.tflite", "--json").stdout)
    assert (facts["target"], facts["quantization"]) == ("litert", "full-int8")
    assert facts["scores"]["data"].startswith("pairs.csv dev")


def test_finetune_follows_its_flags(asked):
    answers, folder = asked("finetune")
    (report,) = answers["stdout"]
    facts = json.loads(run("inspect", folder / report["checkpoint"], "--json").stdout)
    # The bundled dictations, on which it rehearses, are Apache-2.0.
    assert set(facts["licences"]) == {"CC0-1.0", "CC-BY-4.0", "Apache-2.0"}
    assert "Acme" in facts["credits"]
    assert facts["recipe"]["train"]["epochs"] == 1
    assert facts["fine_tuning"]["after"] == report["after"]


def test_tune_follows_its_flags(asked):
    folder = asked("tune")[1] / "run"
    assert 5 <= tomllib.loads((folder / "best.toml").read_text())["loss"]["gamma"] <= 6
    assert [trial.name for trial in folder.glob("trial-*")] == ["trial-0"]


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_help_lists_the_commands(flag):
    lines = CliRunner().invoke(main_command(), [flag]).stdout.splitlines()
    assert set(FLAGS) <= {line.split()[0] for line in lines if line.strip()}


def module(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", *map(str, arguments)], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_python_m_unfalter():
    assert "version" in module("unfalter", "--version")


def test_python_m_vectors(tmp_path):
    cases, model = ROOT / "tests" / "cases" / "text.jsonl", ["--model", MODEL]
    module("unfalter_bench.vectors", "write", cases, tmp_path, "--rules", 1, *model)
    assert "results are the same" in module("unfalter_bench.vectors", "check", tmp_path, *model)


def test_python_m_runtimes(toy_corpus):
    printed = module(
        "unfalter_bench.runtimes", sys.executable, "--model", MODEL, "--data", toy_corpus
    )
    assert printed.startswith("100.000% of the labels agree on swda dev")


@pytest.mark.parametrize(
    ("new", "slack", "count"),
    [
        ({"a": [0.5], "b": True, "added": 1}, 0.0, 0),
        ({"a": [0.5]}, None, 1),
        ({"a": [], "b": 1}, None, 2),
        ({"a": [0.6, 0.7], "b": False}, None, 0),
        ({"a": [0.6, 0.7], "b": False}, 0.0, 3),
        ({"a": [0.6], "b": True}, 0.2, 0),
    ],
)
def test_the_comparison_allows_additions_and_no_losses(new, slack, count):
    assert len(list(lost({"a": [0.5], "b": True}, new, slack))) == count
