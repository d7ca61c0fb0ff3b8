"""The decode loop: which words are waiting, tentative or committed, and with what label."""

from bisect import bisect_right

from unfalter.model.labels import FILLER, FLUENT, INTERREGNUM, LABELS, MARKER, REPARANDUM
from unfalter.model.tagger import Context, Policy
from unfalter.text.words import Token

_SIZE = len(LABELS)
# A word's probabilities add up to 1, but only to within this in a model with 8-bit outputs.
_ROUNDING = 0.02


def choose_labels(probabilities: list[float], threshold: float) -> list[int]:
    """Each word's label, from a flat list of each word's probabilities."""
    # Above this the others together can neither pass the threshold nor match it.
    sure = (1 - threshold if threshold < 0.5 else 0.5) + _ROUNDING
    return [
        FLUENT if probabilities[at] > sure else _choose(probabilities[at : at + _SIZE], threshold)
        for at in range(0, len(probabilities), _SIZE)
    ]


def _choose(probabilities: list[float], threshold: float) -> int:
    """The paper's positive class is decided first, as one class."""
    fluent, reparandum, interregnum, filler, marker = probabilities
    if reparandum + interregnum > threshold:
        return REPARANDUM if reparandum >= interregnum else INTERREGNUM
    if filler <= fluent >= marker:
        return FLUENT
    return FILLER if filler >= marker else MARKER


class Decoder:
    """Labels the words of one segment. Its state depends on the words, not on how they came."""

    def __init__(self, context: Context, policy: Policy) -> None:
        self._context, self._policy = context, policy
        self._tokens: list[Token] = []
        self._starts = [0]
        self._stale = False
        self.committed: list[int] = []
        """The labels of the words that have left the window, or whose utterance has ended."""
        self.window: list[int] = []
        """The labels of the other words, those that wait included."""
        self.waiting = 0
        """How many of the newest words wait."""

    def push(self, token: Token, opens: bool = False) -> None:
        """Take the next word. `opens` says that it starts a new utterance."""
        if opens and self._tokens:
            self.end()
            self._starts.append(len(self._tokens))
        elif len(self._tokens) - len(self.committed) == self._policy.window_words:
            if self._stale:
                self.refresh()
            self.committed.append(self.window[0])
        self._tokens.append(token)
        self._stale = True

    def refresh(self) -> None:
        """Bring `window` and `waiting` up to date.

        A window that nobody reads and that commits no word is never tagged.
        """
        if self._stale:
            tokens, policy = self._tokens, self._policy
            labels, waits = self._context.tag(tokens, self._starts[-1], len(tokens), False).listed()
            self.window = choose_labels(labels, policy.disfluent_threshold)
            # The paper's rule: the first word that asks to wait does, with all that follow it.
            waiting = policy.max_wait_words if policy.max_wait_words < len(waits) else len(waits)
            threshold = policy.wait_threshold
            while waiting and waits[-waiting] <= threshold:
                waiting -= 1
            self.waiting, self._stale = waiting, False

    def end(self) -> None:
        """Close the utterance and commit its words."""
        if len(self._tokens) > len(self.committed):
            scores = self._context.tag(self._tokens, self._starts[-1], len(self._tokens), True)
            self.committed += choose_labels(scores.listed()[0], self._policy.disfluent_threshold)
        self.window, self.waiting, self._stale = [], 0, False

    def rewind(self, position: int) -> None:
        """Go back to the state after the first `position` words."""
        del self._tokens[position:]
        if not position:
            self._starts = [0]
        while len(self._starts) > 1 and self._starts[-1] >= position:
            self._starts.pop()
        del self.committed[max(0, self._starts[-1], position - self._policy.window_words) :]
        self._context.rewind(position)
        self.window, self.waiting, self._stale = [], 0, position > 0

    def forget(self, count: int) -> None:
        """Drop the oldest words, which are committed, and count from the next."""
        del self._tokens[:count], self.committed[:count]
        # The utterance that is open at the cut keeps its start, which is now below zero.
        open_at_cut = bisect_right(self._starts, count) - 1
        self._starts = [start - count for start in self._starts[open_at_cut:]]

    def label(self, position: int) -> int:
        """A word's label, committed or not."""
        settled = len(self.committed)
        return self.committed[position] if position < settled else self.window[position - settled]

    def utterance(self, position: int) -> range:
        """The words that are held of the utterance that has this one."""
        following = bisect_right(self._starts, position)
        stop = self._starts[following] if following < len(self._starts) else len(self._tokens)
        return range(max(0, self._starts[following - 1]), stop)
