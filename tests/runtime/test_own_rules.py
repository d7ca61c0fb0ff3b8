"""The user's own rules, `remove` and `loops`, and recognisers' ways of writing a hesitation."""

import pytest

from support import assert_refused, run
from unfalter import Cleaner, UnfalterError


def test_listed_phrases_go_in_any_case_and_leave_clean_edges():
    cleaner = Cleaner(remove=["basically", "Sort of"])
    result = cleaner.clean("Basically, it is sort of done. They sort. Of course.")
    assert result.text == "It is done. They sort. Of course."
    assert [word.text for word in result.words if word.rule] == ["Basically,", "sort", "of"]


def test_keep_wins():
    cleaner = Cleaner(keep=["sort of thing"], remove=["sort of"])
    assert cleaner.clean("that sort of thing is sort of rare").text == "that sort of thing is rare"


def test_bad_lists_are_refused():
    with pytest.raises(TypeError, match="list"):
        Cleaner(remove="basically")
    with pytest.raises(UnfalterError, match="split it"):
        Cleaner(remove=["word " * 17])


def test_the_commands_take_the_rules(tmp_path):
    (tmp_path / "mine.txt").write_bytes(b"\xef\xbb\xbfkind of\r\n\r\nliterally\r\n")
    options = ["--remove", "basically", "--remove-file", tmp_path / "mine.txt", "--loops"]
    heard = "it is basically kind of literally shut" + " we went home" * 5 + "\n"
    for command in (["clean"], ["stream", "--format", "lines"]):
        assert run(*command, *options, stdin=heard).stdout == "it is shut we went home\n"
    assert_refused(run("clean", "--remove-file", tmp_path / "gone.txt"), "gone.txt")


@pytest.mark.parametrize(
    ("copy", "count"),
    [
        ("Thanks.", 30),
        ("Thank you for watching.", 3),
        ("We drove along the coast for most of the day and stopped twice to let the dog out.", 6),
    ],
)
def test_a_loop_keeps_one_copy_also_word_by_word(copy, count):
    cleaner, heard = Cleaner(loops=True), f"That is all. {f'{copy} ' * count}Goodbye."
    result = cleaner.clean(heard)
    assert result.text == f"That is all. {copy} Goodbye."
    assert {word.rule for word in result.words if word.removed} == {"loops"}
    stream = cleaner.stream()
    for word in heard.split():
        assert result.text.startswith(stream.append(word).committed)
    assert stream.append("", final=True) == result


@pytest.mark.parametrize("text", ["The code is 7 7 7 7 7 2.", "It was very very very cold."])
def test_what_people_say_over_is_no_loop(text):
    assert Cleaner(loops=True, level="fillers").clean(text).text == text


@pytest.mark.parametrize(
    "sound", ["%HESITATION", "[UH]", "[UM]", "<uh>", "ummmm", "uhhhh", "errrm"]
)
def test_a_tag_or_a_drawn_out_sound_is_a_filler(cleaner, sound):
    assert cleaner.clean(f"We sold the {sound} boat.").text == "We sold the boat."


def test_a_run_of_hesitations_longer_than_the_window_goes(cleaner):
    assert cleaner.clean("we " + "uh " * 100 + "left").text == "we left"
