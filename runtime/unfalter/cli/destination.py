"""Where `unfalter clean` puts each file's clean text."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from unfalter.cli.console import write_output
from unfalter.errors import UnfalterError
from unfalter.files import BOM, check_output, encode_as, write_whole

STANDARD = "-"


class Destination(Protocol):
    """Takes each input's output as soon as it is ready."""

    paths: Sequence[Path]
    """The files that it may write."""

    def write(self, name: str, text: str, bom: bool) -> None:
        """Take the output for the input `name`, which began with a BOM if `bom`."""

    def close(self, complete: bool) -> None:
        """Finish. `complete` says that no input failed."""


class Joined:
    """One output after another, on standard output or in one file."""

    def __init__(self, path: Path | None, encoding: str) -> None:
        self.paths: Sequence[Path] = [path] if path else []
        self._encoding, self._held = encoding, list[str]()
        self._is_first, self._line_is_open = True, False

    def write(self, name: str, text: str, bom: bool) -> None:
        """Start the output on a line of its own."""
        put = self._held.append if self.paths else write_output
        put(BOM * (bom and self._is_first) + "\n" * self._line_is_open + text)
        self._is_first, self._line_is_open = False, bool(text) and not text.endswith("\n")

    def close(self, complete: bool) -> None:
        """A file that would lack one of its inputs is not written."""
        for path in self.paths if complete else ():
            write_whole(path, encode_as("".join(self._held), self._encoding, str(path)))


class Separate:
    """A file for each input."""

    def __init__(self, targets: dict[str, Path], encoding: str) -> None:
        self._targets, self._encoding = targets, encoding
        self.paths: Sequence[Path] = list(targets.values())

    def write(self, name: str, text: str, bom: bool) -> None:
        """Write the input's own file."""
        write_whole(self._targets[name], encode_as(BOM * bom + text, self._encoding, name))

    def close(self, complete: bool) -> None:
        """Each file is finished already."""


def choose(
    names: Sequence[str],
    output: str | None,
    in_place: bool,
    overwrite: bool,
    suffix: str,
    encoding: str,
) -> Destination:
    """The destination that the options name. `suffix` is added to the names in a folder.

    Files are written in `encoding`, and standard output is always UTF-8.
    """
    is_folder = output is not None and (output.endswith(("/", os.sep)) or Path(output).is_dir())
    if not in_place and not is_folder:
        path = None if output in (None, STANDARD) else Path(str(output))
        if path:
            check_output(path, overwrite)
        return Joined(path, encoding)
    if STANDARD in names:
        raise UnfalterError("standard input has no file name; give -o a file's name")
    if in_place:
        return Separate({name: Path(name) for name in names}, encoding)
    folder = Path(str(output))
    targets = {name: folder / (Path(name).name + suffix) for name in names}
    for path, count in Counter(targets.values()).items():
        if count > 1:
            raise UnfalterError(f"{count} inputs would be written to {path}; clean them apart")
    folder.mkdir(parents=True, exist_ok=True)
    for path in targets.values():
        check_output(path, overwrite)
    return Separate(targets, encoding)
