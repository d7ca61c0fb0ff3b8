import json

import pytest

from unfalter import UnfalterError
from unfalter.formats.choice import clean_as
from unfalter.reports.cuts import find_cuts
from unfalter.reports.diff import diff


def segment(start, *words, **fields):
    entries = [
        {"word": word, "start": start + at / 4, "end": start + (at + 1) / 4, "probability": 0.9}
        for at, word in enumerate(words)
    ]
    return {"start": start, "end": start + 2, "text": "".join(words), "words": entries, **fields}


def whisper(*segments):
    return {"text": "".join(s["text"] for s in segments), "segments": segments, "language": "en"}


def cleaned(cleaner, value):
    return json.loads(clean_as("whisper", cleaner, json.dumps(value), "a").text)


def timed(entries):
    return [(entry["word"], entry["start"]) for entry in entries]


def test_kept_words_keep_their_times_and_all_else_survives(cleaner):
    heard = whisper(
        segment(0, " Um,", " we", " went", " to", " the", id=0, tokens=[1, 2]),
        segment(2, " Uh,", id=1),
        segment(4, " to", " the", " check", "-in,", " um.", id=2, extra={"a": None}),
    )
    found = cleaned(cleaner, heard)
    first, last = found["segments"]
    assert (found["text"], found["language"]) == (" We went to the check-in.", "en")
    assert timed(first["words"]) == [(" We", 0.25), (" went", 0.5)]
    assert timed(last["words"]) == [(" to", 4), (" the", 4.25), (" check", 4.5), ("-in.", 4.75)]
    assert first["words"][0]["probability"] == 0.9
    assert first | {"words": 0} == heard["segments"][0] | {"text": " We went", "words": 0}
    assert last | {"words": 0} == heard["segments"][2] | {"text": " to the check-in.", "words": 0}


@pytest.mark.parametrize(("second", "text"), [("A", " I think"), ("B", " I think the")])
def test_a_repair_spans_segments_but_not_speakers(cleaner, second, text):
    heard = whisper(
        segment(0, " I", " think", " the", speaker="A"),
        segment(2, " the", " park", " is", " shut.", speaker=second),
    )
    assert cleaned(cleaner, heard)["segments"][0]["text"] == text


def test_the_apis_one_list_of_words_without_punctuation(cleaner):
    heard = {
        "text": "Um, it costs $3.50, uh.",
        "segments": [{"start": 0, "end": 2, "text": " Um, it costs $3.50, uh."}],
        "words": segment(0, "Um", "it", "extra", "costs", "3", "50", "uh")["words"],
    }
    found = cleaned(cleaner, heard)
    assert found["text"] == "It costs $3.50."
    assert [word for word, _ in timed(found["words"])] == ["It", "extra", "costs", "3", "50"]


@pytest.mark.parametrize(
    "shape",
    [
        lambda text: {"text": text},
        lambda text: {"text": text, "result": [{"word": word} for word in text.split()]},
        lambda text: {"text": text, "words": [{"word": w, "text": w} for w in text.split()]},
        lambda text: [{"start": 0, "end": 1, "text": text}],
        lambda text: {"text": text, "chunks": [{"timestamp": [0, None], "text": text}]},
        lambda text: {"transcription": [{"offsets": {"from": 0, "to": 900}, "text": text}]},
    ],
)
def test_other_ports(cleaner, shape):
    assert cleaned(cleaner, shape(" Um, we left \ud83d")) == shape(" We left \ud83d")


def test_layout_is_kept(cleaner):
    untouched = '{ "text":" We left.",  "n": 1.50 }\n'
    assert clean_as("whisper", cleaner, untouched, "a").text == untouched
    heard = '{\r\n\t"text": "Um, the caf\u00e9 is shut."\r\n}\r\n'
    assert clean_as("whisper", cleaner, heard, "a").text == heard.replace("Um, t", "T")


