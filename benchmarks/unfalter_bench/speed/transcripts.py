"""The same speech as each recogniser would write it, with every copy that the format can have."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

_WORD_MS, _GAP_MS = 350, 50
_MARKS = ",.?"


class Said(NamedTuple):
    """A word, with its times in milliseconds."""

    text: str
    start: int
    end: int
    speaker: int


Lines = Sequence[Sequence[Said]]


def timed(lines: Iterable[tuple[int, str]]) -> Lines:
    """Each speaker's line, at 150 words a minute."""
    starts = count(0, _WORD_MS + _GAP_MS)
    return [
        [Said(word, at := next(starts), at + _WORD_MS, speaker) for word in text.split()]
        for speaker, text in lines
    ]


def _text(words: Iterable[Said]) -> str:
    return " ".join(word.text for word in words)


def _all(lines: Lines) -> list[Said]:
    return [word for line in lines for word in line]


def _seconds(words: Sequence[Said]) -> dict[str, float]:
    return {"start": words[0].start / 1000, "end": words[-1].end / 1000}


def _clock(ms: int) -> str:
    return f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms % 60_000 / 1000:06.3f}"


def _times(line: Sequence[Said]) -> str:
    return f"{_clock(line[0].start)} --> {_clock(line[-1].end)}"


def _srt(lines: Lines) -> str:
    return "".join(
        f"{number}\n{_times(line).replace('.', ',')}\nSpeaker {line[0].speaker}: {_text(line)}\n\n"
        for number, line in enumerate(lines, 1)
    )


def _vtt(lines: Lines) -> str:
    cues = (f"\n{_times(line)}\n<v Guest {line[0].speaker}>{_text(line)}</v>\n" for line in lines)
    return "WEBVTT\n" + "".join(cues)


def _tsv(lines: Lines) -> str:
    rows = (f"{line[0].start}\t{line[-1].end}\t{_text(line)}\n" for line in lines)
    return "start\tend\ttext\n" + "".join(rows)


def _console(lines: Lines) -> str:
    return "".join(
        f"[{_times(line)}]  (speaker {line[0].speaker}) {_text(line)}\n" for line in lines
    )


def _whisper(lines: Lines) -> str:
    segments = [
        _seconds(line)
        | {"text": " " + _text(line), "speaker": f"SPEAKER_{line[0].speaker:02}"}
        | {"words": [{"word": " " + word.text, **_seconds([word])} for word in line]}
        for line in lines
    ]
    return json.dumps({"text": " " + _text(_all(lines)), "segments": segments})


def _whisper_cpp(lines: Lines) -> str:
    def entry(text: str, start: int, end: int) -> dict[str, Any]:
        return {"offsets": {"from": start, "to": end}, "text": text}

    def tokens(line: Sequence[Said]) -> Iterator[dict[str, Any]]:
        yield entry("[_BEG_]", line[0].start, line[0].start)
        for text, start, end, _ in line:
            body = text.rstrip(_MARKS)
            yield entry(" " + body[:4], start, end)
            yield from (entry(rest, end, end) for rest in (body[4:], text[len(body) :]) if rest)

    segments = [
        entry(" " + _text(line), line[0].start, line[-1].end)
        | {"tokens": list(tokens(line)), "speaker": str(line[0].speaker)}
        for line in lines
    ]
    return json.dumps({"result": {"language": "en"}, "transcription": segments}, indent="\t")


def _deepgram(lines: Lines) -> str:
    def words(said: Sequence[Said]) -> list[dict[str, Any]]:
        return [
            {"word": word.text.rstrip(_MARKS).lower(), "punctuated_word": word.text}
            | {"speaker": word.speaker, **_seconds([word])}
            for word in said
        ]

    paragraphs = {
        "transcript": "\n".join(f"\nSpeaker {line[0].speaker}: {_text(line)}" for line in lines),
        "paragraphs": [
            {"sentences": [{"text": _text(line), **_seconds(line)}], "num_words": len(line)}
            for line in lines
        ],
    }
    best = {"transcript": _text(_all(lines)), "words": words(_all(lines)), "paragraphs": paragraphs}
    utterances = [
        {"channel": 0, "transcript": _text(line), "words": words(line), **_seconds(line)}
        for line in lines
    ]
    results = {"channels": [{"alternatives": [best]}], "utterances": utterances}
    return json.dumps({"metadata": {"channels": 1}, "results": results}, separators=(",", ":"))


def _assemblyai(lines: Lines) -> str:
    def entry(said: Sequence[Said]) -> dict[str, Any]:
        times = {"start": said[0].start, "end": said[-1].end}
        return {"text": _text(said), **times, "speaker": "ABCDEFGH"[said[0].speaker]}

    return json.dumps(
        {
            "audio_url": "talk.wav",
            "text": _text(_all(lines)),
            "words": [entry([word]) for word in _all(lines)],
            "utterances": [entry(x) | {"words": [entry([word]) for word in x]} for x in lines],
            "sentiment_analysis_results": [entry(line) for line in lines],
        }
    )


def _aws(lines: Lines) -> str:
    def about(said: Sequence[Said]) -> dict[str, str]:
        times = {f"{key}_time": str(value) for key, value in _seconds(said).items()}
        return times | {"speaker_label": f"spk_{said[0].speaker}"}

    items: list[dict[str, Any]] = []
    segments = []
    for line in lines:
        first = len(items)
        for word in line:
            body = word.text.rstrip(_MARKS)
            kinds = [("pronunciation", body, about([word]))]
            kinds += [("punctuation", mark, {}) for mark in word.text[len(body) :]]
            for kind, content, rest in kinds:
                guesses = [{"content": content}]
                items.append({"id": len(items), "type": kind, "alternatives": guesses, **rest})
        ids = list(range(first, len(items)))
        segments.append({"transcript": _text(line), "items": ids, **about(line)})
    labels = [{**about(line), "items": [about([word]) for word in line]} for line in lines]
    results = {
        "transcripts": [{"transcript": _text(_all(lines))}],
        "speaker_labels": {"segments": labels},
        "items": items,
        "audio_segments": segments,
    }
    return json.dumps({"jobName": "talk", "results": results})


def _google(lines: Lines) -> str:
    def entry(word: Said) -> dict[str, Any]:
        times = {f"{key}Time": f"{value:.3f}s" for key, value in _seconds([word]).items()}
        return {"word": word.text, **times}

    best = [{"transcript": _text(line), "words": list(map(entry, line))} for line in lines]
    speakers = {"words": [entry(word) | {"speakerTag": word.speaker + 1} for word in _all(lines)]}
    return json.dumps({"results": [{"alternatives": [each]} for each in (*best, speakers)]})


WRITERS: dict[str, Callable[[Lines], str]] = {
    "srt": _srt,
    "vtt": _vtt,
    "tsv": _tsv,
    "console": _console,
    "whisper": _whisper,
    "whisper.cpp": _whisper_cpp,
    "deepgram": _deepgram,
    "assemblyai": _assemblyai,
    "aws": _aws,
    "google": _google,
}
