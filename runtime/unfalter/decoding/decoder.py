"""The decode loop: it moves the model's window over the parts, and commits those that leave it."""

from unfalter.decoding.decisions import Decision, Judge, Verdict
from unfalter.decoding.labelling import choose_labels, count_waiting
from unfalter.decoding.recent import Recent
from unfalter.decoding.window import Window
from unfalter.model.tagger import Context, Policy
from unfalter.text.parts import Part
from unfalter.text.words import Token


class Decoder:
    """Decides the parts of one segment. Its state depends on the parts, not on how they came."""

    def __init__(self, context: Context, policy: Policy, judge: Judge) -> None:
        self._context, self._policy, self._judge = context, policy, judge
        self._parts: Recent[Part] = Recent()
        self._tokens: Recent[Token] = Recent()
        self._committed: Recent[Decision] = Recent()
        # For each committed part, the decisions after it that were fixed along with it.
        self._bound: Recent[list[Decision]] = Recent()
        self._locked = 0  # No rewind reopens the parts before this one.
        self._latest: tuple[Verdict, int] | None = None  # For the parts as they stand.
        context.rewind(0)

    @property
    def committed_parts(self) -> int:
        """How many parts have left the window, or belong to an utterance that has ended."""
        return len(self._committed)

    def push(self, part: Part) -> None:
        """Take the next part."""
        count = len(self._parts)
        if part.utterance_start == count:
            self.end()
        elif count - len(self._committed) == self._policy.window_words:
            decisions, bound = self._open()[0]
            self._committed.append(decisions[0])
            self._bound.append(decisions[1:bound])
        self._parts.append(part)
        self._tokens.append(part.token)
        self._latest = None

    def end(self) -> None:
        """Close the utterance and commit its parts."""
        count = len(self._parts) - len(self._committed)
        if not count:
            return
        fixed = self._fixed()
        if count == self._policy.window_words:
            # Its oldest part is decided as if another followed, which a rewrite may bring about.
            decisions, bound = self._open()[0]
            fixed = decisions[:bound]
        for decision in self._score(True, fixed)[0].decisions[-count:]:
            self._committed.append(decision)
            self._bound.append([])
        self._latest = None

    def decisions(self, start: int) -> tuple[list[Decision], int]:
        """The decisions for the parts from `start` on, and how many of the newest wait."""
        count = len(self._parts) - len(self._committed)
        if not count:
            return self._committed[start:], 0
        verdict, waiting = self._open()
        return self._committed[start:] + verdict.decisions[-count:], min(waiting, count)

    def rewind(self, position: int) -> None:
        """Go back to the state after the first `position` parts."""
        self._parts.truncate(position)
        self._tokens.truncate(position)
        self._context.rewind(position)
        start = self._parts[-1].utterance_start if position else 0
        kept = max(self._locked, start, position - self._policy.window_words)
        self._committed.truncate(kept)
        self._bound.truncate(kept)
        if kept and kept == self._locked:
            del self._bound[-1][position - kept :]
        self._latest = None

    def lock(self, count: int) -> None:
        """Make the first `count` decisions final, and free all that no later word needs."""
        self._locked = count
        needed = count - self._context.history_words - 2 * self._policy.window_words
        for held in (self._parts, self._tokens, self._committed, self._bound):
            held.forget_before(needed)

    def _open(self) -> tuple[Verdict, int]:
        """The window is scored only when it is read, or when a part leaves it."""
        if self._latest is None:
            self._latest = self._score(False, self._fixed())
        return self._latest

    def _first(self) -> int:
        """The window's oldest part."""
        return max(self._parts[-1].utterance_start, len(self._parts) - self._policy.window_words)

    def _fixed(self) -> list[Decision]:
        """Committed parts are in the window only if a rewrite came after they were locked."""
        return self._committed[self._first() :] + self._bound[-1] if self._bound else []

    def _score(self, ended: bool, fixed: list[Decision]) -> tuple[Verdict, int]:
        policy, stop = self._policy, len(self._parts)
        start = self._parts[-1].utterance_start
        first = max(start, stop - policy.window_words)
        scores = self._context.tag(self._tokens, start, stop, ended)
        probabilities = scores.labels.tolist()
        labels = choose_labels(probabilities, policy.disfluent_threshold)
        near = self._parts[first - self._judge.reach_words :]
        earlier, parts = near[: first - stop], near[first - stop :]
        is_full = len(parts) == policy.window_words
        window = Window(
            first, parts, probabilities, labels, first == start, ended, is_full, earlier
        )
        return self._judge.decide(window, fixed), count_waiting(scores.wait.tolist(), policy)