def test_cuts_have_the_words_own_times(cleaner):
    heard = json.dumps(whisper(segment(1, " we", " uh", " we", " left", " um", speaker="A")))
    cuts = find_cuts(clean_as("whisper", cleaner, heard, "a").turns, "a")
    assert [(c.start, c.end, c.exact, c.text, c.speaker) for c in cuts] == [
        (1, 1.5, True, "we uh", "A"),
        (2, 2.25, True, "um", "A"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"text": "a",\n}', "talk, line 3: not JSON"),
        ('{"name": "package"}', 'no list of "segments"'),
        ('{"segments": [{"text": "a"}, {"text": 3}]}', 'talk, segment 2: no "text"'),
        ('{"segments": [{"text": "a", "words": ["a"]}]}', "talk, segment 1: each of"),
        ("\n" + "[" * 100_000, "talk, line 2: JSON nested over 64"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_json_is_named(cleaner, text, cause):
    with pytest.raises(UnfalterError, match=cause):
        clean_as("whisper", cleaner, text, "talk")


def chunks(*texts):
    spans = ({"from": at * 100, "to": at * 100 + 100} for at in range(len(texts)))
    return {"transcription": [{"offsets": o, "text": t} for o, t in zip(spans, texts, strict=True)]}


@pytest.mark.parametrize(
    ("heard", "shown"),
    [
        (
            ["", " U", "m", ",", " plumb", "er", "s", " came", "."],
            ["", " Plumb", "er", "s", " came", "."],
        ),
        ([" We", " left", " um", "."], [" We", " left", "."]),
        ([" Um, we saw the farm", "er and the dog."], [" We saw the farm", "er and the dog."]),
        ([" We saw, u", "m, the dog."], [" We saw", " the dog."]),
        ([" We left.", "Um, they came."], [" We left.", "They came."]),
        (
            [" Um", ",", " [", "BL", "ANK", "_", "AUDIO", "]"],
            [" [", "BL", "ANK", "_", "AUDIO", "]"],
        ),
    ],
)
def test_a_word_can_be_spread_over_chunks(cleaner, heard, shown):
    assert [each["text"] for each in cleaned(cleaner, chunks(*heard))["transcription"]] == shown


def test_a_turn_still_ends_when_its_last_segment_goes(cleaner):
    heard = chunks(" We left.", " Um.", " Good.")
    heard["transcription"][1]["speaker_turn_next"] = True
    found = cleaned(cleaner, heard)["transcription"]
    assert [each.get("speaker_turn_next") for each in found] == [True, None]


def test_a_label_in_the_whole_text_is_not_the_word_that_it_spells(cleaner):
    heard = {
        "text": "B: Yes.\nA: A a dog barked.",
        "segments": [{"speaker": "B", "text": "Yes."}, {"speaker": "A", "text": "A a dog barked."}],
    }
    assert cleaned(cleaner, heard)["text"] == "B: Yes.\nA: A dog barked."


def test_a_copy_that_lacks_a_stretch_is_cleaned_after_it(cleaner):
    lines = [" Um, the cat sat.", " Then the dog ran off with the ball.", " We saw, uh, the end."]
    heard = {"text": lines[0] + lines[2], "segments": [{"text": line} for line in lines]}
    assert cleaned(cleaner, heard)["text"] == " The cat sat. We saw the end."


def test_a_cut_at_the_end_needs_no_end_time(cleaner):
    heard = {
        "chunks": [{"text": " Yes", "timestamp": [0, 1]}, {"text": " um", "timestamp": [1, None]}]
    }
    (cut,) = find_cuts(clean_as("json", cleaner, json.dumps(heard), "a").turns, "a")
    assert (cut.start, cut.end, cut.exact) == (1, 1, False)


def test_numbers_are_written_as_they_were(cleaner):
    heard = '{"text":"Um, yes.","p":[1e999,1.50,-0.0,1E-7,NaN,12345678901234567890.5],"q":{}}'
    assert clean_as("json", cleaner, heard, "a").text == heard.replace("Um, y", "Y")


def test_a_word_a_chunk_is_shown_as_a_line(cleaner):
    turns = clean_as("json", cleaner, json.dumps(chunks(" so", " um", " ye", "s")), "a").turns
    assert diff(turns, on_terminal=False) == "so [-um-] yes\n"
