import dataclasses
import zipfile

import pytest

from support import HEARD, MODELS, assert_refused, run
from unfalter import Cleaner, UnfalterError
from unfalter.model import model_file
from unfalter.model.model_file import ModelFile, locate

CONTENT = locate("default").read_bytes()
MODEL = ModelFile.from_bytes(CONTENT, "default")


def flipped(at):
    return CONTENT[:at] + bytes([CONTENT[at] ^ 1]) + CONTENT[at + 1 :]


BAD_FILES = {
    "a changed weight": (flipped(len(CONTENT) // 2), "checksum"),
    "a changed checksum": (flipped(len(CONTENT) - 2), "checksum"),
    "cut short": (CONTENT[: len(CONTENT) // 2], "damaged"),
    "one byte short": (CONTENT[:-1], "damaged"),
    "empty": (b"", "not a TFLite model"),
    "text": (b"hello there\n" * 20, "not a TFLite model"),
    "another model": (MODEL.graph.replace(b"unfalter", b"elsewise"), "not one of unfalter's"),
}


def test_the_bundled_file_is_small_and_self_contained():
    assert len(CONTENT) <= 3_600_000
    assert MODEL.to_bytes() == CONTENT
    assert zipfile.ZipFile(locate("default")).namelist() == ["unfalter.json", "vocabulary.txt"]
    assert MODEL.format_version == model_file.NEWEST_FORMAT
    assert round(MODEL.about["parameters"] / 1e6, 1) == 3.1


def test_default_and_open_are_one_file():
    assert locate("default") == locate("open")
    assert {path.name for path in locate("open").parent.iterdir()} == {"open.tflite", "mini.tflite"}


def test_a_format_1_file_is_written_as_it_was_released():
    content = (MODELS / "switchboard-0.1.0.tflite").read_bytes()
    assert ModelFile.from_bytes(content, "switchboard").to_bytes() == content


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_named(tmp_path, kind):
    content, cause = BAD_FILES[kind]
    path = tmp_path / "model.tflite"
    path.write_bytes(content)
    assert_refused(run("clean", "--model", path, stdin="hello"), str(path), cause)


def test_a_missing_file_is_named():
    assert_refused(run("inspect", "nowhere.tflite"), "no model nowhere.tflite", "default")


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    newer = dataclasses.replace(MODEL, format_version=model_file.NEWEST_FORMAT + 1)
    (tmp_path / "new.tflite").write_bytes(newer.to_bytes())
    with pytest.raises(UnfalterError, match=r"newer.*upgrade unfalter"):
        Cleaner(tmp_path / "new.tflite")


def test_a_graph_that_the_runtime_refuses_is_an_error(tmp_path):
    (tmp_path / "odd.tflite").write_bytes(dataclasses.replace(MODEL, graph=b"x" * 99).to_bytes())
    with pytest.raises(UnfalterError, match="cannot run this model"):
        Cleaner(tmp_path / "odd.tflite")


def test_a_loaded_file_can_be_overwritten(tmp_path, cleaner):
    path = tmp_path / "model.tflite"
    path.write_bytes(CONTENT)
    loaded = Cleaner(str(path))
    path.write_bytes(b"")
    assert loaded.clean(HEARD) == cleaner.clean(HEARD)
