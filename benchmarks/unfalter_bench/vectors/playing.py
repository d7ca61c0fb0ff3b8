"""Running a script on the model, and noting the words that a last bit could decide."""

from collections.abc import Iterator, Sequence
from typing import Any

from unfalter import Cleaner, Result
from unfalter.decoding.slips import ECHOED, UNECHOED
from unfalter.model.labels import LABELS
from unfalter.model.litert import LiteTagger
from unfalter.model.step import Tensors
from unfalter.model.tagger import Policy, Scores
from unfalter.text.joined_words import split_joined
from unfalter.text.words import Token
from unfalter_bench.vectors.scripts import Script
from unfalter_bench.vectors.wrapped import Wrapped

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
    steps: list[Tensors] = []
    Cleaner(Wrapped(tagger, tagger.context(watch=steps.append))).clean(text)
    lines = []
    for given in steps:
        pieces = ",".join(map(str, given["pieces"].tolist()))
        parts = (given["flags"], given["links"][-1], given["present"], given["ended"])
        lines.append(" ".join([pieces, *("".join(str(int(x)) for x in part) for part in parts)]))
    return lines


class _Watched:
    """A model's context that notes which parts' latest scores sit on a threshold."""

    def __init__(self, tagger: LiteTagger, policy: Policy) -> None:
        self._cache, self._policy = tagger.context(), policy
        self.history_words = self._cache.history_words
        self.close_labels: dict[int, bool] = {}
        self.close_waits: list[int] = []

    def rewind(self, position: int) -> None:
        self._cache.rewind(position)

    def tag(self, tokens: Sequence[Token], start: int, stop: int, ended: bool) -> Scores:
        scores, policy = self._cache.tag(tokens, start, stop, ended), self._policy
        first = stop - len(scores.wait)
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
    watched = _Watched(tagger, policy)
    options = script["level"], script.get("patience"), script.get("keep", ())
    stream, handed, last_handed = Cleaner(Wrapped(tagger, watched), *options).stream(), 0, 0
    for call in script["calls"]:
        arguments = [call["words"], call["final"]] if "words" in call else []
        result, first = getattr(stream, call["call"])(*arguments), handed
        if result is None:
            handed = 0
            yield call
            continue
        # The model counts the parts of a joined word apart.
        owners = [
            at
            for at, word in enumerate(result.words)
            for _ in (split_joined(word.text) if tagger.format_version > 1 else [word.text])
        ]
        if call["call"] == "take_committed":
            first = last_handed if result.final else handed
            handed += len(owners) * (not result.final)
        elif result.final:
            handed, last_handed = 0, handed
        parts = list(enumerate(owners, first))
        yield call | {
            "result": describe(result),
            "label_on_threshold": sorted({at for n, at in parts if watched.close_labels.get(n)}),
            "wait_on_threshold": sorted({at for n, at in parts if n in watched.close_waits}),
            "cut_on_threshold": [
                at
                for at, word in enumerate(result.words)
                if word.label not in (None, "fluent")
                and _is_near_caution(word.confidence or 0, policy.caution)
            ],
        }


def _is_near_caution(confidence: float, caution: float) -> bool:
    """A slip's confidence is a product of a few probabilities, so it moves further than one."""
    return any(
        abs(either**strictness - caution) < _LOGIT_MARGIN / 2
        for either in (confidence, 1 - confidence)
        for strictness in (1, ECHOED, UNECHOED)
    )


def differences(call: dict[str, Any], found: dict[str, Any]) -> list[int] | None:
    """The listed words that explain how a result differs from a call's; None if they do not.

    Only the keys of `found` are compared.
    """
    expected, blamed = call["result"], []
    if found.items() <= expected.items():
        return []
    if len(found["labels"]) != len(expected["labels"]):
        return None
    shown = sorted(len(each["labels"].rstrip("w")) for each in (expected, found))
    if shown[0] != shown[1]:
        if shown[0] not in call["wait_on_threshold"]:
            return None
        blamed.append(shown[0])

    def changed(key: str) -> list[int]:
        return [
            at for at in range(shown[0]) if key in found and expected[key][at] != found[key][at]
        ]

    flipped = changed("labels")
    if not set(flipped) <= set(call["label_on_threshold"]):
        return None
    near = {*call["label_on_threshold"], *call.get("cut_on_threshold", ())}
    guards = {*expected["guards"].split()} ^ {*found["guards"].split()} if "guards" in found else ()
    judged_otherwise = [*changed("removed"), *(int(guard.split(":")[0]) for guard in guards)]
    return sorted({*flipped, *blamed, *near.intersection(judged_otherwise)}) or None
