import json
from random import Random

import pytest

from support import DATA, needs_corpus
from unfalter import UnfalterError
from unfalter_corpora import excerpt
from unfalter_corpora.alignment import align_by_deletion, common_words, label_cuts
from unfalter_corpora.readers import ami, disfl_qa, earnings, plain_text

TYPES = ["repeat", "reparandum", "reparans", "hesit", "mistake", "stutter"]


def write_meeting(folder, name):
    """`I , uh I s- saw a L_C_D_`, with a repeat, a stutter and a grammar correction."""

    def save(file, body):
        root = f'<nite:root xmlns:nite="http://nite.sourceforge.net/">{body}</nite:root>'
        (folder / file).write_text(root)

    def node(kind, first=None, inner=""):
        pointer = f'<nite:pointer role="dsfl-type" href="t#id(t{TYPES.index(kind)})"/>'
        child = "" if first is None else f'<nite:child href="w#id(w{first})"/>'
        return f"<dsfl>{pointer}{child}{inner}</dsfl>"

    save("dsfl-types.xml", "".join(f'<t nite:id="t{i}" name="{x}"/>' for i, x in enumerate(TYPES)))
    words = ["I", ",", "uh", "I", "s", "saw", "a", "L_C_D_"]
    save(
        f"{name}.A.words.xml",
        "".join(
            f'<w nite:id="w{i}" trunc="{str(x == "s").lower()}">{x}</w>'
            for i, x in enumerate(words)
        )
        + '<vocalsound nite:id="w8"/>',
    )
    save(f"{name}.A.dialog-act.xml", '<dact><nite:child href="w#id(w0)..id(w8)"/></dact>')
    repeat = node("repeat", inner=node("reparandum", 0) + node("reparans", 3) + node("hesit", 2))
    save(
        f"{name}.A.disfluency.xml",
        repeat + node("stutter", 4) + node("mistake", inner=node("reparandum", 6)),
    )


def test_ami_labels_and_splits(tmp_path):
    write_meeting(tmp_path, "ES2002a")
    (utterance,) = ami.read(tmp_path, "train").utterances
    assert [token.key for token in utterance.tokens] == ["i", "uh", "i", "s", "saw", "a", "lcd"]
    assert utterance.labels == (1, 2, 0, 1, 0, 0, 0)
    assert (utterance.tokens[0].comma, utterance.tokens[3].cut_off) == (True, True)
    with pytest.raises(UnfalterError, match="no AMI dev"):
        ami.read(tmp_path, "dev")
    (tmp_path / "ES2002a.A.words.xml").write_text("<broken")
    with pytest.raises(UnfalterError, match=r"words\.xml is not XML"):
        ami.read(tmp_path, "train")


@needs_corpus("ami")
def test_the_excerpt_is_from_ami_dev():
    def labelled(corpus):
        return {(tuple(token.key for token in u.tokens), u.labels) for u in corpus.utterances}

    assert labelled(excerpt.read()) < labelled(ami.read(DATA / "ami", "dev"))


@pytest.mark.parametrize(
    ("verbatim", "edited", "labels"),
    [
        ("the the end", "the end", "100"),
        ("in the north no wait the south", "in the south", "0112200"),
        ("who er i mean what is it", "what is it", "1222000"),
        ("it is um late", "it is late", "0030"),
        ("what is the a b the c", "what is the a c", "0000110"),
    ],
)
def test_labels_by_alignment(verbatim, edited, labels):
    keys = verbatim.split()
    assert "".join(map(str, label_cuts(keys, align_by_deletion(keys, edited.split())))) == labels


def test_common_words_is_the_longest_common_subsequence():
    random = Random(0)
    for _ in range(50):
        first, second = (random.choices("abc", k=random.randint(0, 12)) for _ in range(2))
        row = [0] * (len(second) + 1)
        for word in first:
            above = row[:]
            for at, other in enumerate(second):
                row[at + 1] = above[at] + 1 if word == other else max(above[at + 1], row[at])
        assert common_words(first, second) == row[-1]


def test_disfl_qa_counts_what_it_cannot_align(tmp_path):
    pairs = {
        "a": {"original": "Who won?", "disfluent": "What, no, who won?"},
        "b": {"original": "When did it end?", "disfluent": "Where did it end, no, when?"},
    }
    (tmp_path / "dev.json").write_text(json.dumps(pairs))
    corpus = disfl_qa.read(tmp_path, "dev")
    assert [each.labels for each in corpus.utterances] == [(1, 2, 0, 0)]
    assert corpus.faults == {disfl_qa.UNALIGNED: 1}
    (tmp_path / "dev.json").write_text("[1]")
    with pytest.raises(UnfalterError, match="not Disfl-QA's JSON"):
        disfl_qa.read(tmp_path, "dev")


def test_earnings_calls_are_paired(tmp_path):
    header = "token|speaker|ts|endTs|punctuation|prepunctuation\n"
    for version, rows in (
        ("verbatim", 'Uh|0|||,|\nyes|0|||.|\nHi|1||||"\n'),
        ("nonverbatim", "Yes|0|||.|\n"),
    ):
        (tmp_path / f"{version}_transcripts").mkdir()
        (tmp_path / f"{version}_transcripts" / "1.nlp").write_text(header + rows)
    assert earnings.read(tmp_path) == [("1", 'Uh, yes.\n"Hi', "Yes.")]
    with pytest.raises(UnfalterError, match="no call in both"):
        earnings.read(tmp_path / "verbatim_transcripts")


def test_plain_text_is_split_into_sentences():
    found = plain_text.sentences("Ask Dr. Lee. Now <laugh>\r\n\r\ngo")
    assert [[token.key for token in each] for each in found] == [
        ["ask", "dr", "lee"],
        ["now"],
        ["go"],
    ]
