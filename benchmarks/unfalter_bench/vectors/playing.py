"""Running a script on the model, and noting the words that a last bit could decide."""

from collections.abc import Iterator, Sequence
from typing import Any

from unfalter.guards.rules import Guards
from unfalter.model.cache import Cache
from unfalter.model.labels import LABELS
from unfalter.model.litert import LiteTagger
from unfalter.model.tagger import Policy, Scores
from unfalter.results import Result
from unfalter.stream import Stream
from unfalter.text.words import Token
from unfalter_bench.vectors.scripts import Script

# Runtimes and CPUs round differently, which moves a logit by up to about 0.1, and so a probability
# p by up to 0.1 * p * (1 - p).
_LOGIT_MARGIN = 0.1


def describe(result: Result) -> dict[str, Any]:
    """A result in brief. A word is the digit of its label, or w; and x if it is removed."""
    words = result.words
    return {
        "text": result.text,
        "committed": result.committed,
        "final": result.final,
        "reopened_from": result.reopened_from,
        "labels": "".join(str(LABELS.index(w.label)) if w.label else "w" for w in words),
        "removed": "".join(".x"[word.removed] for word in words),
        "states": "".join(word.state[0] for word in words),
        "guards": " ".join(f"{at}:{word.guard}" for at, word in enumerate(words) if word.guard),
    }


def model_inputs(tagger: LiteTagger, text: str) -> list[str]:
    """A line for each step that cleaning the text takes: the inputs that are not cached rows."""
    stream = Stream(tagger.context(), tagger.policy, "repairs", Guards(tagger.model.vocabulary))
    with tagger.watched() as steps:
        stream.update(text, final=True)
    lines = []
    for given in steps:
        pieces = ",".join(map(str, given["pieces"].tolist()))
        parts = (given["flags"], given["links"][-1], given["present"], given["ended"])
        lines.append(" ".join([pieces, *("".join(str(int(x)) for x in part) for part in parts)]))
    return lines


class _Watched(Cache):
    """A cache that notes which words' latest scores sit on a threshold."""

    def __init__(self, tagger: LiteTagger, policy: Policy) -> None:
        super().__init__(tagger.step, tagger.model.geometry)
        self._policy, self._forgotten = policy, 0
        self.close_labels: dict[int, bool] = {}
        self.close_waits: list[int] = []

    def restart(self) -> None:
        self._forgotten = 0

    def forget(self, count: int) -> None:
        super().forget(count)
        self._forgotten += count

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        scores, policy = super().tag(tokens, start, stop, ended), self._policy
        first = self._forgotten + stop - len(scores.wait)
        for at, (fluent, reparandum, interregnum, *rest) in enumerate(scores.labels.tolist()):
            disfluent = reparandum + interregnum
            chosen = (
                [reparandum, interregnum]
                if disfluent > policy.disfluent_threshold
                else [fluent, *rest]
            )
            second, best = sorted(chosen)[-2:]
            self.close_labels[first + at] = _is_close(
                disfluent, policy.disfluent_threshold
            ) or _is_close(best / (best + second), 0.5)
        waits = list(enumerate(scores.wait.tolist(), first))[-policy.max_wait_words :]
        self.close_waits = [
            at for at, wait in waits if not ended and _is_close(wait, policy.wait_threshold)
        ]
        return scores


def _is_close(probability: float, threshold: float) -> bool:
    return abs(probability - threshold) < _LOGIT_MARGIN * threshold * (1 - threshold)


def play(tagger: LiteTagger, script: Script) -> Iterator[dict[str, Any]]:
    """Each call, with its `result` and the indices of its words that sit on a threshold."""
    policy = tagger.policy.with_patience(script.get("patience"))
    cache, guards = (
        _Watched(tagger, policy),
        Guards(tagger.model.vocabulary, script.get("keep", ())),
    )
    stream, handed, last_handed = Stream(cache, policy, script["level"], guards), 0, 0
    for call in script["calls"]:
        arguments = [call["words"], call["final"]] if "words" in call else []
        result, first = getattr(stream, call["call"])(*arguments), handed
        if call["call"] == "take_committed":
            first = last_handed if result.final else handed
            handed += len(result.words) * (not result.final)
        elif result is None or result.final:
            handed, last_handed = 0, handed
            cache.restart()
        if result is None:
            yield call
            continue
        places = range(len(result.words))
        yield call | {
            "result": describe(result),
            "label_on_threshold": [at for at in places if cache.close_labels.get(first + at)],
            "wait_on_threshold": [at for at in places if first + at in cache.close_waits],
        }


def differences(call: dict[str, Any], found: dict[str, Any]) -> list[int] | None:
    """The listed words that explain how a result differs from a call's; None if they do not."""
    expected, blamed = call["result"], []
    if found == expected:
        return []
    if len(found["labels"]) != len(expected["labels"]):
        return None
    shown = sorted(len(each["labels"].rstrip("w")) for each in (expected, found))
    if shown[0] != shown[1]:
        if shown[0] not in call["wait_on_threshold"]:
            return None
        blamed.append(shown[0])
    flipped = [at for at in range(shown[0]) if expected["labels"][at] != found["labels"][at]]
    explained = set(flipped) <= set(call["label_on_threshold"])
    return flipped + blamed if explained and flipped + blamed else None
