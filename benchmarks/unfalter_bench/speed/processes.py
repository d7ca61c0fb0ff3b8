"""What whole processes cost: starting cold, and cleaning in bulk."""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median

from unfalter.errors import UnfalterError
from unfalter_bench.speed.footprint import SENTENCE
from unfalter_corpora import excerpt

_BARE = ("-c", "import numpy, ai_edge_litert.interpreter")
_CLEAN = ("-m", "unfalter", "clean")
_FILES_A_CORE = 8


def start_up(model: str, repeats: int) -> dict[str, float | None]:
    """`unfalter clean` on one sentence against the bare imports, and the library's footprint."""
    bare, clean = [], []
    for _ in range(repeats):
        bare.append(_run(*_BARE)[0] * 1e3)
        clean.append(_run(*_CLEAN, "--model", model, given=SENTENCE)[0] * 1e3)
    footprint: dict[str, float | None] = json.loads(
        _run("-m", "unfalter_bench.speed.footprint", model)[1]
    )
    return footprint | {
        "bare_ms": median(bare),
        "clean_ms": median(clean),
        "clean_over_bare": median(clean) / median(bare),
    }


def bulk(model: str, words: int) -> dict[str, float]:
    """Words a second, start-up included: so many in one file, and so many a core in many files."""
    cores = os.cpu_count() or 1
    files = cores * _FILES_A_CORE
    with tempfile.TemporaryDirectory() as folder:

        def rate(count: int, each: int) -> float:
            paths, text = [Path(folder, f"{at}.txt") for at in range(count)], _transcript(each)
            for path in paths:
                path.write_text(text, encoding="utf-8")
            seconds, _ = _run(*_CLEAN, "--model", model, *map(str, paths))
            return count * len(text.split()) / seconds

        return {
            "one_file_words_per_second": rate(1, words),
            "many_files_words_per_second": rate(files, words // _FILES_A_CORE),
            "files": files,
        }


def _transcript(words: int) -> str:
    """Whole utterances of real speech, a line each, up to the first that passes so many words."""
    lines, utterances = [], cycle(excerpt.read().scored())
    while words >= 0:
        keys = [token.key for token in next(utterances).tokens]
        lines.append(" ".join(keys) + ".\n")
        words -= len(keys)
    return "".join(lines)


def _run(*arguments: str, given: str = "") -> tuple[float, bytes]:
    """The seconds that Python takes with these arguments, and what it writes."""
    start = time.perf_counter()
    command = [sys.executable, *arguments]
    done = subprocess.run(command, input=given.encode(), capture_output=True, check=False)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise UnfalterError(f"a process that was being timed failed: {said}")
    return time.perf_counter() - start, done.stdout
