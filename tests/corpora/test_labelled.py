"""Users' own data: each format, its mistakes, and the held-out split."""

import json
from random import Random

import pytest

from support import MEETING, assert_refused, run
from unfalter import UnfalterError
from unfalter.model.labels import LABELS
from unfalter_corpora import excerpt, labelled
from unfalter_corpora.labelled import DataSet

SAID = ["I think the real uh the principal reason.", "Um, we don't, we don't agree."]
EDITED = ["I think the principal reason", "We don't agree!"]
MARKUP = [
    "I think [ the real + {F uh } the principal ] reason.",
    "{F Um, } [ we don't, + we don't ] agree.",
]
READ = [
    ("i think the real uh the principal reason", "00112000"),
    ("um we don't we don't agree", "311000"),
]
TAGGED = [
    list(zip(text.split(), (LABELS[int(digit)] for digit in digits), strict=True))
    for text, (_, digits) in zip(SAID, READ, strict=True)
]
PAIRS = list(zip(SAID, EDITED, strict=True))


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


def word_lines(pattern):
    return "\n".join(lines(pattern.format(*each) for each in words) for words in TAGGED)


DPS = """*x* Copyright *x*
=============================================================================
SpeakerA1/SYM ./.
I/PRP think/VBP [ the/DT real/JJ + {F uh/UH } the/DT

SpeakerB2/SYM ./.
MUMBLEx/XX E_S

SpeakerA3/SYM ./.
principal/JJ ] reason/NN ./. E_S
{F Um/UH ,/, } [ we/PRP do/VBP n't/RB ,/, + we/PRP do/VBP n't/RB ] agree/VB N_S
"""
DFF = """FILENAME:\t2005_1169_1139
=========================================================================

A.1: I think [ the real + {F uh } the
B.2: <laughter> /
@A.3: principal ] reason. / {F Um, } [ we don't,
+ we don't ] agree. -/
"""
FORMS = {
    "markup.txt": lines(MARKUP),
    "one line.txt": " / ".join(MARKUP),
    "glued.txt": "I think [the real+{uh} the principal] reason\n{f um}[we don't +we don't] agree",
    "markup.csv": lines(["id,Markup", *(f'7,"{text}"' for text in MARKUP)]),
    "markup.jsonl": lines(json.dumps({"text": text}) for text in MARKUP),
    "words.tsv": word_lines("{}\t{}"),
    "words.conll": "# a comment\n"
    + word_lines("{} {}").replace("fluent", "O").replace(" r", " B-R"),
    "words.csv": "sentence,word,label\n"
    + lines(f'{at},"{w}",{label}' for at, words in enumerate(TAGGED) for w, label in words),
    "clitics.tsv": word_lines("{}\t{}").replace("don't\tfluent", "do\tfluent\nn't\tfluent"),
    "words.jsonl": lines(
        json.dumps({"words": [w for w, _ in words], "labels": [label for _, label in words]})
        for words in TAGGED
    ),
    "cleaned.jsonl": lines(
        json.dumps({"text": "", "words": [{"text": w, "label": label} for w, label in words]})
        for words in TAGGED
    ),
    "pairs.jsonl": lines(json.dumps({"verbatim": a, "edited": b}) for a, b in PAIRS),
    "pairs.json": json.dumps([{"disfluent": a, "original": b} for a, b in PAIRS], indent=1),
    "pairs.tsv": lines(f"{a}\t{b}" for a, b in PAIRS),
    "pairs.csv": lines(f'"{a}","{b}"' for a, b in PAIRS),
    "sheet.csv": lines(["Calls;;", "Edited text;No.;Verbatim", *(f"{b};1;{a}" for a, b in PAIRS)]),
    "paragraph.tsv": f"{SAID[0]} [laughter] {SAID[1]}\t{' '.join(EDITED)}",
    "sw2005.dps": DPS,
    "sw2005.dff": DFF,
}


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def shown(utterances):
    return [
        (" ".join(token.key for token in each.tokens), "".join(map(str, each.labels)))
        for each in utterances
    ]


def read(folder, name, text):
    return shown(DataSet.load(write(folder, name, text)).utterances)


@pytest.mark.parametrize("name", FORMS)
def test_each_format_gives_the_same_labels(tmp_path, name):
    assert read(tmp_path, name, FORMS[name]) == READ
    assert read(tmp_path, name, "\ufeff" + FORMS[name].replace("\n", "\r\n") + "\r\n") == READ


@pytest.mark.parametrize("name", ["verbatim.txt", "calls.verbatim", "verbatim/call 1.txt"])
def test_two_parallel_files(tmp_path, name):
    verbatim = write(tmp_path, name, lines([*SAID, "Uh."]))
    write(tmp_path, name.replace("verbatim", "edited"), lines([*EDITED, ""]))
    for path in (tmp_path, verbatim):
        assert shown(DataSet.load(path).utterances) == [*READ, ("uh", "3")]


