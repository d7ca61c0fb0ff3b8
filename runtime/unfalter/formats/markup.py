"""A line of a cue: its words, and the speaker's label, tags and spaces around them."""

import html
import re
from dataclasses import dataclass, field
from itertools import pairwise

from unfalter.formats.cues import CLOCK, seconds
from unfalter.formats.turns import Spoken, Time
from unfalter.text.words import letter_span

_TAG = rf"</?[a-zA-Z][\w.-]*(?:\s[^<>]{{0,200}})?>|<{CLOCK}>|\{{\\[^{{}}]{{0,200}}\}}"
_PIECE = re.compile(rf"({_TAG})|(\s+|&nbsp;)|(&#?\w{{1,32}};|.)", re.DOTALL)
_TIMESTAMP = re.compile(rf"<({CLOCK})>")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]*)>")
_TAG_NAME = re.compile(r"<(/?[a-zA-Z]+)")
_NAME = r"[^\W_a-z][\w.'\u2019#-]*"
_LABEL = re.compile(
    r"(?P<dash>>>+\s*|[-\u2010-\u2015](?!\d)\s*)?"
    rf"(?:(?P<name>\[[^\]]+\]:?|\([^)]+\):|(?i:speaker)\s?\w+:|{_NAME}(?: {_NAME}){{0,3}}:)\s+)?"
)


@dataclass
class MarkedWord:
    """A word as it is written in a cue."""

    spoken: Spoken
    raw: str
    inner_tags: list[tuple[int, str]]
    """Each with the number of the word's characters before it: `<i>this</i>,` has one."""


@dataclass
class Line:
    """`gaps` has the tags and spaces before each word, and then those after the last."""

    words: list[MarkedWord] = field(default_factory=list)
    gaps: list[list[str]] = field(default_factory=lambda: [[]])
    label: list[str] = field(default_factory=list)
    """The pieces up to the end of a dash or a name, if the line opens with one."""
    speaker: str = ""
    changes_speaker: bool = False


def split_voices(text: str) -> list[str]:
    """A line, cut before each voice tag that follows words."""
    cuts = [0, *(voice.start() for voice in list(_VOICE.finditer(text))[1:]), len(text)]
    return [text[start:stop] for start, stop in pairwise(cuts)]


def read_line(text: str) -> Line:
    """Take one line apart."""
    pieces = [(match[0], _seen(match)) for match in _PIECE.finditer(text)]
    visible = "".join(seen for _, seen in pieces)
    label = _LABEL.match(visible, len(visible) - len(visible.lstrip()))
    assert label
    line, voice = Line(), _VOICE.search(text)
    line.speaker = voice[1].strip() if voice else (label["name"] or "").strip("[]():")
    line.changes_speaker = bool(label["dash"]) and not line.speaker
    count = 0
    while label[0] and count < label.end():
        count += len(pieces[len(line.label)][1])
        line.label.append(pieces[len(line.label)][0])
    pending: list[tuple[str, str]] = []
    for raw, seen in [*pieces[len(line.label) :], ("", " ")]:
        if seen.isspace():
            _take_word(line, pending)
            line.gaps[-1] += [raw] * bool(raw)
            pending = []
        else:
            pending.append((raw, seen))
    return line


def _seen(piece: re.Match[str]) -> str:
    seen = "" if piece[1] else html.unescape(piece[0])
    return " " if seen.isspace() else seen


def _take_word(line: Line, pieces: list[tuple[str, str]]) -> None:
    seen_at = [at for at, (_, seen) in enumerate(pieces) if seen]
    if not seen_at:
        line.gaps[-1] += [raw for raw, _ in pieces]
        return
    first, stop = seen_at[0], seen_at[-1] + 1
    line.gaps[-1] += [raw for raw, _ in pieces[:first]]
    text, tags = "", []
    for raw, seen in pieces[first:stop]:
        text += seen
        tags += [(len(text), raw)] * (not seen)
    spoken = Spoken(text, opens_line=not line.words)
    for stamp in filter(None, map(_TIMESTAMP.fullmatch, line.gaps[-1])):
        spoken.start = Time(seconds(stamp[1]), True)
    line.words.append(MarkedWord(spoken, "".join(raw for raw, _ in pieces[first:stop]), tags))
    line.gaps.append([raw for raw, _ in pieces[stop:]])


def is_emptied(line: Line) -> bool:
    """Whether all of the line's words are removed."""
    return bool(line.words) and all(word.spoken.written is None for word in line.words)


def naming(line: Line) -> list[str]:
    """The pieces that say who speaks: the voice tag, and the label without its styling."""
    voice = [piece for piece in line.label + line.gaps[0] if _VOICE.fullmatch(piece)]
    return voice + [piece for piece in line.label if not re.fullmatch(_TAG, piece)]


def write_line(line: Line, escape: bool) -> str:
    """The line with its cuts made. An emptied one gives only the tags that others rely on."""
    if is_emptied(line):
        pieces = [*line.label, *line.gaps[0]]
        for word, gap in zip(line.words, line.gaps[1:], strict=True):
            pieces += [tag for _, tag in word.inner_tags] + gap
        return "".join(_merge([piece for piece in pieces if re.fullmatch(_TAG, piece)], True, True))
    parts, gap, cut, first = list(line.label), list(line.gaps[0]), False, True
    for word, following in zip(line.words, line.gaps[1:], strict=True):
        if word.spoken.written is None:
            gap, cut = gap + [tag for _, tag in word.inner_tags] + following, True
            continue
        parts += [*(_merge(gap, first, False) if cut else gap), _write_word(word, escape)]
        gap, cut, first = list(following), False, False
    return "".join(parts + (_merge(gap, False, True) if cut else gap))


def _write_word(word: MarkedWord, escape: bool) -> str:
    old, new = word.spoken.text, word.spoken.written
    assert new is not None
    if new == old:
        return word.raw
    (old_start, old_stop), (start, stop) = letter_span(old), letter_span(new)
    letters = [html.escape(letter, quote=False) if escape else letter for letter in new] + [""]
    for offset, tag in reversed(word.inner_tags):
        at = stop if offset >= old_stop else max(0, offset + start - old_start)
        letters[at] = tag + letters[at]
    return "".join(letters)


def _merge(pieces: list[str], opens_line: bool, ends_line: bool) -> list[str]:
    """The gaps around a cut as one: one space, the next word's time, and no empty tag pairs."""
    stamps = [at for at, piece in enumerate(pieces) if _TIMESTAMP.fullmatch(piece)]
    stale = set(stamps if ends_line else stamps[:-1])
    opened: list[tuple[int, str]] = []
    last_close = -1
    for at, piece in enumerate(pieces):
        name = tag[1].lower() if (tag := _TAG_NAME.match(piece)) else ""
        if name.startswith("/") and opened and opened[-1][1] == name[1:]:
            stale |= {opened.pop()[0], at}
        elif name.startswith("/"):
            last_close = at
        elif name:
            opened.append((at, name))
    spaces = [at for at, piece in enumerate(pieces) if piece.isspace() or piece == "&nbsp;"]
    if spaces and not (opens_line or ends_line):
        # The space goes outside the styled words where it can. A timed word keeps its own.
        outside = [at for at in spaces if at > last_close and not stamps]
        spaces.remove(outside[0] if outside else spaces[-1])
    stale.update(spaces)
    return [piece for at, piece in enumerate(pieces) if at not in stale]
