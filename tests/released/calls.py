"""What release 0.1.0 was asked. `record.py` saved its answers, and the tests ask again.

The release has to run this file too, so it imports only what is public.
"""

import json
import shlex
import shutil
from contextlib import chdir
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple

import click
from click.testing import CliRunner

from unfalter import Cleaner
from unfalter_corpora import excerpt

HERE = Path(__file__).parent
FILES = HERE / "files"
MODEL = FILES / "tiny.tflite"


class Call(NamedTuple):
    """A command line, run in a copy of `files/`."""

    line: str
    stdin: str = ""
    answers: tuple[str, ...] = ("stdout",)
    """What is compared with the release's: standard output, or files that it writes."""
    slack: float | None = 0.0
    """How far a fraction in its JSON may move. With None, only keys and types are compared."""
    existing: str = ""
    """A file that is in the way."""


_CLEAN, _STREAM = "clean --model tiny.tflite", "stream --model tiny.tflite"
_LOG = (FILES / "log.jsonl").read_text()
_EVALUATE = "evaluate --data pairs.csv --json"
_BRIEFLY = "--set train.epochs=1 --set train.batch_words=64"
# The saved recipe names AMI, which a checkout lacks.
_ON_PAIRS = (
    "--recipe recipe.toml --data pairs.csv --set data.ami.reader=labelled "
    f"--set data.ami.licence=CC0-1.0 {_BRIEFLY}"
)
# On another CPU, a word that sits on a threshold may fall the other way.
_A_WORD = 0.05

CALLS = {
    "clean": Call(_CLEAN, "now we we need uh the remote\n"),
    "clean-json": Call(f"{_CLEAN} notes.txt --json"),
    "clean-level": Call(f"{_CLEAN} notes.txt --level fillers"),
    "clean-keep": Call(f"{_CLEAN} notes.txt --keep we,remote"),
    "clean-keep-file": Call(f"{_CLEAN} notes.txt --keep-file keep.txt"),
    "clean-diff": Call(f"{_CLEAN} notes.txt --diff"),
    "clean-format": Call(f"{_CLEAN} - --format srt", (FILES / "talk.srt").read_text()),
    "clean-in-place": Call(f"{_CLEAN} talk.vtt --in-place --jobs 1", answers=("talk.vtt",)),
    "clean-folder": Call(
        f"{_CLEAN} talk.srt talk.json -o out/ -j 2", answers=("out/talk.srt", "out/talk.json")
    ),
    "clean-overwrite": Call(
        f"{_CLEAN} notes.txt --output old --overwrite", answers=("old",), existing="old"
    ),
    "clean-refused": Call(f"{_CLEAN} notes.txt -o old", answers=("old",), existing="old"),
    "clean-wrong-argument": Call(f"{_CLEAN} --level most"),
    "clean-cuts": Call(f"{_CLEAN} talk.json talk.srt -o out/ --cuts c.json", answers=("c.json",)),
    "clean-reports": Call(f"{_CLEAN} talk.json --cuts c.txt --html c.html", answers=("c.txt",)),
    "stream": Call(_STREAM, _LOG),
    "stream-json": Call(f"{_STREAM} --format vosk --json --patience 0", _LOG),
    "stream-changes": Call(
        f"{_STREAM} --format words --changes --json --patience 0", "we we left.\nthey\nstayed\n\n"
    ),
    "stream-reopened": Call(
        f"{_STREAM} --format lines --json --patience 0", "we left. they\nyou left. they\n\n"
    ),
    "stream-level": Call(f"{_STREAM} --level fillers", _LOG),
    "stream-keep": Call(f"{_STREAM} --keep we --keep-file keep.txt", _LOG),
    "inspect": Call("inspect tiny.tflite --json"),
    "inspect-checkpoint": Call("inspect tiny.safetensors --json"),
    "check": Call("check pairs.csv --corpus labelled --show 2 --json"),
    "evaluate": Call(f"{_EVALUATE} --model tiny.tflite --patience 0", slack=_A_WORD),
    "evaluate-checkpoint": Call(f"{_EVALUATE} --model tiny.safetensors", slack=_A_WORD),
    "evaluate-baseline": Call(
        f"{_EVALUATE} --baseline repeats --corpus labelled --split dev --lookahead 1 --whole-sides",
        slack=1e-9,
    ),
    "evaluate-log": Call(
        "evaluate --corpus recognisers --data log.jsonl --model tiny.tflite --patience 0 --json",
        slack=1e-9,
    ),
    "bench": Call(
        "bench --model tiny.tflite --words 20 --threads 2 --baseline paper.tflite "
        "--against bench.json --compare --plot speed.svg --overwrite --json",
        slack=None,
        existing="speed.svg",
    ),
    "convert": Call("convert tiny.safetensors -o new.tflite", answers=()),
    "convert-options": Call(
        "convert tiny.safetensors --output new.tflite --overwrite --target litert --quantization "
        "full-int8 --calibration notes.txt --data pairs.csv --corpus labelled",
        answers=(),
        existing="new.tflite",
    ),
    "train": Call(
        f"train {_ON_PAIRS} -o run --overwrite",
        answers=("run/history.json",),
        slack=None,
        existing="run/finished",
    ),
    "train-finetune-recipe": Call(
        f"train --recipe finetune-recipe.toml --data pairs.csv --output run {_BRIEFLY}", answers=()
    ),
    "finetune": Call(
        "finetune --data pairs.csv --model tiny.safetensors --output run --licence CC0-1.0 "
        f"--credit Acme --overwrite --json {_BRIEFLY}",
        slack=None,
        existing="run/finished",
    ),
    "tune": Call(
        f"tune {_ON_PAIRS} --output run --minutes 10 --trials 1 --range loss.gamma=5:6", answers=()
    ),
}

