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

_SHORT_WORDS = 10_000
_WAYS = ("file", "append", "take_committed")


def _words(count: int) -> Iterator[str]:
    """Real speech with no sentence ends. Every 20th word is new, so that no cache flatters it."""
    for index, key in enumerate(islice(spoken_words(), count)):
        yield key + "".join(chr(97 + int(digit)) for digit in str(index)) * (index % 20 == 19)


def _microseconds_per_word(way: str, model: str, count: int) -> float:
    """CPU time, so that other work on the machine counts for little. Loading is left out."""
    if way == "file":
        with tempfile.TemporaryDirectory() as folder:
            heard, clean = Path(folder, "heard.txt"), Path(folder, "clean.txt")
            seconds = []
            for words in (0, count):
                heard.write_text(" ".join(_words(words)), encoding="utf-8")
                arguments = ["clean", str(heard), "-o", str(clean), "--overwrite", "--model", model]
                start = time.process_time()
                unfalter(arguments, standalone_mode=False)
                seconds.append(time.process_time() - start)
        return (seconds[1] - seconds[0]) / count * 1e6
    stream = options.load_cleaner(model, "repairs").stream()
    start = time.process_time()
    for word in _words(count):
        stream.append(word)
        if way == "take_committed":
            stream.take_committed()
    return (time.process_time() - start) / count * 1e6


@click.command()
@click.argument("ways", nargs=-1, type=click.Choice(_WAYS))
@click.option("--words", type=click.IntRange(min=1), default=1_000_000, show_default=True)
@options.model_option
def main(ways: tuple[str, ...], words: int, model: str) -> None:
    """Write a line of JSON for each of WAYS to give the words; by default, for all of them."""
    if len(ways) != 1:
        # A process each, since peak memory never comes down.
        for way in ways or _WAYS:
            command = [
                "-m",
                "unfalter_bench.speed.scale",
                way,
                "--words",
                str(words),
                "--model",
                model,
            ]
            subprocess.run([sys.executable, *command], check=True)
        return
    # The short input goes before and after, since a shared machine's speed drifts.
    before, long, after = (
        _microseconds_per_word(ways[0], model, count)
        for count in (_SHORT_WORDS, words, _SHORT_WORDS)
    )
    report = {
        "way": ways[0],
        "words": words,
        "word_us": long,
        "short_word_us": [before, after],
        "long_over_short": long / ((before + after) / 2),
        "peak_memory_mb": peak_memory_mb(),
    }
    write_output(json_line(report | describe_machine()))


if __name__ == "__main__":
    main()
