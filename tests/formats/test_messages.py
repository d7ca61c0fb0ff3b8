"""Recognisers' live messages, and `stream --join`."""

import json

import pytest

from formats.recorded import FIRST, SECOND, SESSIONS, assemblyai, aws, deepgram, vosk
from support import assert_refused, run
from unfalter.formats.messages import read_messages


def lines(*messages):
    return "".join(json.dumps(message) + "\n" for message in messages)


def calls(*messages, join=False):
    sent = lines(*messages).encode().splitlines(keepends=True)
    return [(each.text.strip(), each.final) for each in read_messages(sent, "json", "a", join)]


@pytest.mark.parametrize("maker", SESSIONS)
def test_each_makers_words_come_with_their_times(maker):
    done = run("stream", "--json", stdin=lines(*SESSIONS[maker]))
    partial, first, second = map(json.loads, done.stdout.splitlines())
    assert ([word["text"] for word in partial["words"]], partial["final"]) == (["um", "we"], False)
    assert [(each["text"], each["final"]) for each in (first, second)] == [
        ("We left.", True),
        ("Yes.", True),
    ]
    assert (second["words"][0]["start"], second["words"][0]["end"]) == (3, 3.5)


def test_messages_with_no_words_are_passed_over():
    kinds = ({"type": kind} for kind in ("Begin", "Metadata", "SpeechStarted", "Termination"))
    assert calls(*kinds, {"Transcript": {"Results": []}}) == []


def test_a_recognisers_error_is_shown_and_earlier_words_are_kept():
    done = run("stream", stdin=lines(aws(FIRST, 0, False), {"error": "Session\nexpired"}))
    assert_refused(done, "line 2", "Session\\nexpired")
    assert done.stdout == "We left.\n"


def test_a_new_number_ends_sherpas_segment():
    sent = lines(*({"text": text, "segment": n} for n, text in ((0, "A"), (0, "A B"), (1, "C"))))
    assert run("stream", stdin=sent + "Done!\n").stdout == "A B\nC\n"


def test_deepgrams_utterance_goes_on_until_a_pause():
    assert calls(
        deepgram("we saw the", 0, True, pauses=False),
        deepgram("the", 2, False),
        deepgram("the park", 2, True, pauses=False),
        {"type": "UtteranceEnd", "channel": [0, 1]},
        {"type": "TurnInfo", "event": "Update", "transcript": "so"},
        {"type": "TurnInfo", "event": "EndOfTurn", "transcript": "so long"},
    ) == [
        ("we saw the", False),
        ("we saw the the", False),
        ("we saw the the park", False),
        ("we saw the the park", True),
        ("so", False),
        ("so long", True),
    ]


def test_assemblyais_turn_ends_once_whether_or_not_it_is_sent_again():
    plain = [assemblyai(text, at, True, formatted=False) for at, text in enumerate(["a", "b", "c"])]
    formatted = [assemblyai(text, at, True) for at, text in enumerate(["A.", "B."])]
    assert calls(plain[0], formatted[0], plain[1], formatted[1]) == [
        ("a", False),
        ("A.", True),
        ("b", False),
        ("B.", True),
    ]
    assert calls(*plain) == [("a", False), ("a", True), ("b", True), ("c", True)]
    assert calls(plain[0]) == [("a", False), ("a", True)]


def test_channels_do_not_mix():
    sent = lines(
        deepgram("we saw the", 0, True, pauses=False, channel=(0, 2)),
        deepgram(SECOND, 0, False, channel=(1, 2)),
        deepgram("the park", 2, True, channel=(0, 2)),
    )
    assert run("stream", stdin=sent).stdout == "we saw the park\nYes.\n"
    results = map(json.loads, run("stream", "--json", stdin=sent).stdout.splitlines())
    assert [result["channel"] for result in results] == ["0", "1", "0"]


@pytest.mark.parametrize(
    ("form", "sent"),
    [
        ("json", lines({"text": "we went to the"}, {"partial": "two"}, {"text": "to the park"})),
        ("json", lines(vosk("we went to the", 0, True), vosk("to the park", 3, True))),
        ("lines", "we went to the\n\ntwo\nto the park\n\n"),
        ("words", "we went to the\n\nto the\npark\n\n"),
    ],
    ids=["untimed", "timed", "lines", "words"],
)
def test_join_lets_a_repair_span_a_final_result(form, sent):
    assert run("stream", "--join", "--format", form, stdin=sent).stdout == "we went to the park\n"


def test_joined_json_ends_with_a_final_result():
    done = run(
        "stream", "--join", "--json", stdin=lines({"text": "we saw the"}, {"text": "the sea"})
    )
    results = [(each["text"], each["final"]) for each in map(json.loads, done.stdout.splitlines())]
    assert (results[0], results[-1]) == (("we saw the", False), ("we saw the sea", True))


@pytest.mark.parametrize(
    "second", [deepgram("b", 1, True, speaker=1), deepgram("b", 20, True, speaker=0)]
)
def test_a_new_speaker_or_a_long_silence_ends_a_joined_segment(second):
    assert calls(deepgram("a", 0, True, speaker=0), second, join=True) == [
        ("a", False),
        ("a", True),
        ("b", False),
    ]


def test_a_joined_segment_does_not_grow_for_ever():
    found = calls(*[{"text": "word " * 500}] * 7, join=True)
    assert [len(text.split()) for text, _ in found] == [500, 1000, 1500, 2000, 2500, 500, 1000]
