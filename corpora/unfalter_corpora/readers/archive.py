"""The files of a corpus, from a folder or a zip alike."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from unfalter.errors import UnfalterError
from unfalter.files import read_bytes


def members(path: Path, wanted: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    """The path and content of each file whose bare name is `wanted`, in order of that name."""
    if path.is_dir():
        for file in sorted(path.rglob("*"), key=lambda file: file.name):
            if wanted(file.name):
                yield str(file), read_bytes(file)
    elif path.exists():
        try:
            with zipfile.ZipFile(path) as archive:
                names = map(PurePosixPath, archive.namelist())
                for member in sorted(names, key=lambda member: member.name):
                    if wanted(member.name):
                        yield f"{path}/{member}", archive.read(str(member))
        except (zipfile.BadZipFile, zlib.error, OSError) as error:
            raise UnfalterError(
                f"{path} is not a folder or a readable zip ({error}); give the corpus as its "
                "publisher ships it"
            ) from None
    else:
        raise UnfalterError(f"no corpus at {path}; give the folder or zip that holds it")
