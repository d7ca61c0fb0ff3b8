"""Sound captions, such as "[door slams]", which stand among the words and are not speech."""

import re
from collections.abc import Iterator, Sequence

from unfalter.formats.transcript.words import Spoken, letters
from unfalter.text.lexicon import HESITATIONS

_NOTES = "\u266a\u266b"
# What closes each kind, and its most words. Speech can be in round brackets too, but is longer.
_KINDS = {"[": ("]", 16), "(": (")", 4), "*": ("*", 3), **dict.fromkeys(_NOTES, (_NOTES, 24))}
_MARKS = ",.;:?!"
# Words that went unheard or were blanked out, a token such as [SPEAKER_TURN], or a sentence's end.
_PARTS_SPEECH = re.compile(
    r"audible|intelligible|indistinct|crosstalk|foreign|redacted|\b(?:unk|pii)\b|[_?]|[.!]$",
    re.IGNORECASE,
)


def speech_only(words: Sequence[Spoken]) -> Iterator[Spoken]:
    """The words less the captions. The word after a caption that no repair spans opens a turn."""
    at, opens_turn, opens_line = 0, False, False
    while at < len(words):
        if caption := words[at : at + _caption_length(words, at)]:
            for word in caption:
                word.written = word.text
                opens_turn |= word.opens_turn or bool(_PARTS_SPEECH.search(word.text))
                opens_line |= word.opens_line
        else:
            words[at].opens_turn |= opens_turn
            words[at].opens_line |= opens_line
            opens_turn = opens_line = False
            yield words[at]
        at += len(caption) or 1


def _caption_length(words: Sequence[Spoken], at: int) -> int:
    """How many words the caption that starts here has; 0 if none does."""
    opener = words[at].text[0]
    if opener not in _KINDS:
        return 0
    closers, most = _KINDS[opener]
    span, is_song = words[at : at + most], opener in _NOTES
    if is_song and (len(span) == 1 or span[1].opens_line):
        return 1
    for count, word in enumerate(span, 1):
        if word.text[count == 1 :].rstrip(_MARKS).endswith(tuple(closers)):
            said = {letters(each.text) for each in span[:count]}
            # A recogniser's [UH] is a filler, and so is one inside a remark in brackets.
            return 0 if said & {*HESITATIONS, "hesitation"} and not is_song else count
    return int(is_song)
