import shutil
from collections import Counter

import pytest

from support import DATA, needs_corpus, write_call
from unfalter import UnfalterError
from unfalter_corpora.readers import markup, swda
from unfalter_corpora.utterance import count_labels, run_together


def parse(*lines):
    faults = Counter()
    return list(markup.parse(lines, "A", faults)), faults


def spelled(utterance):
    marks = ("", "/R", "/I", "/F", "/M")
    return " ".join(
        t.key + marks[x] for t, x in zip(utterance.tokens, utterance.labels, strict=True)
    )


@pytest.mark.parametrize(
    ("text", "labelled"),
    [
        ("[ the real, + {F uh, } the main ] one /", "the/R real/R uh/I the main one"),
        ("{D Well, } {C and } {F uh } {E I mean } {A so } /", "well/M and uh/F i/F mean/F so"),
        ("[ a + {F uh } {D you know } b {F um } c ] /", "a/R uh/I you/I know/I b um/F c"),
        ("[ [ I, + {F uh } I ] was {F um } + we ] /", "i/R uh/I i/R was/R um/R we"),
        ("[ a + [ b + b ] c ] /", "a/R b/R b c"),
        ("[for, + for] it./", "for/R for it"),
        ("#so# <laughter> ((it)) <<a / b>> -- is *[[ [ slash + error ]] /", "so it is"),
        ("{Doorbell} go {pause} on /", "go on"),
    ],
)
def test_labels(text, labelled):
    utterances, faults = parse(text)
    assert ([spelled(utterance) for utterance in utterances], faults) == ([labelled], Counter())


def test_onsets_follow_their_words_when_partial_ones_are_dropped():
    (utterance,), _ = parse("th- [ I, + {F uh } w- we go ] on [ and + ] /")
    assert utterance.repair_onsets == (None, 3, 3, None, None, None, None, None)
    scored = utterance.as_scored()
    assert spelled(scored) == "i/R uh/I we go on and/R"
    assert scored.repair_onsets == (2, 2, None, None, None, None)
    assert scored.in_repair == (False, False, True, True, False, False)
    assert not any(token.comma for token in scored.tokens)
    assert run_together([scored, scored])[0].repair_onsets[6:8] == (8, 8)


def test_units_are_joined_while_a_repair_is_open():
    utterances, _ = parse("[ it was, - /", "+ it is ] fine. /", "Yes. /")
    assert [spelled(utterance) for utterance in utterances] == ["it/R was/R it is fine", "yes"]


def test_a_malformed_mark_is_counted_and_harms_only_its_utterance():
    utterances, faults = parse("[ [ a, + a ] b /", *["c /"] * 5, "d ] + e /")
    assert [spelled(utterance) for utterance in utterances] == ["a/R a b", *"ccccc", "d e"]
    assert faults == {"[ without ]": 1, "[ without +": 1, "] without [": 1, "+ without [": 1}


def test_a_folder_and_a_zip_give_the_same_splits(tmp_path):
    folder = tmp_path / "swda"
    write_call(folder, 2005, [("A", "[ we, +"), ("B", "Uh-huh. /"), ("A", "we ] left. /")])
    write_call(folder, 4600, [("A", "Dev. /")])
    write_call(folder, 4100, [("A", "Test. /")])
    write_call(folder, 4300, [("A", "Neither. /")])
    shutil.make_archive(folder, "zip", tmp_path, "swda")
    for path in (folder, tmp_path / "swda.zip"):
        read = {split: swda.read(path, split).utterances for split in ("train", "dev", "test")}
        assert {split: list(map(spelled, read[split])) for split in read} == {
            "train": ["we/R we left", "uh-huh"],
            "dev": ["dev"],
            "test": ["test"],
        }


def test_a_file_saved_by_a_spreadsheet_reads_the_same(tmp_path):
    path = write_call(tmp_path, 4600, [("A", "[ we, + we ] left. /")])
    path.write_text('\ufeffCaller,Text,,\r\n,,,\r\nA ,"[ we, + we ] left. /",,\r\n\r\n', "utf-8")
    assert list(map(spelled, swda.read(tmp_path, "dev").utterances)) == ["we/R we left"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"caller;text\nA;hello /\n", "'caller' and 'text'"),
        (b"caller,text\nA,hello /\nB\n", "line 3"),
        (b'caller,text\nA,"hello /\n', "line 2"),
        (b"caller,text\nA,caf\xe9 /\n", "UTF-8"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, cause):
    write_call(tmp_path, 4600, []).write_bytes(content)
    with pytest.raises(UnfalterError, match=f"sw_0001_4600.*{cause}"):
        swda.read(tmp_path, "dev")


def test_a_wrong_place_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    for name, cause in (("gone", "no corpus"), ("", "no SwDA dev"), ("notes.txt", "readable zip")):
        with pytest.raises(UnfalterError, match=cause):
            swda.read(tmp_path / name, "dev")


# Another reader's counts: utterances, words, reparandum, interregnum, filler, marker.
REFERENCE = {
    "train": (176_509, 1_277_031, 57_837, 8_055, 41_453, 38_693),
    "dev": (10_460, 84_664, 4_263, 660, 3_205, 2_759),
    "test": (8_487, 67_019, 3_364, 578, 2_438, 2_174),
}


@needs_corpus("swda")
@pytest.mark.parametrize("split", REFERENCE)
def test_counts(split):
    corpus = swda.read(DATA / "swda", split)
    utterances = corpus.scored()
    labels = count_labels(utterances)
    reference = list(REFERENCE[split])
    surplus = reference.pop(2) - labels["reparandum"]
    others = (labels[name] for name in ("interregnum", "filler", "marker"))
    assert [len(utterances), labels.total(), *others] == pytest.approx(reference, rel=0.005)
    # That reader's reparanda run on for up to 60 words after a [ that has no +; ours do not.
    # The test split has no such bracket, so there the two must agree to the word.
    assert 0 <= surplus <= 60 * corpus.faults["[ without +"]
