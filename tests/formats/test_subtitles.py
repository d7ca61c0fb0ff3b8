import pytest

from support import Marked
from unfalter import Cleaner, UnfalterError, clean_file
from unfalter.formats.choice import clean_as
from unfalter.reports.cuts import find_cuts
from unfalter.reports.diff import diff


def srt(*texts):
    return "".join(
        f"{n}\n00:00:{at:02},000 --> 00:00:{at:02},900\n{text}\n\n"
        for n, (at, text) in enumerate(((at, t) for at, t in enumerate(texts) if t is not None), 1)
    )


def vtt(*texts):
    cues = (
        f"\ncue-{at}\n00:{at:02}.000 --> 00:{at:02}.900 align:start\n{text}\n"
        for at, text in enumerate(texts)
        if text is not None
    )
    return "WEBVTT - a talk\n\nSTYLE\n::cue { color: red }\n" + "".join(cues)


@pytest.mark.parametrize("form", [srt, vtt])
@pytest.mark.parametrize(
    ("heard", "shown"),
    [
        (["We went to the", "to the park."], ["We went", "to the park."]),
        (["Um.", "Uh, we left,", "um."], [None, "We left.", None]),
        (["<i>Um, we</i> <b>uh</b> left."], ["<i>We</i> left."]),
        (
            ["<i>We left</i>, um.", "It is, <u>um, late</u>."],
            ["<i>We left</i>.", "It is <u>late</u>."],
        ),
        (
            ["<i>Um,\nwe left.</i>", "<i>It rained,\num.</i>"],
            ["<i>We left.</i>", "<i>It rained.</i>"],
        ),
        (["- I think the\n- the park is shut."], ["- I think the\n- the park is shut."]),
        (
            ["ANN: I think the", "BOB: the park is shut."],
            ["ANN: I think the", "BOB: the park is shut."],
        ),
        (
            ["ANN: I think the", "ANN: the park is shut."],
            ["ANN: I think", "ANN: the park is shut."],
        ),
        (["[SPEAKER_00]: Um,", "we left."], [None, "[SPEAKER_00]: We left."]),
        (["- Um.\n- Uh, yes.", "[Music]", "\u266a"], ["- Yes.", "[Music]", "\u266a"]),
        (["Um, 3 --> 4 is the step.", "42"], ["3 --> 4 is the step.", "42"]),
    ],
)
def test_cuts(cleaner, form, heard, shown):
    assert clean_as(form.__name__, cleaner, form(*heard), "a").text == form(*shown)


def test_srt_styling(cleaner):
    heard = srt('{\\an8}<font color="#ff0000">Um, Tom & I left.</font>')
    assert clean_as("srt", cleaner, heard, "a").text == heard.replace("Um, ", "")


@pytest.mark.parametrize(
    ("heard", "shown"),
    [
        (["<v Ann>I think the", "<v Bob>the park is shut."], None),
        (["<v Ann>I think the</v> <v Bob>the park is shut.</v>"], None),
        (["<v Ann>Um,", "we left."], [None, "<v Ann>We left."]),
        (["Um, r&amp;d is &lt;b&gt;, uh."], ["R&amp;d is &lt;b&gt;."]),
        (["we <00:00.200>uh <00:00.500>left <00:00.700>um"], ["we <00:00.500>left"]),
        (
            ["we<00:00.200><c> uh</c><00:00.500><c> left</c>"],
            ["we<00:00.500><c> left</c>"],
        ),
    ],
)
def test_webvtt_tags(cleaner, heard, shown):
    assert clean_as("vtt", cleaner, vtt(*heard), "a").text == vtt(*(shown or heard))


def test_a_comment_outlives_the_cue_before_it(cleaner):
    text = clean_as("vtt", cleaner, vtt("Um.\n\nNOTE um um\nkept", "Yes."), "a").text
    assert text == vtt(None, "Yes.").replace("cue-1", "NOTE um um\nkept\n\ncue-1")


def test_rolling_captions_repeat_their_lines_without_being_disfluent(cleaner):
    heard = (
        "WEBVTT\nKind: captions\n\n00:00.000 --> 00:02.000\n \nso um we went to\n\n"
        "00:02.000 --> 00:02.010\nso um we went to\n \n\n"
        "00:02.010 --> 00:04.000\nso um we went to\nthe park\n"
    )
    assert clean_as("vtt", cleaner, heard, "a").text == heard.replace("um ", "")


