"""A line of a cue: its words, and the speaker's label, tags and spaces around them."""

import html
import re
from collections import deque
from dataclasses import dataclass, field
from itertools import pairwise

from unfalter.formats.subtitles.cues import CLOCK, seconds
from unfalter.formats.subtitles.labels import Label, Place, read_label
from unfalter.formats.transcript.respelling import origins
from unfalter.formats.transcript.words import Chunk, Time

_TAG = re.compile(
    rf"</?[a-zA-Z][\w.-]*+(?:\s[^<>]{{0,200}})?>|<{CLOCK}>|\{{\\[^{{}}]{{0,200}}\}}"
    r"|\x1b\[[\d;]{0,20}m"
)
_PIECE = re.compile(rf"({_TAG.pattern})|\s+|&#?\w{{1,32}};|.", re.DOTALL)
_TIMESTAMP = re.compile(rf"<({CLOCK})>")
_VOICE = re.compile(r"<v(?:\.[\w.-]++)?\s([^<>]{0,200})>")
_TAG_NAME = re.compile(r"<(/?[a-zA-Z]+)")


@dataclass(slots=True)
class MarkedWord:
    """A word as it is written in a cue."""

    chunk: Chunk
    raw: str
    inner_tags: list[tuple[int, str]]
    """Each with the number of the word's characters before it: `<i>this</i>,` has one."""


@dataclass(slots=True)
class Line:
    """`gaps` has the tags and spaces before each word, and then those after the last."""

    indent: str
    label: Label
    label_pieces: list[str] = field(default_factory=list)
    words: list[MarkedWord] = field(default_factory=list)
    gaps: list[list[str]] = field(default_factory=lambda: [[]])

    @property
    def is_emptied(self) -> bool:
        """Whether it had words, and nothing is left to show."""
        is_cut = bool(self.words) and all(word.chunk.is_emptied for word in self.words)
        return is_cut and not self.label.is_unsure


def visible(text: str) -> str:
    """A text without its tags."""
    return _TAG.sub("", text)


def split_voices(text: str) -> list[str]:
    """A line, cut before each voice tag that follows words."""
    cuts = [0, *(voice.start() for voice in list(_VOICE.finditer(text))[1:]), len(text)]
    return [text[start:stop] for start, stop in pairwise(cuts)]


def read_line(text: str, place: Place) -> Line:
    """Take one line apart."""
    body = text.lstrip()
    pieces = [(match[0], _seen(match)) for match in _PIECE.finditer(body)]
    shown = "".join(seen for _, seen in pieces)
    line = Line(text[: len(text) - len(body)], read_label(shown.lstrip(), place))
    left = line.label.length and line.label.length + len(shown) - len(shown.lstrip())
    while left > 0:
        raw, seen = pieces[len(line.label_pieces)]
        line.label_pieces.append(raw)
        left -= len(seen)
    if voice := _VOICE.search(text):
        line.label = line.label._replace(speaker=voice[1].strip(), changes_speaker=False)
    pending: list[tuple[str, str]] = []
    for raw, seen in [*pieces[len(line.label_pieces) :], ("", " ")]:
        if seen == " ":
            _take_word(line, pending)
            line.gaps[-1] += [raw] * bool(raw)
            pending = []
        else:
            pending.append((raw, seen))
    return line


def _seen(piece: re.Match[str]) -> str:
    seen = "" if piece[1] else html.unescape(piece[0])
    # An escape that is only partly known, such as "&nbspx;", is left as it is.
    return " " if seen.isspace() else seen if len(seen) < 2 else piece[0]


def _take_word(line: Line, pieces: list[tuple[str, str]]) -> None:
    seen_at = [at for at, (_, seen) in enumerate(pieces) if seen]
    if not seen_at:
        line.gaps[-1] += [raw for raw, _ in pieces]
        return
    first, stop = seen_at[0], seen_at[-1] + 1
    line.gaps[-1] += [raw for raw, _ in pieces[:first]]
    length, tags = 0, []
    for raw, seen in pieces[first:stop]:
        length += len(seen)
        tags += [(length, raw)] * (not seen)
    chunk = Chunk("".join(seen for _, seen in pieces), opens_line=not line.words)
    for stamp in filter(None, map(_TIMESTAMP.fullmatch, line.gaps[-1])):
        chunk.start = Time(seconds(stamp[1]))
    line.words.append(MarkedWord(chunk, "".join(raw for raw, _ in pieces[first:stop]), tags))
    line.gaps.append([raw for raw, _ in pieces[stop:]])


