import shutil

import pytest

from unfalter import UnfalterError
from unfalter_corpora.readers import gutenberg

PAGE = (
    "CHAPTER I\n\nShe went down to\nthe caf\xe9.  I--I cannot say.  Ah, there it is.\n"
    "Come here, come here!  He was go- going.\n \n1:1 In the beginning 1:2 was a list.\n"
)


@pytest.fixture
def shelf(tmp_path):
    folder = tmp_path / "gutenberg"
    folder.mkdir()
    for split, text in (("train", PAGE), ("dev", "Kept apart.")):
        for book in gutenberg.BOOKS[split]:
            (folder / f"{book}.txt").write_text(text, "latin-1", newline="\r\n")
    return folder


def sentences(path, split):
    utterances = gutenberg.read(path, split).utterances
    return {" ".join(token.key for token in utterance.tokens) for utterance in utterances}


def test_lines_are_unwrapped_and_a_characters_slips_are_left_out(shelf):
    wanted = {"chapter i", "she went down to the caf\xe9", "in the beginning was a list"}
    assert sentences(shelf, "train") == wanted
    assert sentences(shelf, "dev") == {"kept apart"}


def test_a_zip_reads_as_its_folder_does(shelf, tmp_path):
    archive = shutil.make_archive(tmp_path / "books", "zip", tmp_path, shelf.name)
    assert gutenberg.read(tmp_path / archive, "train") == gutenberg.read(shelf, "train")


def test_a_missing_book_is_named(shelf):
    (shelf / "austen-emma.txt").unlink()
    with pytest.raises(UnfalterError, match=r"no austen-emma\.txt"):
        gutenberg.read(shelf, "train")
