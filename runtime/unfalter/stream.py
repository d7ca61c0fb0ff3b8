"""One speaker's live transcript."""

from unfalter.decoding.decoder import Decoder
from unfalter.decoding.handover import Handover
from unfalter.decoding.hypothesis import Hypothesis
from unfalter.guards.rules import Guards
from unfalter.memo import Memo
from unfalter.model.labels import Level
from unfalter.model.tagger import Policy, StreamContext
from unfalter.rendering.transcript import Transcript, joined
from unfalter.results import Result
from unfalter.text.words import closes_utterance, tokenize
from unfalter.window import Window

# Handed words are dropped this many at a time, since each drop renumbers the rest.
_FORGET_WORDS = 256

_TOKENS = Memo(tokenize)
_CLOSES = Memo[str, bool](lambda word: closes_utterance(word, " "))


class Stream:
    """Takes a recogniser's results and gives the clean text so far. Get one from a `Cleaner`.

    A stream is for one thread at a time.
    """

    def __init__(
        self, context: StreamContext, policy: Policy, level: Level, guards: Guards
    ) -> None:
        self._level, self._guards, self._window_words = level, guards, policy.window_words
        self._context, self._decoder = context, Decoder(context, policy)
        self._finished: list[Result] = []  # Segments that `take_committed` has yet to hand over.
        self._is_taken_from = False
        self.reset()

    def update(self, hypothesis: str, final: bool = False) -> Result:
        """Take the recogniser's whole current hypothesis, which may revise the last one."""
        if not isinstance(hypothesis, str):
            raise _not_text(hypothesis)
        heard, handed, was_committed = self._heard, self._handed, len(self._decoder.committed)
        if handed:
            rest = self._handover.rest(hypothesis, heard.text(handed, handed + self._window_words))
            hypothesis = heard.text(0, handed) + rest
        shared = heard.shared_words(hypothesis)
        revised, opened = shared < len(heard), self._opens(shared)
        heard.replace(hypothesis, shared)
        reopened = None
        if revised:
            first = max(handed, self._rewind(shared, opened))
            reopened = first - handed if first < was_committed else None
        return self._advance(shared, final, reopened)

    def append(self, words: str, final: bool = False) -> Result:
        """Take only the words that are new."""
        if not isinstance(words, str):
            raise _not_text(words)
        known = len(self._heard.words)
        self._heard.extend(words)
        return self._advance(known, final, None)

    def flush(self) -> Result:
        """Stop waiting, as in a pause: the waiting words become tentative."""
        self._decoder.waiting = 0
        return self._advance(len(self._heard), False, None)

    def take_committed(self) -> Result:
        """Hand over the words that have settled since the last call, and free them.

        Later results leave those words out, and no rewrite reopens them. `update` still takes the
        whole hypothesis. The texts of a segment's handovers, joined, are its clean text; the last
        of them is `final`.
        """
        self._is_taken_from = True
        parts, self._finished = self._finished, []
        if count := len(self._transcript):
            parts.append(self._transcript.take())
            self._handover.extend(self._heard.text(self._handed, self._handed + count))
            self._handed += count
            self._forget()
        return joined(parts or [Transcript().take()])

    def reset(self) -> None:
        """Drop the current segment."""
        self._heard, self._transcript, self._handover = Hypothesis(), Transcript(), Handover()
        # The first so many words that are held have been handed over, and are only context.
        self._handed = 0
        self._decoder.rewind(0)
        self._window = Window(
            self._heard,
            self._decoder,
            self._transcript,
            self._level,
            self._guards,
            reach=self._window_words - 1,
        )

    def _forget(self) -> None:
        count = self._handed - self._context.history_words - 2 * self._window_words
        if count >= _FORGET_WORDS:
            for holder in (self._heard, self._decoder, self._context):
                holder.forget(count)
            self._handed -= count
            self._window.start_at(self._handed)

    def _opens(self, index: int) -> bool:
        words, spaces = self._heard.words, self._heard.spaces
        return 0 < index < len(words) and closes_utterance(words[index - 1], spaces[index])

    def _rewind(self, position: int, opened: bool) -> int:
        """Take back the words from `position` on, and say which is the first that may change."""
        self._decoder.rewind(position)
        first = len(self._decoder.committed)
        self._transcript.rewind(max(0, first - self._handed))
        self._window.start_at(self._handed + len(self._transcript))
        if position == len(self._heard) or opened != self._opens(position):
            return first  # The words before now end differently.
        return position if opened else max(first, position + 1 - self._window_words)

    def _advance(self, start: int, final: bool, reopened: int | None) -> Result:
        heard, decoder, transcript = self._heard, self._decoder, self._transcript
        words, spaces = heard.words, heard.spaces
        while start < len(words):
            text = words[start]
            if start and spaces[start] == " ":
                decoder.push(_TOKENS[text], _CLOSES[words[start - 1]])
            else:
                decoder.push(_TOKENS[text], self._opens(start))
            if self._guards.reaches_back[text]:
                self._window.doubt()
            start += 1
        if final:
            decoder.end()
        else:
            decoder.refresh()
        rest = self._window.follow()
        if not self._is_taken_from:
            # Or a stream that nobody takes from would hold every segment for ever.
            self._finished.clear()
        if final:
            self.reset()
            self._finished.append(transcript.finished(heard.trailing_space, reopened))
            return self._finished[-1]
        return transcript.so_far(rest, reopened)


def _not_text(words: object) -> TypeError:
    return TypeError(f"expected the words as one str, not {type(words).__name__}")
