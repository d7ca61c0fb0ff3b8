"""Reading cues into a transcript, and writing them back with their cuts."""

from collections.abc import Iterator, Sequence

from unfalter.formats.subtitles import markup
from unfalter.formats.subtitles.cues import Cue
from unfalter.formats.subtitles.markup import Line
from unfalter.formats.subtitles.rolling import share_repeats
from unfalter.formats.subtitles.shown import Shown, bound_times, read_shown
from unfalter.formats.transcript.copies import joining
from unfalter.formats.transcript.model import Transcript
from unfalter.formats.transcript.words import LONG_SILENCE_SECONDS, Chunk


class Captions:
    """A file of cues. `head` is what comes before the first."""

    def __init__(
        self, head: str, cues: Sequence[Cue], source: str, rolls: bool, loops: bool
    ) -> None:
        self._head, self._shown = head, read_shown(cues)
        if rolls:
            share_repeats(self._shown, loops)
        _give_times(self._shown)
        _mark_joins(self._shown)
        self.transcript = Transcript(source)
        self.transcript.hear(_new_words(self._shown))

    def write(self, original: str) -> str:
        """The file without the cues that are left empty. It ends as the original did."""
        _pass_on_labels(self._shown)
        written = (self._head + "".join(_write(self._shown))).rstrip()
        return written and written + original[len(original.rstrip()) :]


def _give_times(shown: Sequence[Shown]) -> None:
    """A cue's new words are said before the last cue that shows nothing newer ends."""
    end = None
    for each in reversed(shown):
        end = each.cue.end if end is None else end
        if each.again < len(each.words) or not each.words:
            bound_times([word.chunk for word in each.words[each.again :]], each.cue.start, end)
            end = None


def _mark_joins(shown: Sequence[Shown]) -> None:
    """whisper.cpp can end a cue in the middle of a word."""
    spoken = [each for each in shown if each.words]
    texts = [markup.visible(each.cue.text) for each in spoken]
    for each, joins in zip(spoken, joining(texts), strict=True):
        first = each.lines[0]
        if joins and first.words and not first.label_pieces and not each.again:
            first.words[0].chunk.joins = True


def _new_words(shown: Sequence[Shown]) -> Iterator[Chunk]:
    """Each word once, with its speaker. A line with no label goes on from the last."""
    speaker, opens_turn, start = "", False, 0.0
    for each in shown:
        # Times that jump back are those of another recording.
        opens_turn |= start - each.cue.start > LONG_SILENCE_SECONDS
        speaker, start, again = each.cue.speaker or speaker, each.cue.start, each.again
        for line in each.lines:
            if not again:
                opens_turn |= line.label.changes_speaker
                speaker = "" if line.label.changes_speaker else line.label.speaker or speaker
            for word in line.words[again:]:
                word.chunk.speaker, word.chunk.opens_turn = speaker, opens_turn
                opens_turn = False
                yield word.chunk
            again = max(0, again - len(line.words))


def _pass_on_labels(shown: Sequence[Shown]) -> None:
    """If the line that names a speaker is emptied, the next of that speaker's takes the name."""
    orphan: tuple[Shown, Line] | None = None
    for each in shown:
        for line in each.lines:
            is_named = bool(line.label.speaker or line.label_pieces)
            if line.is_emptied:
                orphan = (each, line) if is_named else orphan
            elif line.words or is_named:
                if orphan and not is_named:
                    line.label_pieces = markup.naming(orphan[1], within_cue=orphan[0] is each)
                orphan = None


def _write(shown: Sequence[Shown]) -> Iterator[str]:
    dropped = 0
    for each in shown:
        cue = each.cue
        filled = [line for line in each.lines if line.words or line.label_pieces]
        if filled and all(line.is_emptied for line in filled):
            dropped += 1
            yield cue.notes
            continue
        name = cue.name
        if dropped and cue.is_counted:
            name = name.replace(name.strip(), str(max(1, int(name) - dropped)))
        yield name + cue.times + "".join(_write_lines(each)) + cue.space + cue.notes


def _write_lines(shown: Shown) -> Iterator[str]:
    started = False
    for line_break, line in zip(shown.breaks, shown.lines, strict=True):
        is_emptied = line.is_emptied
        yield line_break * (started and not is_emptied) + markup.write_line(line)
        started = started or not is_emptied
