"""One speaker's two utterances, as each recogniser sends them while it listens."""

FIRST, SECOND = "Um, we we left.", "Uh, yes."


def _words(text, first, key, start, end, scale=1):
    return [
        {key: word, start: (first + at / 2) * scale, end: (first + at / 2 + 0.5) * scale}
        for at, word in enumerate(text.split())
    ]


def vosk(text, first, final):
    words = _words(text, first, "word", "start", "end")
    return {"text": text, "result": words} if final else {"partial": text, "partial_result": words}


def sherpa(text, first, final):
    tokens = [" " + word for word in text.split()]
    return {
        "text": "".join(tokens),
        "tokens": tokens,
        "timestamps": [at / 2 for at in range(len(tokens))],
        "start_time": first,
        "segment": first,
        "is_final": final,
    }


def deepgram(text, first, final, pauses=True, channel=(0, 1), **about):
    words = [word | about for word in _words(text, first, "punctuated_word", "start", "end")]
    return {
        "type": "Results",
        "channel_index": list(channel),
        "is_final": final,
        "speech_final": final and pauses,
        "channel": {"alternatives": [{"transcript": text, "words": words}]},
    }


def assemblyai(text, first, final, formatted=True):
    return {
        "type": "Turn",
        "turn_order": first,
        "end_of_turn": final,
        "turn_is_formatted": final and formatted,
        "transcript": text if final else text.rpartition(" ")[0],
        "words": _words(text, first, "text", "start", "end", 1000),
    }


def aws(text, first, final):
    items = []
    for word in _words(text, first, "Content", "StartTime", "EndTime"):
        body = word["Content"].rstrip(",.")
        items.append(word | {"Content": body, "Type": "pronunciation"})
        marks = word["Content"][len(body) :]
        items += [{"Content": mark, "Type": "punctuation"} for mark in marks]
    best = {"Transcript": text, "Items": items}
    return {"Transcript": {"Results": [{"IsPartial": not final, "Alternatives": [best]}]}}


SESSIONS = {
    maker.__name__: [maker("um we", 0, False), maker(FIRST, 0, True), maker(SECOND, 3, True)]
    for maker in (vosk, sherpa, deepgram, assemblyai, aws)
}
