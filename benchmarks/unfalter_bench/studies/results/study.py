"""`python -m unfalter_bench.studies.results.study`: all that the results page says of one model."""

import hashlib
import json
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import click
import numpy as np

from unfalter import Cleaner
from unfalter.errors import UnfalterError
from unfalter.files import write_whole
from unfalter.model.labels import DISFLUENT, INTERREGNUM, REPARANDUM
from unfalter.model.litert import LiteTagger
from unfalter.model.tagger import Policy, Scores, Tagger
from unfalter.text.words import Token
from unfalter_bench.accuracy.baselines import BASELINES, RuleTagger
from unfalter_bench.accuracy.calibration import calibrate
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_bench.accuracy.domains import score_domains
from unfalter_bench.accuracy.flicker import replay
from unfalter_bench.accuracy.metrics import Tally, final_confusion, final_scores
from unfalter_bench.accuracy.taggers import load_tagger
from unfalter_bench.accuracy.traces import Recording, record, settle, trace
from unfalter_bench.dictation.scores import clean_lines, score_people, summary
from unfalter_bench.speed.machine import describe_machine
from unfalter_bench.vectors.rules import behaviour_digest
from unfalter_corpora import dictations
from unfalter_corpora.readers import recognisers, swda
from unfalter_corpora.readers.by_name import find
from unfalter_corpora.utterance import Utterance, run_together

PARTS = (
    "head",
    "confidence",
    "lookahead",
    "test",
    "domains",
    "guards",
    "dictation",
    "caution",
    "sides",
    "flicker",
    "example",
)
_STREAMING_PARTS = ("head", "confidence", "lookahead")
PATIENCES = (0.05, 0.1, 0.2, 0.5, 1.0)
LOOKAHEADS = (0, 1, 2)
CAUTIONS = (0.3, 0.5, 0.7, 0.9)

# The paper's Table 4. Its last word is never shown, so that no step that is shown is final.
_EXAMPLE = ("i", "think", "the", "real", "the", "principal", "reason")


@runtime_checkable
class _Described(Protocol):
    """A checkpoint's tagger."""

    about: dict[str, Any]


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


def waiting_when_unsure(scores: Scores, threshold: float = 0.5) -> Scores:
    """The scores with the wait head replaced by each word's nearness to the threshold."""
    disfluent = scores.labels[:, REPARANDUM] + scores.labels[:, INTERREGNUM]
    nearness = np.minimum(disfluent * (1 - threshold), (1 - disfluent) * threshold)
    return Scores(scores.labels, 2 * nearness)


def study(
    tagger: Tagger, data: Path, parts: Sequence[str], final_only: bool = False
) -> dict[str, Any]:
    """The model's dev scores under its own policy, and the `parts` asked for.

    With `final_only` no prefix is scored, which suits a model that never learned to stream.
    """
    policy, corpus = tagger.policy, find(data, "swda")
    if final_only and (streaming := [part for part in parts if part in _STREAMING_PARTS]):
        raise UnfalterError(f"{streaming[0]} scores prefixes; leave out it or --final-only")
    dev, labels = swda.read(corpus, "dev").scored(), Cleaning(tagger, by_labels=True)
    product = labels if isinstance(tagger, RuleTagger) else Cleaning(tagger)
    found = _identity(tagger)
    found |= {"dev": final_scores(tagger, dev)} if final_only else _streaming(tagger, dev, parts)
    found["removed_f1"] = labels.confusion(dev).f1
    if "test" in parts:
        test = swda.read(corpus, "test").scored()
        if final_only:
            found["test"] = {"own": final_scores(tagger, test)}
        else:
            recorded = _Recorded.of(tagger, test)
            found["test"] = {"own": recorded.score(policy), "no_wait": recorded.score(policy, 0)}
    if "domains" in parts:
        found["domains"] = score_domains(labels, data)
    if "dictation" in parts:
        found["dictation"] = _dictation(product, data)
        found["dictation_by_labels"] = _dictation(labels, data)
    if "caution" in parts:
        found["caution"] = {str(c): _dictation(Cleaning(tagger, c), data) for c in CAUTIONS}
    if "guards" in parts:
        counts = product.confusion(dev)
        found["guarded"] = {
            "removed_f1": counts.f1,
            "removed_precision": counts.precision,
            "domains": score_domains(product, data),
        }
    if "flicker" in parts and isinstance(tagger, LiteTagger):
        stream = Cleaner(tagger).stream()
        found["flicker"] = {
            log.name: asdict(replay(stream, recognisers.read(log)))
            for log in recognisers.find_logs(data / "recognisers")
        }
    if "sides" in parts:
        sides = run_together(dev)
        found["sides_f1"] = final_confusion(sides, settle(tagger, [s.tokens for s in sides])).f1
    if "example" in parts:
        found["example"] = _example(tagger)
    return found


def _dictation(cleaning: Cleaning, data: Path) -> dict[str, Any]:
    lines = clean_lines(cleaning, dictations.read_split(dictations.FOLDER, "dev"))
    return summary(lines) | score_people(cleaning, data / "human_dev")


def _identity(tagger: Tagger) -> dict[str, Any]:
    """What was measured, and on what."""
    machine = describe_machine()
    if isinstance(tagger, LiteTagger):
        about = tagger.model.about
        return {
            "machine": machine,
            "sha256": hashlib.sha256(tagger.model.to_bytes()).hexdigest(),
            "behaviour": behaviour_digest(tagger),
            "model": {key: about[key] for key in ("parameters", "trained_words", "recipe")},
        }
    if not isinstance(tagger, _Described):
        return {"machine": machine}
    if program := shutil.which("nvidia-smi"):
        query = [program, "--query-gpu=name", "--format=csv,noheader", "--id=0"]
        done = subprocess.run(query, capture_output=True, text=True, check=False)
        machine["gpu"] = "" if done.returncode else done.stdout.strip()
    return {"machine": machine, "model": tagger.about}


def _streaming(
    tagger: Tagger, utterances: Sequence[Utterance], parts: Sequence[str]
) -> dict[str, Any]:
    """All that needs every prefix of dev."""
    policy, dev = tagger.policy, _Recorded.of(tagger, utterances)
    found: dict[str, Any] = {"dev": dev.score(policy)}
    if "head" in parts:
        found["head"] = dev.curve(policy)
    if "confidence" in parts:
        unsure = [
            [waiting_when_unsure(scores, policy.disfluent_threshold) for scores in recording]
            for recording in dev.recordings
        ]
        found["confidence"] = replace(dev, recordings=unsure).curve(policy)
    if "lookahead" in parts:
        found["lookahead"] = [dev.score(policy, words) for words in LOOKAHEADS]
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
@click.option("--final-only", is_flag=True, help="Score whole utterances, and no prefixes.")
def main(model: str, parts: tuple[str, ...], data: Path, output: Path, final_only: bool) -> None:
    """Measure MODEL, which may also be a rule baseline's name."""
    try:
        found = study(BASELINES.get(model) or load_tagger(model), data, parts, final_only)
        output.parent.mkdir(parents=True, exist_ok=True)
        write_whole(output, json.dumps(found, indent=1).encode())
    except UnfalterError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
