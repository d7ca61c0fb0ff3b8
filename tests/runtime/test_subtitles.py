import pytest

from unfalter import UnfalterError
from unfalter.formats.choice import clean_as
from unfalter.reports.cuts import find_cuts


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
        (["<i>Um,\nwe left.</i>", "<i>We left,\num.</i>"], ["<i>We left.</i>"] * 2),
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
        ("srt", srt("a", "b").replace("00:00:01,900", "00:00:00,900"), 6),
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
