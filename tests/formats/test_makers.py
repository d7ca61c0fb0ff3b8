"""What is particular to Deepgram's, AssemblyAI's, Amazon's and Google's results."""

import json

import pytest

from unfalter import clean_file
from unfalter_bench.speed.transcripts import WRITERS, timed


def written(maker, *lines):
    return json.loads(WRITERS[maker](timed(lines)))


def cleaned(cleaner, value):
    found = clean_file(json.dumps(value), cleaner)
    return json.loads(found.content), [(cut.start, cut.end) for cut in found.cuts]


def test_deepgrams_channels_and_alternatives_are_cleaned_apart(cleaner):
    heard = written("deepgram", (0, "Um, I think it is"))
    other = written("deepgram", (0, "it is, uh, going to rain."))["results"]
    results = heard["results"]
    results["channels"] += other["channels"]
    results["channels"][0]["alternatives"].append({"transcript": "uh I thought it is"})
    results["utterances"].insert(0, other["utterances"][0] | {"channel": 1})
    texts = {1: "it is, uh, going to rain.", 0: "Um, I think it is"}
    results["paragraphs"] = {
        "transcript": "".join(f"\nChannel {number}: {text}" for number, text in texts.items()),
        "paragraphs": [{"channel": n, "sentences": [{"text": text}]} for n, text in texts.items()],
    }
    found, cuts = cleaned(cleaner, heard)
    results = found["results"]
    assert [[a["transcript"] for a in each["alternatives"]] for each in results["channels"]] == [
        ["I think it is", "I thought it is"],
        ["it is going to rain."],
    ]
    assert [each["transcript"] for each in results["utterances"]] == [
        "it is going to rain.",
        "I think it is",
    ]
    assert results["paragraphs"]["transcript"] == (
        "\nChannel 1: it is going to rain.\nChannel 0: I think it is"
    )
    assert len(cuts) == 2


def test_deepgrams_analyses_still_point_at_their_words(cleaner):
    heard = written("deepgram", (0, "Um, we flew to, uh, Oslo."))
    entity = {"value": "Oslo", "start_word": 5, "end_word": 6}
    heard["results"]["channels"][0]["alternatives"][0]["entities"] = [entity]
    quote = {"text": "Um, we flew to, uh, Oslo.", "start_word": 0, "end_word": 5}
    heard["results"]["topics"] = {"segments": [quote]}
    results = cleaned(cleaner, heard)[0]["results"]
    assert results["topics"]["segments"] == [
        {"text": "We flew to Oslo.", "start_word": 0, "end_word": 3}
    ]
    assert results["channels"][0]["alternatives"][0]["entities"] == [
        {"value": "Oslo", "start_word": 3, "end_word": 4}
    ]


def test_assemblyais_sentences_are_in_milliseconds(cleaner):
    sentences = written("assemblyai", (0, "We left, um, early."))["utterances"]
    found, cuts = cleaned(cleaner, {"sentences": sentences, "audio_duration": 2})
    assert (found["sentences"][0]["text"], cuts) == ("We left early.", [(0.8, 1.15)])


def test_assemblyais_words_are_known_without_its_other_keys(cleaner):
    heard = written("assemblyai", (0, "We left, um, early."))
    assert cleaned(cleaner, {key: heard[key] for key in ("text", "words")})[1] == [(0.8, 1.15)]


def test_assemblyais_channels_can_speak_at_once(cleaner):
    heard = written("assemblyai", (0, "We left, um,"), (1, "Uh, yes."), (0, "early."))
    del heard["sentiment_analysis_results"]
    for word in heard["words"]:
        word["channel"] = word["speaker"]
    heard["utterances"] = [
        {"channel": "A", "text": "We left, um, early."},
        {"channel": "B", "text": "Uh, yes."},
    ]
    found, _ = cleaned(cleaner, heard)
    assert [each["text"] for each in found["utterances"]] == ["We left early.", "Yes."]


def test_amazons_segments_list_the_items_that_are_left(cleaner):
    heard = written("aws", (0, "Um, we left early"), (0, "um."), (1, "Good."))
    results = cleaned(cleaner, heard)[0]["results"]
    contents = {item["id"]: item["alternatives"][0]["content"] for item in results["items"]}
    assert [
        (each["transcript"], [contents[number] for number in each["items"]])
        for each in results["audio_segments"]
    ] == [("We left early.", ["We", "left", "early", "."]), ("Good.", ["Good", "."])]


def test_amazons_older_results_name_speakers_and_channels_only_in_their_own_lists(cleaner):
    heard = written("aws", (0, "Um, I think it is"), (1, "it is going to rain."))
    results = heard["results"]
    del results["audio_segments"]
    for item in results["items"]:
        item.pop("speaker_label", None)
    transcripts = [{"transcript": "I think it is it is going to rain."}]
    assert cleaned(cleaner, heard)[0]["results"]["transcripts"] == transcripts

    del results["speaker_labels"]
    halves = {"ch_0": results["items"][:6], "ch_1": results["items"][6:]}
    channels = [{"channel_label": label, "items": items} for label, items in halves.items()]
    results["channel_labels"] = {"channels": channels}
    found = cleaned(cleaner, heard)[0]["results"]
    assert found["transcripts"] == transcripts
    listed = [item for each in found["channel_labels"]["channels"] for item in each["items"]]
    assert listed == found["items"]


def test_amazons_alternatives(cleaner):
    heard = written("aws", (0, "Um we left"))
    heard["results"]["segments"] = [
        {
            "alternatives": [
                {"transcript": text, "items": [{"content": word} for word in text.split()]}
                for text in ("Um we left", "Uh we laughed")
            ]
        }
    ]
    (segment,) = cleaned(cleaner, heard)[0]["results"]["segments"]
    assert segment["alternatives"] == [
        {"transcript": f"We {verb}", "items": [{"content": "We"}, {"content": verb}]}
        for verb in ("left", "laughed")
    ]


@pytest.mark.parametrize(
    "times",
    [
        {"startTime": "0s", "endTime": "1.500s"},
        {"endOffset": "1.500s"},
        {"start_time": {}, "end_time": {"seconds": "1", "nanos": 500_000_000}},
    ],
)
@pytest.mark.parametrize(
    "wrap",
    [
        lambda result: result,
        lambda result: {"done": True, "response": result},
        lambda result: {"results": {"talk.wav": {"inlineResult": {"transcript": result}}}},
    ],
)
def test_googles_versions(cleaner, times, wrap):
    def result(text, *words):
        return wrap({"results": [{"alternatives": [{"transcript": text, "words": list(words)}]}]})

    heard = result("um yes", {"word": "um", **times}, {"word": "yes"})
    assert cleaned(cleaner, heard) == (result("yes", {"word": "yes"}), [(0, 1.5)])


def test_googles_channels_are_cleaned_apart(cleaner):
    def result(*texts):
        pairs = enumerate(texts, 1)
        return {
            "results": [{"alternatives": [{"transcript": t}], "channelTag": n} for n, t in pairs]
        }

    heard = result("um I think it is", "it is going to rain")
    assert cleaned(cleaner, heard)[0] == result("I think it is", "it is going to rain")