def test_two_transcripts_whose_lines_differ_are_aligned_by_their_words(tmp_path):
    write(tmp_path, "verbatim.txt", lines([SAID[0], "", SAID[1], "So we saw cats."]))
    write(tmp_path, "edited.txt", " ".join([*EDITED, "So we saw dogs."]))
    data = DataSet.load(tmp_path)
    assert shown(data.utterances) == READ
    assert data.unaligned == [
        f"{tmp_path}/verbatim.txt, line 4: in 'so we saw cats', the edited text adds 'dogs'"
    ]


def test_slashes_and_pluses_in_words_are_not_marks(tmp_path):
    assert read(tmp_path, "a.txt", "[ C++ + C++ ] and/or 2+2") == [("c c and/or 2+2", "1000")]


@pytest.mark.parametrize(
    ("verbatim", "edited", "labels"),
    [
        ("it was, you know, late", "It was late.", "00330"),
        ("um the the end", "The end", "3100"),
        ("and i and i left", "And I left", "11000"),
        ("it is is uh late", "It is late", "01030"),
        ("and and did did you go", "And did you go", "101000"),
        ("well well done", "Well done", "100"),
        ("in may no wait june", "in June", "01220"),
        ("We left. We left early.", "We left early.", "11000"),
    ],
)
def test_whatever_the_editor_cut_is_removed_at_the_default_level(
    tmp_path, verbatim, edited, labels
):
    assert read(tmp_path, "a.tsv", f"{verbatim}\t{edited}")[0][1] == labels


def test_what_does_not_align_is_left_out_and_reported(tmp_path):
    rows = [
        "verbatim\tedited",
        "we we left\twe left",
        "we saw cats. They they ran. It rained.\tWe saw dogs. They ran. It rained.",
        "left we\twe left",
        "nobody has edited this\t",
        f"{' '.join(MEETING[:30])} done\t{MEETING[0]} done",
    ]
    data = DataSet.load(write(tmp_path, "a.tsv", lines(rows)))
    assert shown(data.utterances) == [("we we left", "100"), ("it rained", "00")]
    causes = ("adds 'dogs'", "another order", "none of the words", "drops 29 words")
    for line, (note, cause) in enumerate(zip(data.unaligned, causes, strict=True), 3):
        assert f"a.tsv, line {line}: " in note
        assert cause in note


