"""The words that are not yet committed, as they were last marked and rendered.

A new word seldom changes those before it. So the usual step commits the oldest word as it stands,
compares the labels in one go, and adds the newest.
"""

from functools import lru_cache
from itertools import compress, count
from operator import ne

from unfalter.decoding.decoder import Decoder
from unfalter.decoding.hypothesis import Hypothesis
from unfalter.guards.rules import Guards
from unfalter.marker import Forms, Marker, forms_of
from unfalter.memo import Memo
from unfalter.model.labels import FLUENT, Level
from unfalter.rendering.joining import Joint
from unfalter.rendering.transcript import Transcript
from unfalter.results import Passage, Word
from unfalter.text.words import is_pause

# A word, what it adds to the text, and the joint after it.
_Entry = tuple[Forms, str, Joint]


class Window:
    """Follows a decoder: it moves settled words to the transcript, and shows the rest."""

    def __init__(
        self,
        heard: Hypothesis,
        decoder: Decoder,
        transcript: Transcript,
        level: Level,
        guards: Guards,
        reach: int,
    ) -> None:
        self._texts, self._spaces = heard.words, heard.spaces
        self._decoder, self._transcript = decoder, transcript
        self._marker = Marker(heard, decoder, level, guards, reach)
        self.start_at(0)

    def start_at(self, first: int) -> None:
        """Assume nothing about the words from `first` on, which the transcript lacks."""
        self._first = first
        self._entries: list[_Entry] = []
        # The label that each entry stands for as long as it has; None if it must be marked again.
        self._labels: list[int | None] = []
        self._words: tuple[Word, ...] = ()
        self._text = ""

    def doubt(self) -> None:
        """Mark every entry again, since a new word may change what a guard says of it."""
        self._labels = [None] * len(self._labels)

    def follow(self) -> Passage:
        """Catch up with the decoder, and give the words that are still open."""
        decoder, entries, known = self._decoder, self._entries, self._labels
        committed = decoder.committed
        while self._first < len(committed):
            if not known:
                self._add(committed[self._first])
            elif known[0] != committed[self._first] and not self._holds(0, committed[self._first]):
                continue
            (_, word), added, joint = entries.pop(0)
            del known[0]
            self._first += 1
            self._words, self._text = self._words[1:], self._text[len(added) :]
            self._transcript.commit(word, added, joint)
        labels, waiting = decoder.window, decoder.waiting
        if waiting or self._first > len(committed):
            labels = labels[self._first - len(committed) : max(0, len(labels) - waiting)]
        if labels[: len(known)] != known:
            self._revise(labels)
        while len(known) < len(labels):
            self._add(labels[len(known)])
        joint = entries[-1][2] if entries else self._transcript.joint
        text = self._text + joint.close() if joint.trail else self._text
        if waiting:
            waits = map(_WAITING.__getitem__, self._texts[self._first + len(labels) :])
            return (*self._words, *waits), text
        return self._words, text

    def _add(self, label: int) -> None:
        entries = self._entries
        index = self._first + len(entries)
        text, space = self._texts[index], self._spaces[index]
        joint = entries[-1][2] if entries else self._transcript.joint
        plain = _PLAIN[text] if label == FLUENT else None
        if plain and joint.sentence_has_words and not joint.cut and not joint.trail:
            forms, body, joint = plain
            added, lasts = space + body, True
        else:
            forms, lasts = self._marker.mark(index, label)
            if forms[0].removed:
                added, joint = "", _remove(joint, space, forms[0].text, label)
            else:
                added, joint = _keep(joint, space, text)
        entries.append((forms, added, joint))
        self._labels.append(label if lasts else None)
        self._words += (forms[0],)
        self._text += added

    def _revise(self, labels: list[int]) -> None:
        """Keep the entries up to the first that these labels change."""
        if len(labels) < len(self._labels):
            self._cut(len(labels))
        for at in compress(count(), map(ne, labels, self._labels)):
            if not self._holds(at, labels[at]):
                return

    def _holds(self, at: int, label: int) -> bool:
        """Mark an entry again. If it comes out otherwise, it is cut with all that follow."""
        forms, lasts = self._marker.mark(self._first + at, label)
        if forms is not self._entries[at][0]:
            self._cut(at)
            return False
        self._labels[at] = label if lasts else None
        return True

    def _cut(self, kept: int) -> None:
        del self._entries[kept:], self._labels[kept:]
        self._words = self._words[:kept]
        self._text = "".join([added for _, added, _ in self._entries])


@lru_cache(maxsize=256)
def _remove(joint: Joint, space: str, text: str, label: int) -> Joint:
    return joint.remove(space, forms_of(text, label, True, None)[0])


@lru_cache(maxsize=256)
def _keep(joint: Joint, space: str, text: str) -> tuple[str, Joint]:
    written, joint = joint.keep(space, text)
    return "".join(written), joint


def _plain(text: str) -> _Entry | None:
    """A fluent word in the middle of a phrase, as most are, where no other makes a difference."""
    if is_pause(text):
        return None
    mid_phrase = Joint(sentence_has_words=True, any_words=True)
    return forms_of(text, FLUENT, False, None), *_keep(mid_phrase, "", text)


_PLAIN = Memo(_plain)
_WAITING = Memo[str, Word](lambda text: Word(text, None, False, "waiting"))