_SLIPS = "now we we need uh the remote"
_GUARDED = [
    "it is uh-huh uh-huh good",
    "it is in the UM building",
    "we err on the safe side",
    "the battery has 5 Ah in it",
    "it is two two four",
    "it is spelled a n n a",
    "open `the the` file",
    "this is the one that we saw in Bora Bora",
    'he said "uh" again',
    "yo yo no quiero comer con ellos porque es muy tarde",
]
# A cleaner's options, and calls on one of its streams: the method, and then its arguments.
SCRIPTS = [
    ({}, [["update", text, True] for text in (_SLIPS, "The, uh, the case is red.", *_GUARDED)]),
    ({"level": "fillers"}, [["update", _SLIPS, True]]),
    ({"level": "repairs"}, [["update", "you know we need it", True]]),
    ({"level": "all"}, [["update", "you know we need it", True]]),
    ({"keep": ["uh"]}, [["update", _SLIPS, True]]),
    ({"patience": 2}, [["update", "we need the", False], ["flush"], ["append", "the case", True]]),
    (
        {"patience": 0},
        [
            ["update", "we need the", False],
            ["reset"],
            ["append", "we we left. they", False],
            ["update", "you you left. they", False],
            ["take_committed"],
            ["append", "uh stayed", True],
            ["take_committed"],
        ],
    ),
]


def released(name: str) -> dict:
    """One file of the release's answers."""
    return json.loads((HERE / "answers" / f"{name}.json").read_text())


def main_command() -> click.Group:
    """`unfalter`, found as its installed script finds it."""
    (script,) = entry_points(group="console_scripts", name="unfalter")
    return script.load()


def parameters(command: click.Command) -> dict[str, dict]:
    """What a command takes, by each spelling of a flag and by the place of an argument."""
    found, places = {}, 0
    for parameter in command.get_params(click.Context(command, **command.context_settings)):
        info, names = parameter.to_info_dict(), parameter.opts
        if isinstance(parameter, click.Argument):
            places += 1
            names = [f"argument {places}"]
        facts = {key: info.get(key, False) for key in ("required", "is_flag", "multiple", "nargs")}
        if isinstance(info["default"], str | int | float):
            facts["default"] = info["default"]
        if "choices" in info["type"]:
            facts["choices"] = list(info["type"]["choices"])
        found |= dict.fromkeys(names, facts)
    return found


def ask(call: Call, folder: Path) -> tuple[dict, str]:
    """The exit status and the answers, and beside them what went wrong if anything did."""
    shutil.copytree(FILES, folder, dirs_exist_ok=True)
    with chdir(folder):
        if call.existing:
            Path(call.existing).parent.mkdir(exist_ok=True)
            Path(call.existing).write_text("in the way")
        done = CliRunner().invoke(
            main_command(), shlex.split(call.line), call.stdin, catch_exceptions=False
        )
        answers = {"status": done.exit_code}
        for name in call.answers:
            if name == "stdout":
                lines = done.stdout.splitlines()
                answers[name] = list(map(json.loads, lines)) if "--json" in call.line else lines
            elif Path(name).exists():
                text = Path(name).read_text()
                answers[name] = json.loads(text) if name.endswith(".json") else text
    return answers, done.stderr


def play(options: dict, calls: list[list]) -> list[dict | None]:
    """Each call's result."""
    stream = Cleaner(MODEL, **options).stream()
    results = [getattr(stream, method)(*arguments) for method, *arguments in calls]
    return [None if result is None else result.to_dict() for result in results]


def meeting_labels(model: Path) -> str:
    """A digit for the label of each word of the AMI excerpt."""
    labels, cleaner = ["fluent", "reparandum", "interregnum", "filler", "marker"], Cleaner(model)
    texts = (" ".join(token.key for token in each.tokens) for each in excerpt.read().scored())
    return "".join(str(labels.index(w.label)) for text in texts for w in cleaner.clean(text).words)
