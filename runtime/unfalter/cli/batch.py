"""Reading and cleaning the files of `unfalter clean`, in order, on one core or on several."""

import os
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from unfalter.cleaner import Cleaner
from unfalter.cli.destination import STANDARD
from unfalter.errors import UnfalterError
from unfalter.files import BOM, decode_as, read_lines
from unfalter.formats.choice import Cleaned, Format, clean_as

if TYPE_CHECKING:
    from unfalter.cli.workers import Start

# Starting a process takes about as long as cleaning half of this.
_BYTES_PER_WORKER = 8_000
# So that the other workers go on while one has a long file, and memory stays bounded.
_FILES_AHEAD_PER_WORKER = 4


class Finished(NamedTuple):
    """One input, cleaned."""

    source: str
    """Its name in messages."""
    heard: str
    has_bom: bool
    cleaned: Cleaned


def clean_all(
    names: Sequence[str],
    form: Format | None,
    encoding: str,
    load: Callable[[], Cleaner],
    jobs: int | None,
) -> Generator[Finished | UnfalterError, None, None]:
    """Each input's result, or what is wrong with it. `jobs` is by default the number of cores."""
    cleaner = load()  # Also with workers, so that a bad model is refused once.
    size = sum(os.path.getsize(name) for name in names if os.path.isfile(name))  # noqa: PTH113, PTH202
    count = min(jobs or os.cpu_count() or 1, len(names), size // _BYTES_PER_WORKER)
    pool: AbstractContextManager[Start]
    if count > 1:
        from unfalter.cli.workers import workers

        pool, ahead = workers(count, load), count * _FILES_AHEAD_PER_WORKER
    else:
        pool, ahead = nullcontext(lambda form, *file: partial(clean_as, form, cleaner, *file)), 0
    with pool as start:
        pending: deque[Callable[[], Finished | UnfalterError]] = deque()
        for name in names:
            pending.append(_begin(name, form, encoding, start))
            if len(pending) > ahead:
                yield pending.popleft()()
        while pending:
            yield pending.popleft()()


def _begin(
    name: str, form: Format | None, encoding: str, start: "Start"
) -> Callable[[], Finished | UnfalterError]:
    source = "standard input" if name == STANDARD else name
    try:
        data = b"".join(read_lines(None if name == STANDARD else Path(name)))
        text = decode_as(data, encoding, source)
    except UnfalterError as error:
        unreadable = error
        return lambda: unreadable
    text, has_bom = text.removeprefix(BOM), text.startswith(BOM)
    wait = start(form, text, source)

    def finish() -> Finished | UnfalterError:
        try:
            return Finished(source, text, has_bom, wait())
        except UnfalterError as error:
            return error

    return finish
