"""Cleaning several files at once, each whole in one process, so that no result changes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial

from unfalter.cleaner import Cleaner
from unfalter.errors import UnfalterError
from unfalter.formats.choice import Cleaned, Format, clean_as

# Takes a file's format, text and name, and gives what waits for its result.
Start = Callable[[Format | None, str, str], Callable[[], Cleaned]]

_cleaner: Cleaner  # A worker's own.


@contextmanager
def workers(count: int, load: Callable[[], Cleaner]) -> Iterator[Start]:
    """So many processes, each with the cleaner that `load` gives it."""
    # Forking would copy numpy's and LiteRT's threads in whatever state they are in.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), partial(_begin, load))
    try:
        yield lambda *file: pool.submit(_clean, *file).result
    except BrokenExecutor:
        raise UnfalterError(
            "a worker process was ended, perhaps for lack of memory; try --jobs 1"
        ) from None
    finally:
        # After Ctrl-C or a closed pipe, nobody wants the files that they are still on.
        for process in multiprocessing.active_children():
            process.terminate()
        pool.shutdown(cancel_futures=True)


def _begin(load: Callable[[], Cleaner]) -> None:
    global _cleaner
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _cleaner = load()


def _end_with_parent() -> None:
    """A pool's worker would wait for ever for a parent that has been killed."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _clean(form: Format | None, text: str, source: str) -> Cleaned:
    return clean_as(form, _cleaner, text, source)
