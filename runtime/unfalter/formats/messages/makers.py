"""Each recogniser's JSON messages, told apart by their keys."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from unfalter.errors import UnfalterError
from unfalter.formats.messages.guesses import Guess, Standing, objects, timed_chunk
from unfalter.formats.results.document import Entry, seconds
from unfalter.formats.transcript.words import Chunk

ADVICE = 'send {"partial": "..."} or {"text": "..."}, or choose another --format'

_WITHOUT_WORDS = (
    *("Metadata", "SpeechStarted", "Connected", "ConfigureSuccess"),  # Deepgram
    *("Begin", "Termination", "Heartbeat", "SpeakerRevision"),  # AssemblyAI
    *("SessionBegins", "SessionInformation", "SessionTerminated"),  # Its earlier API
)
_EARLIER_ASSEMBLYAI: dict[str, Standing] = {
    "PartialTranscript": "partial",
    "FinalTranscript": "final",
}


class Makers:
    """Reads one connection's messages. Some of them mean something only beside the last one."""

    def __init__(self) -> None:
        self._number: object = None  # Of the segment or turn that the last message was about.
        self._open: Guess | None = None  # Its words, if nothing has ended it yet.
        self._is_awaited = False  # Whether AssemblyAI may still send it again, with punctuation.
        self._formats_turns = True

    def read(self, message: object, where: str) -> Iterator[Guess]:
        """The guesses in one message."""
        if not isinstance(message, dict):
            raise _no_hypothesis(where)
        message = message.get("TranscriptEvent", message)
        if not isinstance(message, dict):
            raise _no_hypothesis(where)
        kind = str(message.get("type", message.get("message_type")))
        if message.get("error") or kind == "Error":
            cause = message.get("error") or message.get("description") or message.get("message")
            raise UnfalterError(f"{where}: the recogniser sent an error: {json.dumps(cause)[:200]}")
        if isinstance(message.get("Transcript"), dict):
            yield from _aws(message["Transcript"], where)
        elif isinstance(message.get("channel"), dict):
            yield _deepgram(message, where)
        elif kind == "UtteranceEnd":
            yield Guess("", "final", channel=_deepgram_channel(message.get("channel")))
        elif kind == "TurnInfo":
            standing: Standing = "final" if message.get("event") == "EndOfTurn" else "partial"
            yield Guess(_text(message, "transcript", where), standing, _words(message, "word"))
        elif kind == "Turn" or "end_of_turn" in message:
            yield from self._assemblyai(message, where)
        elif kind in _EARLIER_ASSEMBLYAI:
            words = _words(message, "text", 1000)
            yield Guess(_text(message, "text", where), _EARLIER_ASSEMBLYAI[kind], words)
        elif "text" in message and ("is_final" in message or "segment" in message):
            yield from self._sherpa(message, where)
        elif kind not in _WITHOUT_WORDS:
            yield _vosk(message, where)

    def end(self) -> Iterator[Guess]:
        """Once the messages stop: a turn that has ended, and will not now be sent again."""
        if self._open and self._is_awaited:
            yield self._open._replace(standing="final")

    def _move_to(self, number: object) -> Iterator[Guess]:
        """A message about another segment ends the last."""
        if number != self._number and self._open:
            yield self._open._replace(standing="final")
            self._formats_turns &= not self._is_awaited
            self._open = None
        self._number = number

    def _sherpa(self, message: Entry, where: str) -> Iterator[Guess]:
        """Its Python server says no more than the segment's number."""
        yield from self._move_to(message.get("segment"))
        standing: Standing = "final" if message.get("is_final") else "partial"
        guess = Guess(_text(message, "text", where), standing, _tokens(message))
        self._open = guess if standing == "partial" else None
        yield guess

    def _assemblyai(self, message: Entry, where: str) -> Iterator[Guess]:
        """With `format_turns`, each turn ends twice: as it was heard, and then with punctuation."""
        number, words = message.get("turn_order"), _words(message, "text", 1000)
        if number is not None and number == self._number and not self._open:
            return
        yield from self._move_to(number)
        text, ends = _text(message, "transcript", where), bool(message.get("end_of_turn"))
        # Until the turn ends, the transcript leaves out the newest word.
        if not ends and len(words) > len(text.split()):
            text = " ".join(word.text for word in words)
        may_format = self._formats_turns and number is not None
        self._is_awaited = ends and may_format and message.get("turn_is_formatted") is False
        guess = Guess(text, "final" if ends and not self._is_awaited else "partial", words)
        self._open = guess if guess.standing == "partial" else None
        yield guess


def _no_hypothesis(where: str) -> UnfalterError:
    return UnfalterError(f"{where}: JSON without a hypothesis; {ADVICE}")


def _text(holder: Entry, key: str, where: str) -> str:
    if not isinstance(text := holder.get(key), str):
        raise _no_hypothesis(where)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise UnfalterError(f"{where}: half of a surrogate pair; send UTF-8") from None
    return text


def _words(holder: Entry, key: str, per_second: int = 1, under: str = "words") -> list[Chunk]:
    return [
        timed_chunk(
            word.get("punctuated_word") or word.get(key),
            seconds(word.get("start"), per_second),
            seconds(word.get("end"), per_second),
            word.get("speaker", holder.get("speaker_label")),
        )
        for word in objects(holder.get(under))
    ]


def _vosk(message: Entry, where: str) -> Guess:
    best = next(iter(objects(message.get("alternatives"))), message)
    if isinstance(best.get("text"), str):
        return Guess(_text(best, "text", where), "final", _words(best, "word", under="result"))
    words = _words(best, "word", under="partial_result")
    return Guess(_text(best, "partial", where), "partial", words)


def _tokens(message: Entry) -> list[Chunk]:
    """sherpa-onnx times only each token's start, from the start of its segment."""
    tokens, stamps = message.get("tokens"), message.get("timestamps")
    if not isinstance(tokens, list) or not isinstance(stamps, list) or len(tokens) != len(stamps):
        return []
    offset = seconds(message.get("start_time")) or 0.0
    starts = [round(offset + (seconds(stamp) or 0.0), 3) for stamp in stamps]
    return [
        timed_chunk(str(token).replace("\u2581", " "), start, end)
        for token, (start, end) in zip(tokens, pairwise(starts + starts[-1:]), strict=True)
    ]


def _deepgram(message: Entry, where: str) -> Guess:
    """`is_final` settles a few seconds of words, and `speech_final` says that a pause follows."""
    best = next(iter(objects(message["channel"].get("alternatives"))), {})
    standing: Standing = "partial"
    if message.get("is_final"):
        pauses = message.get("speech_final", True) or message.get("from_finalize")
        standing = "final" if pauses else "settled"
    channel = _deepgram_channel(message.get("channel_index"))
    return Guess(_text(best, "transcript", where), standing, _words(best, "word"), channel)


def _deepgram_channel(index: Any) -> str:
    """A channel is its number, and how many there are."""
    return str(index[0]) if isinstance(index, list) and index[1:] not in ([], [1]) else ""


def _aws(transcript: Entry, where: str) -> Iterator[Guess]:
    for result in objects(transcript.get("Results")):
        for best in objects(result.get("Alternatives"))[:1]:
            items = [
                timed_chunk(
                    item.get("Content"),
                    seconds(item.get("StartTime")),
                    seconds(item.get("EndTime")),
                    item.get("Speaker"),
                )
                for item in objects(best.get("Items"))
            ]
            standing: Standing = "partial" if result.get("IsPartial") else "final"
            channel = str(result.get("ChannelId") or "")
            yield Guess(_text(best, "Transcript", where), standing, items, channel)
