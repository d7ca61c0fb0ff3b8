"""Where `unfalter clean` puts each file's clean text."""

import codecs
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

from unfalter.cli.console import write_output
from unfalter.errors import UnfalterError
from unfalter.files import check_output, encode, write_whole

STANDARD = "-"


class Destination(Protocol):
    """Takes each input's output as soon as it is ready."""

    paths: Sequence[Path]
    """The files that it may write."""

    def write(self, name: str, parts: Iterable[str], bom: bool) -> None:
        """Take the output for the input `name`, which began with a BOM if `bom`."""

    def close(self, complete: bool) -> None:
        """Finish. `complete` says that no input failed."""


class Joined:
    """One output after another, on standard output or in one file."""

    def __init__(self, path: Path | None) -> None:
        self.paths: Sequence[Path] = [path] if path else []
        self._held: list[bytes] = []
        self._count, self._line_is_open = 0, False

    def write(self, name: str, parts: Iterable[str], bom: bool) -> None:
        """Start the output on a line of its own."""
        self._put("\ufeff" * (bom and not self._count) + "\n" * self._line_is_open)
        self._count, self._line_is_open = self._count + 1, False
        for part in filter(None, parts):
            self._put(part)
            self._line_is_open = not part.endswith("\n")

    def _put(self, text: str) -> None:
        if self.paths:
            self._held.append(encode(text))
        else:
            write_output(text)

    def close(self, complete: bool) -> None:
        """An output that lacks one of its inputs never takes the place of an older one."""
        for path in self.paths if self._count else ():
            if not complete and path.is_file():
                raise UnfalterError(f"{path} is left as it was, since an input failed")
            write_whole(path, b"".join(self._held))


class Separate:
    """A file for each input."""

    def __init__(self, targets: dict[str, Path]) -> None:
        self._targets = targets
        self.paths: Sequence[Path] = list(targets.values())

    def write(self, name: str, parts: Iterable[str], bom: bool) -> None:
        """Write the input's own file."""
        write_whole(self._targets[name], codecs.BOM_UTF8 * bom + b"".join(map(encode, parts)))

    def close(self, complete: bool) -> None:
        """Each file is finished already."""


def choose(
    names: Sequence[str], output: str | None, in_place: bool, overwrite: bool, suffix: str
) -> Destination:
    """The destination that the options name. `suffix` is added to the names in a folder."""
    is_folder = output is not None and (output.endswith(("/", os.sep)) or Path(output).is_dir())
    if not in_place and not is_folder:
        path = None if output in (None, STANDARD) else Path(str(output))
        if path:
            check_output(path, overwrite)
        return Joined(path)
    if STANDARD in names:
        raise UnfalterError("standard input has no file name; give -o a file's name")
    if in_place:
        return Separate({name: Path(name) for name in names})
    folder = Path(str(output))
    targets = {name: folder / (Path(name).name + suffix) for name in names}
    for path, count in Counter(targets.values()).items():
        if count > 1:
            raise UnfalterError(f"{count} inputs would be written to {path}; clean them apart")
    folder.mkdir(parents=True, exist_ok=True)
    for path in targets.values():
        check_output(path, overwrite)
    return Separate(targets)