def test_a_long_silence_parts_a_repeat(cleaner):
    heard = srt("we went to the", *[None] * 20, "the park")
    assert clean_as("srt", cleaner, heard, "a").text == heard


@pytest.mark.parametrize("form", [srt, vtt])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\r\r\n", "\n\n", " \n"])
def test_other_line_ends_give_the_same_words_and_are_kept(cleaner, form, line_end):
    heard = form("Um, we went to the", "to the park\nat noon.").replace("\n", line_end)
    shown = form("We went", "to the park\nat noon.").replace("\n", line_end)
    assert clean_as(form.__name__, cleaner, heard, "a").text == shown
    assert clean_as(form.__name__, cleaner, shown, "a").text == shown


@pytest.mark.parametrize(
    ("form", "text", "line"),
    [
        ("srt", srt("a", "b").replace("01,000 -->", "01,000 ->"), 6),
        ("srt", srt("a", "b").replace("00:00:01,000", "00:00:xx,000"), 6),
        ("srt", srt("a", "b").replace("00:00:01,000 --> 00:00:01,900\n", ""), 6),
        ("srt", srt("a", "b").replace("00:00:01,000", "soon"), 6),
        ("srt", srt("a") + "2\n00:00:0", 6),
        ("srt", "\nplain text\n", 2),
        ("vtt", srt("a"), 1),
        ("vtt", vtt("a") + "\nno times\n", 10),
    ],
)
def test_a_malformed_cue_is_named(cleaner, form, text, line):
    with pytest.raises(UnfalterError, match=f"^talk, line {line}: "):
        clean_as(form, cleaner, text, "talk")


def test_a_cut_is_exact_only_where_the_file_has_its_times(cleaner):
    heard = vtt("Um.", "we uh left", "so <00:02.200>um <00:02.500>yes")
    cuts = find_cuts(clean_as("vtt", cleaner, heard, "a").turns, "a")
    assert [(cut.start, cut.end, cut.exact) for cut in cuts] == [
        (0, 0.9, True),
        (1, 1.9, False),
        (2.2, 2.5, True),
    ]


@pytest.mark.parametrize("form", [srt, vtt])
@pytest.mark.parametrize(
    ("heard", "shown"),
    [
        (["Um, [laughs] we left."], ["[laughs] We left."]),
        (["(applause) (applause) Uh.", "Yes."], ["(applause) (applause)", "Yes."]),
        (["[MUSIC] Um.", "We left."], ["[MUSIC]", "We left."]),
        (["[door\nslams] Um."], ["[door\nslams]"]),
        (["\u266a oh oh, we we go \u266a", "Um, yes."], ["\u266a oh oh, we we go \u266a", "Yes."]),
        (["He said [inaudible] he said no."], None),
        (["We left [UH] early."], ["We left early."]),
        (["guest: Um.", "We left."], ["guest:", "We left."]),
        (["ANN:\nUm.", "We left."], ["ANN:", "We left."]),
        (["ann lee: I think the", "bo, PhD: the park is shut."], None),
        (
            ["iPhone (2): Um, I think the", "user_7: the park"],
            ["iPhone (2): I think the", "user_7: the park"],
        ),
        (["Um, the plan is: we leave.", "Good."], ["The plan is: we leave.", "Good."]),
        (["Uh, &quot;we left&quot;, um."], ["&quot;We left&quot;."]),
        ([" Um,", " the", " bank", "er", " left"], [None, " The", " bank", "er", " left"]),
    ],
)
def test_what_is_not_speech_stays(cleaner, form, heard, shown):
    assert clean_as(None, cleaner, form(*heard), "a").text == form(*(shown or heard))


@pytest.mark.parametrize("rows", [2, 3, 4])
def test_lines_roll_up(cleaner, rows):
    lines = [">> the river rose", "um during the night", "and covered the road", "so we stayed in"]
    heard = srt(*("\n".join(lines[max(0, at - rows) : at]) for at in range(1, 5)))
    cleaned = clean_as("srt", cleaner, heard, "a")
    assert cleaned.text == heard.replace("um ", "")
    assert [turn.heard for turn in cleaned.turns] == ["\n".join(lines).removeprefix(">> ")]


def test_a_line_that_is_typed_word_by_word(cleaner):
    words = ["we", "went", "um", "to", "the", "park"]
    heard = srt(*(" ".join(words[:count]) for count in range(1, 7)))
    assert clean_as("srt", cleaner, heard, "a").text == heard.replace(" um", "")