def styled_words(line: Line) -> list[MarkedWord]:
    """The words that have a pair of tags to themselves, as a highlighted word has."""
    return [
        word
        for word, (before, after) in zip(line.words, pairwise(line.gaps), strict=True)
        if any(_tag_name(piece)[:1].isalpha() for piece in before)
        and any(_tag_name(piece).startswith("/") for piece in after[:1])
    ]


def _tag_name(piece: str) -> str:
    return tag[1].lower() if (tag := _TAG_NAME.match(piece)) else ""


def naming(line: Line, within_cue: bool) -> list[str]:
    """What says who speaks, for the line that takes an emptied one's place."""
    voice = [piece for piece in line.label_pieces + line.gaps[0] if _VOICE.fullmatch(piece)]
    # A voice tag that is still open stays where it is, and covers the rest of its cue.
    if within_cue and not any("</v>" in gap for gap in line.gaps):
        voice = []
    return voice + [piece for piece in line.label_pieces if not _TAG.fullmatch(piece)]


def write_line(line: Line) -> str:
    """The line with its cuts made. An emptied one gives only the tags that others rely on."""
    if line.is_emptied:
        pieces = [*line.label_pieces, *line.gaps[0]]
        for word, gap in zip(line.words, line.gaps[1:], strict=True):
            pieces += [tag for _, tag in word.inner_tags] + gap
        return "".join(_merge(list(filter(_TAG.fullmatch, pieces)), True, True))
    parts, gap, cut, first = [line.indent, *line.label_pieces], list(line.gaps[0]), False, True
    for word, following in zip(line.words, line.gaps[1:], strict=True):
        if word.chunk.is_emptied:
            gap += [tag for _, tag in word.inner_tags] + following
            cut = True
            continue
        parts += [*(_merge(gap, first, False) if cut else gap), _write_word(word)]
        gap, cut, first = list(following), False, False
    if cut:
        return "".join(parts).rstrip() + "".join(_merge(gap, False, True))
    return "".join(parts + gap)


def _write_word(word: MarkedWord) -> str:
    old, new = word.chunk.text, word.chunk.written
    if new == old:
        return word.raw
    escapes = {_seen(piece): piece[0] for piece in _PIECE.finditer(word.raw)}
    tags, parts = deque(word.inner_tags), []
    for character, origin in zip(new, origins(old, new), strict=True):
        while tags and tags[0][0] <= origin:
            parts.append(tags.popleft()[1])
        # A tag that is shown as text, such as &lt;b&gt;, is no word to give a capital to.
        is_quoted_tag = old.startswith("<") and character.lower() == old[origin : origin + 1]
        character = character.lower() if is_quoted_tag else character
        parts.append(escapes.get(character, character))
    return "".join(parts + [tag for _, tag in tags])


def _merge(pieces: list[str], opens_line: bool, ends_line: bool) -> list[str]:
    """The gaps around a cut as one: one space, the next word's time, and no empty tag pairs."""
    stamps = [at for at, piece in enumerate(pieces) if _TIMESTAMP.fullmatch(piece)]
    stale = set(stamps if ends_line else stamps[:-1])
    opened: list[tuple[int, str]] = []
    last_close = -1
    for at, name in enumerate(map(_tag_name, pieces)):
        if name.startswith("/") and opened and opened[-1][1] == name[1:]:
            stale |= {opened.pop()[0], at}
        elif name.startswith("/"):
            last_close = at
        elif name:
            opened.append((at, name))
    spaces = [at for at, piece in enumerate(pieces) if html.unescape(piece).isspace()]
    if spaces and not (opens_line or ends_line):
        # The space goes outside the styled words where it can. A timed word keeps its own.
        outside = [at for at in spaces if at > last_close and not stamps]
        spaces.remove(outside[0] if outside else spaces[-1])
    stale.update(spaces)
    return [piece for at, piece in enumerate(pieces) if at not in stale]
