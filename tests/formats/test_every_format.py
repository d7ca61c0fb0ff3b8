"""What holds in every format, through the library's one call."""

import codecs
import json

import pytest

from unfalter import Cut, UnfalterError, clean_file
from unfalter_bench.speed.transcripts import WRITERS, timed

HEARD = [
    (0, "Um, we we ordered the parts, uh."),
    (0, "Uh."),
    (0, "They came from the"),
    (1, "the factory was shut um."),
]
KEPT = {
    2: "We",
    3: "ordered",
    4: "the",
    5: "parts.",
    **dict(enumerate(["They", "came", "from", "the", "the", "factory", "was", "shut."], 8)),
}


def kept(lines):
    """The lines as they should be left: each kept word at the times that it had."""
    places = {word.start // 400: word for line in lines for word in line}
    words = {places[at]: places[at]._replace(text=text) for at, text in KEPT.items()}
    return list(filter(None, ([words[word] for word in line if word in words] for line in lines)))


def without_spans(value):
    """A line's own times stay as they were, and so do ids, so a comparison leaves them out."""
    if isinstance(value, list):
        return [without_spans(each) for each in value if not isinstance(each, int)]
    if not isinstance(value, dict):
        return value
    is_word = "word" in value or "alternatives" in value
    spans = () if is_word else ("start", "end", "start_time", "end_time", "offsets")
    return {key: without_spans(each) for key, each in value.items() if key not in (*spans, "id")}


JSON = ["whisper", "whisper.cpp", "deepgram", "assemblyai", "aws", "google"]


@pytest.mark.parametrize("maker", JSON)
def test_every_copy_is_as_if_the_kept_words_alone_were_said(cleaner, maker):
    lines = timed(HEARD)
    cleaned = clean_file(WRITERS[maker](lines), cleaner)
    expected = json.loads(WRITERS[maker](kept(lines)))
    # A label in a whole text stays when its line is emptied.
    found = json.loads(cleaned.content.replace(r"\n\nSpeaker 0:\n", r"\n"))
    assert without_spans(found) == without_spans(expected)
    assert [(cut.start, cut.end, cut.exact, cut.text) for cut in cleaned.cuts] == [
        (0, 0.75, True, "Um, we"),
        (2.4, 3.15, True, "uh. Uh."),
        (6.4, 6.75, True, "um."),
    ]
    assert cleaned.cuts[0].speaker != cleaned.cuts[-1].speaker


@pytest.mark.parametrize("form", ["srt", "vtt", "tsv", "console"])
def test_lines_keep_their_times_and_labels(cleaner, form):
    lines = timed([HEARD[0], HEARD[1], (1, "Uh, good.")])
    cleaned = clean_file(WRITERS[form](lines), cleaner)
    left = [
        [lines[0][0]._replace(text="We ordered the"), lines[0][-1]._replace(text="parts.")],
        [lines[2][0]._replace(text="Good.", end=lines[2][-1].end)],
    ]
    assert (cleaned.format, cleaned.content) == (form, WRITERS[form](left))
    assert (cleaned.cuts[0].start, cleaned.cuts[0].end, cleaned.cuts[0].exact) == (0, 2.75, False)


@pytest.mark.parametrize("maker", WRITERS)
def test_a_fluent_file_is_copied_byte_for_byte(cleaner, maker):
    content = codecs.BOM_UTF8 + WRITERS[maker](timed([(0, "The bakery opens at six.")])).encode()
    cleaned = clean_file(content, cleaner)
    assert (cleaned.content, cleaned.cuts) == (content, ())


def test_plain_text_has_cuts_with_no_times():
    cleaned = clean_file("[Music] so um yes", name="notes")
    assert (cleaned.format, cleaned.content) == ("text", "[Music] so yes")
    assert cleaned.cuts == (Cut("notes", None, None, False, "um", ["filler"], ""),)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "cp1252"])
def test_bytes_come_back_in_their_encoding(cleaner, encoding):
    heard = WRITERS["srt"](timed([(0, "Um, the caf\u00e9 is shut.")]))
    cleaned = clean_file(heard.encode(encoding), cleaner, encoding=encoding)
    assert cleaned.content == heard.replace("Um, t", "T").encode(encoding)
    with pytest.raises(UnfalterError, match=r"not UTF-8 text.*--encoding"):
        clean_file(heard.encode(encoding), cleaner)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"um yes", {"encoding": "klingon"}, "'klingon' is not a text encoding"),
        (b"um yes", {"encoding": "base64"}, "'base64' is not a text encoding"),
        ("um yes".encode("utf-16-le"), {"encoding": "cp1252"}, "not cp1252 text, as it is full"),
        ("um yes", {"format": "docx"}, "unknown format 'docx'"),
        ('{"name": "um", "size": 3}', {}, 'unknown shape, with "name", "size" but no'),
        ('["um", "yes"]', {}, 'segment 1: no "text"'),
        ('```json\n{"text": "um yes"}\n```', {}, "line 1: not JSON"),
        ('{"text": "um yes"', {}, "line 1: not JSON"),
        ('{"text": "um yes", "parts": [{"value": "um"}]}', {}, 'speech in "parts.value"'),
        ('{"text": "so um we left", "raw": "So, um, we left."}', {}, 'speech in "raw"'),
        ("start\tend\ttext\n0\tsoon\tum yes\n", {}, "line 2: expected a start and an end"),
        ("um yes", {"format": "console"}, "no line opens with times"),
    ],
)
def test_bad_input_is_named(cleaner, content, options, cause):
    with pytest.raises(UnfalterError, match=cause):
        clean_file(content, cleaner, **options)