def test_a_highlighted_word_is_cut_at_its_own_times(cleaner):
    heard = srt("<u>we</u> uh left", "we <u>uh</u> left", "we uh left", "we uh <u>left</u>")
    cleaned = clean_as("srt", cleaner, heard, "a")
    assert cleaned.text == srt("<u>we</u> left", "we left", "we left", "we <u>left</u>")
    (cut,) = find_cuts(cleaned.turns, "a")
    assert (cut.start, cut.end, cut.exact) == (1, 1.9, True)


def test_a_word_a_cue_is_not_a_line_shown_again(cleaner):
    heard = srt("we", "saw", "the", "the", "park")
    assert clean_as("srt", cleaner, heard, "a").text == srt("we", "saw", None, "the", "park")


def test_files_that_were_joined_end_to_end(cleaner):
    part = "\ufeffWEBVTT\nKind: captions\n\n00:00.000 --> 00:01.000\nUm, yes.\n"
    heard = part[1:] + part.replace("yes", "you win")
    assert clean_as(None, cleaner, heard, "a").text == heard.replace("Um, y", "Y")


def test_a_cue_that_ends_before_it_starts_gives_no_exact_cut(cleaner):
    heard = "1\n00:00:05,000 --> 00:00:04,900\nUm.\n"
    (cut,) = find_cuts(clean_as("srt", cleaner, heard, "a").turns, "a")
    assert (cut.start, cut.end, cut.exact) == (5, 5, False)


def test_the_consoles_log_and_turns_are_not_speech(cleaner):
    heard = (
        "whisper_init: loading loading um\n\n"
        "[00:00:00.000 --> 00:00:02.000]   Um, I think it is [SPEAKER_TURN]\n"
        "[00:00:02.000 --> 00:00:04.000]   it is going to rain.\n\nwhisper_print_timings: 1 1 ms\n"
    )
    assert clean_as(None, cleaner, heard, "a").text == heard.replace("Um, ", "")


@pytest.mark.parametrize("times", ["[00:01.000 --> 00:02.500]", "[1.00s -> 2.50s]"])
def test_other_consoles(cleaner, times):
    cleaned = clean_as(None, cleaner, f"Detected language: English\r{times}  Um.\r", "a")
    assert cleaned.text == "Detected language: English\r"
    assert [(cut.start, cut.end) for cut in find_cuts(cleaned.turns, "a")] == [(1, 2.5)]


@pytest.mark.parametrize(
    "heard",
    [
        "start\tend\ttext\tspeaker\r\n0\t9\tUm, I think the\tA\r\n9\t20\tthe park is shut\tB\r\n",
        "A talk\n\nStart\tEnd\tText\n0.0\t9.0\tUm, I left.\n\t\t\n",
        "0\t9\tUm, I left.\n",
        'start,end,speaker,text\n0,9,0," Um, I think the"\n9,20,1," the ""park"", too"\n',
    ],
)
def test_other_tables(cleaner, heard):
    cleaned = clean_as(None, cleaner, heard, "a")
    assert (cleaned.form, cleaned.text) == ("tsv", heard.replace("Um, ", ""))


def test_a_loop_of_whole_cues_keeps_one():
    heard = "".join(
        f"{n + 1}\n00:00:0{n},000 --> 00:00:0{n + 1},000\nThanks for coming.\n\n" for n in range(6)
    )
    assert clean_file(heard).content == heard
    assert clean_file(heard, Cleaner(loops=True)).content.count("Thanks for coming.") == 1


def test_joined_words_lose_their_parts_inside_a_cue():
    tagger = Marked("We/r\u2014we/m0 know it is/m0\u2014uh/f\u2014out./m0")
    cue = "1\n00:00:01,000 --> 00:00:03,000\n<i>{}</i>\n"
    cleaned = clean_file(cue.format(tagger.text), Cleaner(tagger))
    assert cleaned.content == cue.format("We know it is out.")
    assert [(cut.text, cut.exact) for cut in cleaned.cuts] == [
        ("We\u2014", False),
        ("uh\u2014", False),
    ]
    turns = clean_as("text", Cleaner(tagger), tagger.text, "text").turns
    assert diff(turns, False) == "[-We\u2014-]we know it is\u2014[-uh\u2014-]out.\n"
