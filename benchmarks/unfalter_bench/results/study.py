"""`python -m unfalter_bench.results.study`: all that the results page says of one model."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import click
import numpy as np

from unfalter.errors import UnfalterError
from unfalter.files import write_whole
from unfalter.guards import Guards
from unfalter.labels import DISFLUENT, INTERREGNUM, REPARANDUM
from unfalter.litert import LiteTagger
from unfalter.stream import Stream
from unfalter.tagger import Policy, Scores, Tagger
from unfalter.words import Token
from unfalter_bench.baselines import BASELINES
from unfalter_bench.calibration import calibrate
from unfalter_bench.domains import score_domains
from unfalter_bench.flicker import replay
from unfalter_bench.machine import describe_machine
from unfalter_bench.metrics import Tally, final_confusion
from unfalter_bench.removals import Remover
from unfalter_bench.taggers import load_tagger
from unfalter_bench.traces import Recording, final_labels, record, settle, trace
from unfalter_corpora import recognisers, swda
from unfalter_corpora.readers import find
from unfalter_corpora.utterance import Utterance, run_together

PARTS = (
    "head",
    "confidence",
    "lookahead",
    "test",
    "domains",
    "guards",
    "sides",
    "flicker",
    "example",
)
PATIENCES = (0.05, 0.1, 0.2, 0.5, 1.0)
LOOKAHEADS = (0, 1, 2)

# The paper's Table 4. Its last word is never shown, so that no step that is shown is final.
_EXAMPLE = ("i", "think", "the", "real", "the", "principal", "reason")


@dataclass(frozen=True)
class _Recorded:
    utterances: Sequence[Utterance]
    recordings: Sequence[Recording]

    @classmethod
    def of(cls, tagger: Tagger, utterances: Sequence[Utterance]) -> "_Recorded":
        return cls(utterances, list(record(tagger, [each.tokens for each in utterances])))

    def score(self, policy: Policy, lookahead: int | None = None) -> dict[str, Any]:
        tally = Tally()
        for utterance, recording in zip(self.utterances, self.recordings, strict=True):
            tally.add(utterance, trace(recording, policy, lookahead))
        return asdict(tally.metrics()) | {
            "waiting_by_kind": {kind: mean.value for kind, mean in tally.waiting_by_kind.items()},
            "errors_by_kind": {kind: mean.value for kind, mean in tally.errors_by_kind.items()},
        }

    def curve(self, policy: Policy) -> list[dict[str, Any]]:
        fitted = calibrate(policy, self.recordings, 0)
        return [self.score(fitted.with_patience(words)) for words in PATIENCES]


def waiting_when_unsure(scores: Scores) -> Scores:
    """The scores with the wait head replaced by the disfluency head's own doubt."""
    disfluent = scores.labels[:, REPARANDUM] + scores.labels[:, INTERREGNUM]
    return Scores(scores.labels, np.minimum(disfluent, 1 - disfluent))


def study(tagger: Tagger, data: Path, parts: Sequence[str]) -> dict[str, Any]:
    """The model's dev scores under its own policy, and the `parts` asked for."""
    policy, corpus = tagger.policy, find(data, "swda")
    dev = _Recorded.of(tagger, swda.read(corpus, "dev").scored())
    remover = Remover(tagger)
    for utterance, recording in zip(dev.utterances, dev.recordings, strict=True):
        remover.labels[tuple(utterance.tokens)] = final_labels(trace(recording, policy))
    found: dict[str, Any] = {
        "machine": describe_machine(),
        "dev": dev.score(policy),
        "removed_f1": remover.confusion(dev.utterances).f1,
    }
    if isinstance(tagger, LiteTagger):
        found["sha256"] = hashlib.sha256(tagger.model.to_bytes()).hexdigest()
    if "head" in parts:
        found["head"] = dev.curve(policy)
    if "confidence" in parts:
        unsure = [list(map(waiting_when_unsure, recording)) for recording in dev.recordings]
        found["confidence"] = replace(dev, recordings=unsure).curve(policy)
    if "lookahead" in parts:
        found["lookahead"] = [dev.score(policy, words) for words in LOOKAHEADS]
    if "test" in parts:
        test = _Recorded.of(tagger, swda.read(corpus, "test").scored())
        found["test"] = {"own": test.score(policy), "no_wait": test.score(policy, 0)}
    if "domains" in parts:
        found["domains"] = score_domains(remover, data)
    if "guards" in parts and isinstance(tagger, LiteTagger):
        guarded = replace(remover, guards=Guards(tagger.model.vocabulary))
        found["guarded"] = {
            "removed_f1": guarded.confusion(dev.utterances).f1,
            "domains": score_domains(guarded, data),
        }
    if "flicker" in parts and isinstance(tagger, LiteTagger):
        stream = Stream(tagger.context(), policy, "repairs", Guards(tagger.model.vocabulary))
        found["flicker"] = {
            log.name: asdict(replay(stream, recognisers.read(log)))
            for log in recognisers.find_logs(data / "recognisers")
        }
    if "sides" in parts:
        sides = run_together(dev.utterances)
        found["sides_f1"] = final_confusion(sides, settle(tagger, [s.tokens for s in sides])).f1
    if "example" in parts:
        found["example"] = _example(tagger)
    return found


def _example(tagger: Tagger) -> list[list[str]]:
    (recording,) = record(tagger, [[Token(key) for key in _EXAMPLE]])
    rows = []
    for count, step in enumerate(trace(recording, tagger.policy)[:-1], 1):
        labelled = zip(_EXAMPLE, step.labels, strict=False)
        shown = ["<DIS>" if label in DISFLUENT else key for key, label in labelled]
        rows.append(
            [" ".join(_EXAMPLE[:count]), " ".join(shown + ["<WAIT>"] * (len(shown) < count))]
        )
    return rows


@click.command()
@click.argument("model")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--data", required=True, type=click.Path(path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path))
def main(model: str, parts: tuple[str, ...], data: Path, output: Path) -> None:
    """Measure MODEL, which may also be a rule baseline's name."""
    try:
        found = study(BASELINES.get(model) or load_tagger(model), data, parts)
        output.parent.mkdir(parents=True, exist_ok=True)
        write_whole(output, json.dumps(found, indent=1).encode())
    except UnfalterError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
