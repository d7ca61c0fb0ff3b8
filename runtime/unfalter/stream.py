"""One speaker's live transcript."""

from unfalter.decoding.decisions import Judge
from unfalter.decoding.decoder import Decoder
from unfalter.decoding.hypothesis import Hypothesis, Speech, text_and_times
from unfalter.decoding.reader import Reader
from unfalter.decoding.taken_words import TakenWords
from unfalter.model.tagger import Context, Policy
from unfalter.rendering.transcript import joined
from unfalter.results import Result
from unfalter.segment import Segment


class Stream:
    """Takes a recogniser's results and gives the clean text so far. Get one from a `Cleaner`.

    Words come as one string, or as a list of `TimedWord`. A stream is for one thread at a time.
    """

    def __init__(self, context: Context, policy: Policy, reader: Reader, judge: Judge) -> None:
        self._context, self._policy, self._reader, self._judge = context, policy, reader, judge
        self._finished: list[Result] = []  # Segments that `take_committed` has yet to hand over.
        self._is_taken_from = False
        self._taken: TakenWords | None = None
        self.reset()

    def update(self, hypothesis: Speech, final: bool = False) -> Result:
        """Take the recogniser's whole current hypothesis, which may revise the last one."""
        text, times = text_and_times(hypothesis)
        if self._taken:
            text = self._taken.rest(text, self._heard.text(self._policy.window_words))
            times = times and times[len(times) - len(text.split()) :]
        known = len(self._heard.words)
        return self._advance(known, self._heard.replace(text, times), final)

    def append(self, words: Speech, final: bool = False) -> Result:
        """Take only the words that are new."""
        known = len(self._heard.words)
        self._heard.extend(*text_and_times(words))
        return self._advance(known, known, final)

    def flush(self) -> Result:
        """Stop waiting, as in a pause: the waiting words become tentative."""
        self._waits = False
        return self.append("")

    def take_committed(self) -> Result:
        """Hand over the words that have settled since the last call, and free them.

        Later results leave those words out, and no rewrite reopens them. `update` still takes the
        whole hypothesis. The texts of a segment's handovers, joined, are its clean text; the last
        of them is `final`.
        """
        self._is_taken_from = True
        results, self._finished = self._finished, []
        settled = self._segment.take()
        if count := len(settled.words):
            results.append(settled)
            self._taken = self._taken or TakenWords()
            self._taken.extend(self._heard.text(count))
            self._heard.drop(count)
        return joined(results)

    def reset(self) -> None:
        """Drop the current segment."""
        decoder = Decoder(self._context, self._policy, self._judge)
        self._segment = Segment(self._reader, decoder, self._policy.window_words)
        self._heard, self._waits = Hypothesis(), True
        self._taken = None

    def _advance(self, known: int, shared: int, final: bool) -> Result:
        """There were `known` words, and the first `shared` of them are still there."""
        if not known == shared == len(self._heard.words):
            self._waits = True
        reopened = self._segment.hear(self._heard.words, shared, final)
        result = self._segment.result(self._heard, reopened, final, self._waits)
        if not self._is_taken_from:
            # Or a stream that nobody takes from would hold every segment for ever.
            self._finished.clear()
        if final:
            self._finished.append(result)
            self.reset()
        return result
