"""`make scale`: the cost of a word in a long input, against a short one."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

from unfalter.cli import options
from unfalter.cli.console import json_line, write_output
from unfalter.cli.main import main as unfalter
from unfalter_bench.speed.latency import spoken_words
from unfalter_bench.speed.machine import describe_machine, peak_memory_mb
from unfalter_bench.speed.transcripts import WRITERS, timed

_SHORT_WORDS = 10_000
_LONG_WORDS = 1_000_000
# An hour of speech, and ten.
_SHORT_FILE_WORDS, _LONG_FILE_WORDS = 9_000, 90_000
_LINE_WORDS, _TURN_LINES = 10, 20
_WAYS = ("file", "append", "take_committed", *WRITERS)


def _words(count: int) -> Iterator[str]:
    """Real speech with no sentence ends. Every 20th word is new, so that no cache flatters it."""
    for index, key in enumerate(islice(spoken_words(), count)):
        yield key + "".join(chr(97 + int(digit)) for digit in str(index)) * (index % 20 == 19)


def _file(way: str, count: int) -> str:
    if way == "file":
        return " ".join(_words(count))
    words = list(_words(count))
    lines = (" ".join(words[at : at + _LINE_WORDS]) for at in range(0, count, _LINE_WORDS))
    spoken = timed((number // _TURN_LINES % 2, line) for number, line in enumerate(lines))
    return WRITERS[way](spoken) if spoken else ""


def _microseconds_per_word(way: str, model: str, count: int) -> float:
    """CPU time, so that other work on the machine counts for little. Loading is left out."""
    if way == "file" or way in WRITERS:
        with tempfile.TemporaryDirectory() as folder:
            heard, clean = Path(folder, "heard.txt"), Path(folder, "clean.txt")
            seconds = []
            for words in (0, count):
                heard.write_text(_file(way, words), encoding="utf-8")
                arguments = ["clean", str(heard), "-o", str(clean), "--overwrite", "--model", model]
                start = time.process_time()
                unfalter(arguments, standalone_mode=False)
                seconds.append(time.process_time() - start)
        return (seconds[1] - seconds[0]) / count * 1e6
    stream = options.load_cleaner(model, "repairs", options.Rules()).stream()
    start = time.process_time()
    for word in _words(count):
        stream.append(word)
        if way == "take_committed":
            stream.take_committed()
    return (time.process_time() - start) / count * 1e6


@click.command()
@click.argument("ways", nargs=-1, type=click.Choice(_WAYS))
@click.option(
    "--words",
    type=click.IntRange(min=1),
    help=f"[default: {_LONG_WORDS:,}, or {_LONG_FILE_WORDS:,} in a timed format]",
)
@options.model_option
def main(ways: tuple[str, ...], words: int | None, model: str) -> None:
    """Write a line of JSON for each of WAYS to give the words; by default, for all of them."""
    if len(ways) != 1:
        # A process each, since peak memory never comes down.
        for way in ways or _WAYS:
            command = ["-m", "unfalter_bench.speed.scale", way, "--model", model]
            command += ["--words", str(words)] if words else []
            subprocess.run([sys.executable, *command], check=True)
        return
    is_timed = ways[0] in WRITERS
    short = _SHORT_FILE_WORDS if is_timed else _SHORT_WORDS
    words = words or (_LONG_FILE_WORDS if is_timed else _LONG_WORDS)
    # The short input goes before and after, since a shared machine's speed drifts.
    before, short_memory_mb = _microseconds_per_word(ways[0], model, short), peak_memory_mb()
    long, after = (_microseconds_per_word(ways[0], model, count) for count in (words, short))
    report = {
        "way": ways[0],
        "words": words,
        "word_us": long,
        "short_word_us": [before, after],
        "long_over_short": long / ((before + after) / 2),
        "peak_memory_mb": peak_memory_mb(),
        "short_peak_memory_mb": short_memory_mb,
    }
    write_output(json_line(report | describe_machine()))


if __name__ == "__main__":
    main()
