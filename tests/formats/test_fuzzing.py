"""Damaged and outsized input to our own parsers: a result or a one-line error, and soon.

The inputs are seeded. UNFALTER_FUZZ_ROUNDS asks for more of them.
"""

import json
import os
import signal
from contextlib import contextmanager, suppress
from random import Random
from types import SimpleNamespace

import pytest

from formats.recorded import SESSIONS
from unfalter import UnfalterError, Word, clean_file
from unfalter.formats.messages import read_messages
from unfalter_bench.speed.transcripts import WRITERS, timed

ROUNDS = int(os.environ.get("UNFALTER_FUZZ_ROUNDS", 60))
# CPU time, and far more than any input needs. What is not linear takes minutes.
LIMIT_SECONDS = 10

SPEECH = timed([(0, "Um, we we left, uh."), (0, "Uh."), (1, "I-I saw the b-b-bridge um.")])
SCRAPS = [
    *("\n", "\r", "\r\n", "\n\n", " ", "\t", ":", "-->", "1", "00:00:01.000", "WEBVTT", "NOTE"),
    *(
        "<",
        ">",
        "<i>",
        "</i>",
        "<v A>",
        "</v>",
        "<00:01.000>",
        "&",
        "&amp;",
        "&#10;",
        "&#1;",
        "{\\",
    ),
    *(
        "[",
        "]",
        "(",
        ")",
        '"',
        ",",
        ".",
        "-",
        "\u2014",
        "\u266a",
        " um ",
        "Ann: ",
        "\u00df",
        "\u0301",
    ),
]
VALUES = [
    None,
    True,
    -1,
    0,
    1.5,
    1e999,
    10**400,
    "",
    " ",
    ".",
    "um",
    "a b",
    "\ud800",
    [],
    [1],
    {},
    [{}],
]


@contextmanager
def soon():
    def fail(*_):
        pytest.fail(f"one input took over {LIMIT_SECONDS} s")

    before = signal.signal(signal.SIGVTALRM, fail)
    signal.setitimer(signal.ITIMER_VIRTUAL, LIMIT_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def scratched(random, text):
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(text) + 1)
        text = text[:at] + random.choice(["", *SCRAPS]) + text[at + random.choice([0, 0, 1, 9]) :]
    return text


def reshaped(random, text):
    """Still JSON, with some values missing, scratched or of another type."""
    root = json.loads(text)
    for _ in range(random.randint(1, 3)):
        holders, places = [root], []
        for holder in holders:
            keys = list(holder) if isinstance(holder, dict) else range(len(holder))
            places += [(holder, key) for key in keys]
            holders += [holder[key] for key in keys if isinstance(holder[key], dict | list)]
        if not places:
            break
        holder, key = random.choice(places)
        if random.random() < 0.2:
            del holder[key]
        elif isinstance(holder[key], str) and random.random() < 0.6:
            holder[key] = scratched(random, holder[key])
        else:
            holder[key] = json.loads(json.dumps(random.choice(VALUES)))
    return json.dumps(root)


def check_file(cleaner, text):
    try:
        with soon():
            cleaned = clean_file(text, cleaner)
    except UnfalterError as error:
        assert "\n" not in str(error)
        return
    assert all(cut.start is None or cut.start <= cut.end for cut in cleaned.cuts)
    if cleaned.format == "json":
        assert type(json.loads(cleaned.content)) is type(json.loads(text))
    assert len(cleaned.content) <= len(text) * 2


@pytest.mark.parametrize("maker", WRITERS)
def test_damaged_files(cleaner, maker):
    random, text = Random(maker), WRITERS[maker](SPEECH)
    for _ in range(ROUNDS):
        damage = reshaped if text.startswith("{") and random.random() < 0.9 else scratched
        check_file(cleaner, damage(random, text))


@pytest.mark.parametrize("maker", SESSIONS)
def test_damaged_messages(cleaner, maker):
    random = Random(maker)
    for _ in range(ROUNDS):
        lines = list(map(json.dumps, SESSIONS[maker]))
        at = random.randrange(len(lines))
        lines[at] = random.choice([reshaped, reshaped, scratched])(random, lines[at])
        sent = [line.encode() + b"\n" for line in lines]
        with soon(), suppress(UnfalterError):
            stream = cleaner.stream()
            for message in read_messages(sent, "json", "a", join=random.random() < 0.5):
                heard = [word.text for word in message.send(stream).words]
                assert heard == message.text.split()


class UmCutter:
    """Takes a cleaner's place where the time should be the parser's, and not the model's."""

    cuts_loops = False

    def clean(self, text):
        heard = text.split()
        words = [Word(each, "filler", each == "um", "committed") for each in heard]
        return SimpleNamespace(words=words, text=" ".join(each for each in heard if each != "um"))


RUNS = [
    *("1:", "\r", "\r ", " ", "\n", "<", "<a", "<v ", "<v A>", "<i>", "&a", "{\\", "A ", "a: "),
    *("-", "\u266a\n", "[ ", "um ", "<i>um</i> ", "um\n", "a\n"),
]


@pytest.mark.parametrize("run", RUNS, ids=ascii)
def test_a_long_run_in_a_cue(run):
    long = run * (10_000 if run.strip() and "\n" in run else 90_000 // len(run))
    cue = f"\n00:01.000 --> 00:02.000\n{long} um a\n"
    check_file(UmCutter(), f"WEBVTT\n{cue}{cue}")


@pytest.mark.parametrize("other", ["um ", "b ", "a b c ", ", ", "a:\n"], ids=ascii)
def test_long_copies_that_disagree(other):
    heard = {"text": other * 20_000, "segments": [{"text": "a um " * 20_000}]}
    check_file(UmCutter(), json.dumps(heard))
