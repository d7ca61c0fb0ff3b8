"""The model file: a TFLite flatbuffer with a zip appended, as associated files are."""

import hashlib
import io
import json
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from unfalter.errors import UnfalterError
from unfalter.files import read_bytes
from unfalter.model.tagger import Policy
from unfalter.text.pieces import Vocabulary

NEWEST_FORMAT = 2
DEFAULT_MODEL = "default"
# The bundled file that `default` is another name for.
DEFAULT_STEM = "open"

_BUNDLED = Path(__file__).parents[1] / "models"
_DESCRIPTION, _VOCABULARY = "unfalter.json", "vocabulary.txt"
_TFLITE_MARK = b"TFL3"
# The zip's comment, and so the file's last bytes: this, then the SHA-256 of all before the digits.
_CHECKSUM_MARK = b"unfalter-sha256:"
_DIGITS = 64


@dataclass(frozen=True)
class Geometry:
    """The sizes that the step graph was built with."""

    causal_layers: int
    width: int
    context_words: int
    window_words: int


@dataclass(frozen=True)
class ModelFile:
    """All that a model file holds."""

    graph: bytes
    vocabulary: Vocabulary
    geometry: Geometry
    policy: Policy
    about: dict[str, Any]
    """Quantization, licence, credits, scores and recipe: for people, not for the decode loop."""
    format_version: int = 1

    def to_bytes(self) -> bytes:
        """The file's content, which is the same whenever these parts are."""
        policy = asdict(self.policy)
        if self.format_version == 1 and self.policy.caution == Policy.caution:
            del policy["caution"]  # Release 0.1.0 refuses a key that it does not know.
        description = {
            "format_version": self.format_version,
            "graph_bytes": len(self.graph),
            "geometry": asdict(self.geometry),
            "policy": policy,
            "about": self.about,
        }
        buffer = io.BytesIO(self.graph)
        with zipfile.ZipFile(buffer, "a") as archive:
            archive.writestr(zipfile.ZipInfo(_DESCRIPTION), json.dumps(description, indent=1))
            archive.writestr(zipfile.ZipInfo(_VOCABULARY), "\n".join(self.vocabulary.pieces))
            archive.comment = _CHECKSUM_MARK + b"0" * _DIGITS
        body = buffer.getvalue()[:-_DIGITS]
        return body + hashlib.sha256(body).hexdigest().encode()

    @classmethod
    def from_bytes(cls, data: bytes, source: str) -> "ModelFile":
        """Check a file in full before native code sees it: changed weights would load silently."""
        _check(data, source)
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                description = json.loads(archive.read(_DESCRIPTION))
                if (version := description["format_version"]) > NEWEST_FORMAT:
                    raise UnfalterError(
                        f"{source} has model format {version}, newer than the {NEWEST_FORMAT} "
                        "that this unfalter reads; upgrade unfalter"
                    )
                return cls(
                    data[: description["graph_bytes"]],
                    Vocabulary(archive.read(_VOCABULARY).decode().split("\n")),
                    Geometry(**description["geometry"]),
                    Policy(**description["policy"]),
                    description["about"],
                    version,
                )
        except (zipfile.BadZipFile, KeyError, TypeError, ValueError) as error:
            raise UnfalterError(
                f"{source} is damaged: its description cannot be read ({error}); convert it again"
            ) from None

    @classmethod
    def read(cls, path: Path) -> "ModelFile":
        """Read and check a file."""
        return cls.from_bytes(read_bytes(path), str(path))


def locate(model: str | Path) -> Path:
    """The path of a bundled model's name, or else the path as given."""
    bundled = {path.stem: path for path in sorted(_BUNDLED.glob("*.tflite"))}
    bundled = {DEFAULT_MODEL: _BUNDLED / f"{DEFAULT_STEM}.tflite"} | bundled
    path = bundled.get(model, Path(model)) if isinstance(model, str) else model
    if not path.exists():
        raise UnfalterError(
            f"no model {model}; give the path of a .tflite file or a bundled name "
            f"({', '.join(bundled)})"
        )
    return path


def _check(data: bytes, source: str) -> None:
    if data.endswith(_CHECKSUM_MARK, 0, -_DIGITS):
        if hashlib.sha256(memoryview(data)[:-_DIGITS]).hexdigest().encode() != data[-_DIGITS:]:
            raise UnfalterError(
                f"{source} is damaged: its checksum does not match; copy or convert it again"
            )
    elif data[4:8] != _TFLITE_MARK:
        raise UnfalterError(f"{source} is not a TFLite model; make one with 'unfalter convert'")
    elif b"unfalter" in data:
        # The graph's description, near its start, outlives a lost ending.
        raise UnfalterError(
            f"{source} is damaged: it is cut short or its end has changed; copy or convert it again"
        )
    else:
        raise UnfalterError(
            f"{source} is a TFLite model, but not one of unfalter's; make one with "
            "'unfalter convert'"
        )
