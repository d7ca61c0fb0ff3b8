"""One speaker's live transcript."""

from unfalter.decoder import Decoder
from unfalter.hypothesis import Hypothesis
from unfalter.labels import LABELS, Level, is_removed
from unfalter.results import Result, State
from unfalter.tagger import Context, Policy
from unfalter.transcript import Spaced, Transcript, make_word
from unfalter.words import ends_sentence, tokenize


class Stream:
    """Takes a recogniser's results and gives the clean text so far. Get one from a `Cleaner`.

    A stream is for one thread at a time.
    """

    def __init__(self, context: Context, policy: Policy, level: Level) -> None:
        self._level, self._window_words = level, policy.window_words
        self._decoder = Decoder(context, policy)
        self.reset()

    def update(self, hypothesis: str, final: bool = False) -> Result:
        """Take the recogniser's whole current hypothesis, which may revise the last one."""
        _require_text(hypothesis)
        heard, was_committed = self._heard, len(self._decoder.committed)
        shared = heard.shared_words(hypothesis)
        revised, opened = shared < len(heard), self._opens(shared)
        heard.replace(hypothesis, shared)
        reopened = None
        if revised:
            first = self._rewind(shared, opened)
            reopened = first if first < was_committed else None
        return self._advance(shared, final, reopened)

    def append(self, words: str, final: bool = False) -> Result:
        """Take only the words that are new."""
        _require_text(words)
        known = len(self._heard)
        self._heard.extend(words)
        return self._advance(known, final, None)

    def flush(self) -> Result:
        """Stop waiting, as in a pause: the waiting words become tentative."""
        self._decoder.waiting = 0
        return self._advance(len(self._heard), False, None)

    def reset(self) -> None:
        """Drop the current segment."""
        self._heard, self._transcript = Hypothesis(), Transcript()
        self._decoder.rewind(0)

    def _opens(self, index: int) -> bool:
        heard = self._heard
        return 0 < index < len(heard) and ends_sentence(heard.words[index - 1], heard.spaces[index])

    def _rewind(self, position: int, opened: bool) -> int:
        """Take back the words from `position` on, and say which is the first that may change."""
        self._decoder.rewind(position)
        first = len(self._decoder.committed)
        self._transcript.rewind(first)
        if position == len(self._heard) or opened != self._opens(position):
            return first  # The words before now end differently.
        return position if opened else max(first, position + 1 - self._window_words)

    def _advance(self, start: int, final: bool, reopened: int | None) -> Result:
        heard, decoder, transcript = self._heard, self._decoder, self._transcript
        for index in range(start, len(heard)):
            decoder.push(tokenize(heard.words[index]), self._opens(index))
        if final:
            decoder.end()
        else:
            decoder.refresh()
        settled = len(decoder.committed)
        transcript.commit(
            self._word(index, decoder.committed[index], "committed")
            for index in range(len(transcript), settled)
        )
        if final:
            self.reset()
            return transcript.finished(heard.trailing_space, reopened)
        shown = len(heard) - decoder.waiting
        open_words = [
            self._word(index, label, "tentative" if index < shown else "waiting")
            for index, label in enumerate(decoder.window, settled)
        ]
        return transcript.so_far(open_words, reopened)

    def _word(self, index: int, label: int, state: State) -> Spaced:
        space, text = self._heard.spaces[index], self._heard.words[index]
        if state == "waiting":
            return space, make_word(text, None, False, state)
        removed = is_removed(label, tokenize(text).key, self._level)
        return space, make_word(text, LABELS[label], removed, state)


def _require_text(words: object) -> None:
    if not isinstance(words, str):
        raise TypeError(f"expected the words as one str, not {type(words).__name__}")
