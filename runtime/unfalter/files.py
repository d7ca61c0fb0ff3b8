"""Reading text, and writing files whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from unfalter.errors import UnfalterError
from unfalter.limits import LINE_BYTES

BOM = "\ufeff"


def decode(data: bytes, source: str, first_line: int = 1) -> str:
    """UTF-8 bytes as text. `source` and `first_line` say where they are from, for the error."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = first_line + error.object.count(b"\n", 0, error.start)
        raise UnfalterError(
            f"{source}, line {line}: not UTF-8 text; save or convert it as UTF-8"
        ) from None
    return text


def decode_as(data: bytes, encoding: str, source: str) -> str:
    """A transcript's bytes as text, with its BOM if the codec leaves it."""
    advice = "name its encoding, such as --encoding utf-16 or --encoding cp1252"
    name = "UTF-8" if encoding == "utf-8" else encoding
    try:
        text = data.decode(encoding)
    except LookupError:
        raise UnfalterError(f"{encoding!r} is not a text encoding; {advice}") from None
    except UnicodeDecodeError as error:
        line = 1 + error.object.count(b"\n", 0, error.start)
        raise UnfalterError(f"{source}, line {line}: not {name} text; {advice}") from None
    except UnicodeError:
        raise UnfalterError(f"{source}: not {name} text; {advice}") from None
    # Any single-byte codec takes UTF-16, and makes every other character a NUL.
    if 4 * text.count("\0") > len(text):
        raise UnfalterError(
            f"{source}: not {name} text, as it is full of NULs; name its encoding, such as "
            "--encoding utf-16-le"
        )
    return text


def encode_as(text: str, encoding: str, source: str) -> bytes:
    """A transcript's text as bytes again."""
    try:
        return text.encode(encoding)
    except UnicodeError:
        # A capital can be missing where its small letter is not.
        raise UnfalterError(
            f"{source}: the clean text cannot be written as {encoding}; convert the file to UTF-8"
        ) from None


def encode(text: str) -> bytes:
    """Text as UTF-8. Half of a surrogate pair, which JSON can hold, is written as JSON does."""
    return text.encode(errors="backslashreplace")


def read_lines(path: Path | None) -> Iterator[bytes]:
    """The lines of a file, or of standard input, each as it arrives and within the limit."""
    source = path or "standard input"
    if path is None and sys.stdin is None:
        raise UnfalterError("cannot read standard input: it is closed")
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as file:
            for number, line in enumerate(iter(lambda: file.readline(LINE_BYTES + 1), b""), 1):
                if len(line) > LINE_BYTES:
                    raise UnfalterError(
                        f"{source}, line {number}: the line is over {LINE_BYTES:,} bytes; break it"
                    )
                yield line
    except OSError as error:
        raise _unreadable(source, error) from None


def _unreadable(source: Path | str, error: OSError) -> UnfalterError:
    return UnfalterError(f"cannot read {source}: {error.strerror}; check the path")


def read_bytes(path: Path) -> bytes:
    """A file's content."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise _unreadable(path, error) from None


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with its line ends as they are."""
    return decode(read_bytes(path), str(path))


def check_output(path: Path, overwrite: bool) -> None:
    """Refuse, before any work is spent, an output that could not or must not be written."""
    if path.is_dir():
        raise UnfalterError(f"{path} is a folder; name a file to write")
    if path.is_file() and not overwrite:
        raise UnfalterError(f"{path} already exists; choose another name or pass --overwrite")
    if not path.parent.is_dir():
        raise UnfalterError(f"cannot write {path}: no folder {path.parent}; create it first")


def write_whole(path: Path, data: bytes) -> None:
    """Replace `path` in one step, so that a crash leaves the old content or the new."""
    try:
        try:
            old = path.stat()
        except FileNotFoundError:
            old = None
        if old and not stat.S_ISREG(old.st_mode):
            # A pipe or a device, such as /dev/null, is written to and never replaced.
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data, old)
    except OSError as error:
        raise UnfalterError(
            f"cannot write {path}: {error.strerror}; choose another place"
        ) from None


def _replace(path: Path, data: bytes, old: os.stat_result | None) -> None:
    draft = path.with_name(f".{os.urandom(16).hex()}.partial")
    try:
        with draft.open("xb") as file:
            is_alike = old is None or _make_alike(draft, old)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if is_alike:
            draft.replace(path)
        else:
            # Only root can give a file away, so someone else's is written over where it is.
            with path.open("r+b") as shared:
                shared.write(data)
                shared.truncate()
    finally:
        draft.unlink(missing_ok=True)


def _make_alike(draft: Path, old: os.stat_result) -> bool:
    """Give a draft the old file's owner and mode, and say whether that is allowed."""
    new, is_allowed = draft.stat(), True
    if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except PermissionError:
            is_allowed = False
    draft.chmod(old.st_mode)
    return is_allowed