def test_a_whole_transcript_with_no_punctuation_aligns(tmp_path):
    edited = [word for word in MEETING if word not in ("uh", "um")]
    data = DataSet.load(write(tmp_path, "a.csv", f"{' '.join(MEETING)},{' '.join(edited)}"))
    pairs = [
        pair for each in data.utterances for pair in zip(each.tokens, each.labels, strict=True)
    ]
    assert [token.key for token, label in pairs if label == 0] == edited
    assert len(pairs) == len(MEETING)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "[ a + a ]\n\n[ b + b\nc ]", "line 3: unbalanced brackets, [ without ]"),
        ("a.txt", "[ a + a ]\nb ] c", "line 2: unbalanced brackets, ] without ["),
        ("a.txt", "[ a + a ]\n{F uh b", "line 2: unbalanced brackets, { without }"),
        ("a.txt", "[ a + a ]\n[laughter] b", "line 2: unbalanced brackets, [ without +"),
        ("a.txt", "[ a + a ]\n{X uh } b", "line 2: unknown label '{X'"),
        ("a.txt", "[ a + a ]\n{laugh} b", "line 2: unknown label '{laugh'"),
        ("a.tsv", "a\tfiller\nb\tfluent\nc\tfiler", "line 3: unknown label 'filer'"),
        ("a.txt", "a E\nb F", "line 1: unknown label 'E'"),
        ("a.tsv", "a\tfiller\nb\tfluent\nc", "line 3: one column"),
        ("a.jsonl", '\n{"words": ["a"], "labels": [1]}', "line 2: unknown label '1'"),
        ("a.jsonl", '{"words": ["a"], "labels": []}', "line 1: 1 words but 0 labels"),
        ("a.jsonl", '{"markup": "a"}\n{"markup": "a}', "line 2: not JSON"),
        ("a.jsonl", '{"verbatim": "a", "edited": null}', "line 1: the edited text is 'null'"),
        ("a.jsonl", '{"said": "a"}', "line 1: the fields are 'said'"),
        ("a.csv", "verbatim,edited\nuh, a,a", "line 2: 3 columns where 2"),
        ("a.csv", 'verbatim,edited\n"uh a,a\nb,b', "line 2: not CSV"),
        ("a.tsv", "A\t[ a + a ] b", "line 1: markup beside other columns"),
        ("a.tsv", "we left\twe we left", "line 1: in 'we left', the edited text adds 'we', and no"),
        ("a.txt", "", "line 1: the set is empty"),
        ("a.jsonl", "\n", "line 1: the set is empty"),
        ("a.csv", "verbatim,edited\n", "line 1: the set is empty"),
        ("a.txt", "we all left\nthey all stayed\n", "line 1 to 2: no disfluency"),
        ("a.tsv", "we left\tWe left.", "line 1: no disfluency"),
        ("a.dff", "[ a + a ]", "line 1: no line opens a turn"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(tmp_path, name, text, cause):
    with pytest.raises(UnfalterError) as error:
        read(tmp_path, name, text)
    assert f"{tmp_path / name}, {cause}" in str(error.value)


def test_no_held_out_sentence_is_in_train_however_the_set_is_ordered(tmp_path):
    rows = [
        row
        for number in range(50)
        for row in (f"[ a + a ] {number}", f"{{F uh }} A {number}.", f"a a {number}", f"b {number}")
    ]
    data = DataSet.load(write(tmp_path, "a.txt", lines(rows * 2)))
    train, dev = (shown(data.splits[split]) for split in ("train", "dev"))
    assert not {text for text, _ in train} & {text for text, _ in dev}
    numbers = [{text.split()[-1] for text, tags in part if "3" in tags} for part in (train, dev)]
    assert not numbers[0] & numbers[1]
    assert len(numbers[1]) == 10
    Random(0).shuffle(rows)
    assert set(
        shown(labelled.read(write(tmp_path, "a.txt", lines(rows)), "dev").utterances)
    ) == set(dev)


def test_files_can_name_their_splits(tmp_path):
    write(tmp_path, "train.txt", lines(MARKUP))
    write(tmp_path, "valid/calls.tsv", FORMS["pairs.tsv"].splitlines()[0])
    write(tmp_path, "README.txt", "[not data")
    data = DataSet.load(tmp_path)
    assert (shown(data.splits["dev"]), shown(data.splits["train"])) == (READ[:1], READ[1:])
    assert data.copies == 1
    with pytest.raises(UnfalterError, match="no test split"):
        data.corpus("test")


def test_treebank_keeps_its_standard_splits_its_licence_and_its_faults(tmp_path):
    for call in (2005, 4019, 4300, 4519):
        write(tmp_path, f"dps/swbd/{call // 1000}/sw{call}.dps", DPS)
        write(tmp_path, f"dff/swbd/{call // 1000}/sw{call}.dff", DFF)
    write(tmp_path, "dps/swbd/3/sw3000.dps", DPS + "no/UH ] E_S\n")
    data = DataSet.load(tmp_path)
    assert [len(data.splits[split]) for split in ("train", "dev", "test")] == [5, 2, 2]
    assert data.corpus("train").licence.startswith("LDC")
    assert data.recovered == [f"{tmp_path}/dps/swbd/3/sw3000.dps, line 12: ] without ["]


def test_check_shows_counts_and_lines_that_read_back_the_same(tmp_path):
    rows = [
        json.dumps({"words": [t.key for t in u.tokens], "labels": [LABELS[x] for x in u.labels]})
        for u in excerpt.read().scored()
    ]
    path = write(tmp_path, "a.jsonl", lines(rows))
    report = json.loads(run("check", path, "--json", "--show", 999).stdout)
    counted = sum(counts["utterances"] for counts in report["splits"].values())
    assert counted + report["copies"] == len(rows)
    again = read(tmp_path, "b.txt", lines(report["examples"]))
    assert again == [each for each in shown(excerpt.read().scored()) if set(each[1]) != {"0"}]
    table = run("check", write(tmp_path, "c.tsv", FORMS["pairs.tsv"] + "a b\ta c")).stdout
    for phrase in ("pairs", "reparandum", "i think [ the real + {E uh } ] the", "line 3: in 'a b'"):
        assert phrase in table


def test_check_lists_every_mistake(tmp_path):
    done = run("check", write(tmp_path, "a.txt", "[ a\nb\nc }"))
    assert done.returncode == 1
    assert ["line 1" in done.stderr, "line 2" in done.stderr, "line 3" in done.stderr] == [1, 0, 1]


@pytest.mark.parametrize("name", ["markup.txt", "markup.jsonl", "cleaned.jsonl", "pairs.csv"])
def test_evaluate_scores_all_of_a_file(tmp_path, name):
    path = write(tmp_path, name, FORMS[name])
    report = json.loads(run("evaluate", "--data", path, "--baseline", "repeats", "--json").stdout)
    assert (report["corpus"], report["split"], report["words"]) == ("labelled", "all", 14)
    assert (report["final_precision"], report["final_recall"]) == (1, 2 / 5)


def test_commands_stop_at_a_mistake(tmp_path):
    path = write(tmp_path, "a.txt", "[ a + a ]\n[ b +")
    assert_refused(run("evaluate", "--data", path), "a.txt, line 2")
    assert_refused(run("evaluate", "--data", write(tmp_path, "a.xlsx", "PK")), "save it as CSV")
