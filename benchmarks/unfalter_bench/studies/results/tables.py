"""The results page's tables, and those of them that follow the two papers."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from unfalter_bench.studies.results import product_tables
from unfalter_bench.studies.results.markdown import Row, Studies, cell, markdown
from unfalter_bench.studies.results.product_tables import DOMAINS
from unfalter_bench.studies.results.study import LOOKAHEADS, PATIENCES

PAPER = tomllib.loads(Path(__file__).with_name("paper.toml").read_text(encoding="utf-8"))
SCHEMES = {"full": "Full sequences", "prefixes": "All prefixes"}
STREAMING = {"error": "Streaming", "switchboard": "**`switchboard`**"}
WAIT_LOSSES = {
    "printed": "The loss as printed",
    "expected": "Expected mask",
    "error": "Predicts its own errors",
}

_ABLATIONS = {
    "plain": "BiLSTM-CRF",
    "residual": "+ residual blocks",
    "attention": "+ residual blocks, self-attention",
    "whole": "+ residual blocks, self-attention, insertion noise",
    "insertion": "+ insertion noise",
    "deletion": "+ deletion noise",
    "repetition": "+ repetition noise",
}
_BESIDE_THE_BILSTM = {
    "full-final": "BERT_SV on full sequences, same budget",
    "switchboard": "`switchboard`",
    "switchboard-teacher": "`switchboard-teacher`: RoBERTa-base",
    "switchboard-doubts-teacher": "`switchboard-doubts-teacher`: nine of its layers",
    "teacher": "`teacher`: MiniLM-L6",
    "open-teacher": "`open-teacher`: the same, no SwDA",
    "open-format-1": "`open-format-1`, no SwDA",
    "mini": "`mini`, no SwDA",
    "default": "`default`, no SwDA",
}
_TABLE_1 = {
    "streaming_f1": "F1",
    "streaming_precision": "P",
    "streaming_recall": "R",
    "paper_edit_overhead": "Edit overhead, paper's formula",
    "time_to_detection": "Time to detection",
    "waiting_time": "Waiting time",
    "final_f1": "Final F1",
}
_AWAY = {
    "ami_f1": "AMI F1",
    "disfl_qa_f1": "Disfl-QA F1",
    "earnings_precision": "Earnings P",
    "earnings_recall": "Earnings R",
    "prose_per_1000": "Prose, removed per 1,000",
}


def tables(studies: Studies) -> dict[str, str]:
    """Each table, under the name of its place in the page."""
    return {
        name: markdown(build(studies))
        for name, build in {
            "table_1": _table_1,
            "table_2": _table_2,
            "table_3": _table_3,
            "table_4": _table_4,
            "dictations": product_tables.dictations,
            "kinds": product_tables.kinds,
            "caution": product_tables.caution,
            "domains": product_tables.domains,
            "flicker": product_tables.flicker,
            "noise": _noise,
            "bilstm": _bilstm,
            "machines": _machines,
            "wait_losses": _wait_losses,
            "patience": _patience,
        }.items()
    }


def _table_1(studies: Studies) -> Iterator[Row]:
    def row(name: str, scores: dict[str, Any], printed: list[float]) -> Row:
        cells = (_beside(scores[key], value) for key, value in zip(_TABLE_1, printed, strict=True))
        return [name, *cells, scores["edit_overhead"], scores["total_waiting"]]

    yield ["Model", *_TABLE_1.values(), "Edit overhead", "Total waiting"]
    for words in LOOKAHEADS:
        for run, name in SCHEMES.items():
            printed = PAPER["table_1"][f"{run}_{words}"]
            yield row(f"{name}, lookahead {words}", studies[run]["lookahead"][words], printed)
    for run, name in STREAMING.items():
        yield row(name, studies[run]["dev"], PAPER["table_1"]["streaming"])


def _table_2(studies: Studies) -> Iterator[Row]:
    yield ["Kind of word", "Waiting time"]
    for kind, printed in PAPER["table_2"].items():
        yield [kind, _beside(studies["switchboard"]["dev"]["waiting_by_kind"].get(kind), printed)]


def _table_3(studies: Studies) -> Iterator[Row]:
    yield [
        "Model",
        "Edit overhead, paper's formula",
        "First time to detection",
        "Edit overhead",
        "Streaming F1",
        "Final F1",
    ]
    for run, name in (SCHEMES | STREAMING).items():
        scores = studies[run]["test"]["no_wait" if run in SCHEMES else "own"]
        edits, detection = PAPER["table_3"][run if run in SCHEMES else "streaming"]
        yield [
            name,
            _beside(scores["paper_edit_overhead"], edits),
            _beside(scores["first_time_to_detection"], detection),
            *(scores[key] for key in ("edit_overhead", "streaming_f1", "final_f1")),
        ]


def _table_4(studies: Studies) -> Iterator[Row]:
    yield ["Heard", "`switchboard`", "Paper"]
    for count, printed in PAPER["table_4"].items():
        heard, shown = studies["switchboard"]["example"][int(count) - 1]
        yield [heard, f"`{shown}`", f"`{printed}`"]


def _noise(studies: Studies) -> Iterator[Row]:
    yield ["Noise", "SwDA final F1", *DOMAINS.values()]
    for run in ("error", "insertion", "deletion", "repetition"):
        found = studies[run]
        name = "none" if run == "error" else run
        yield [name, found["dev"]["final_f1"], *map(found["domains"].get, DOMAINS)]


def _bilstm(studies: Studies) -> Iterator[Row]:
    def row(name: str, found: dict[str, Any], printed: float | None = None) -> Row:
        test, model = found["test"]["own"]["final_f1"], found["model"]
        return [
            name,
            *(f"{model[key] / 1e6:.1f}M" for key in ("parameters", "trained_words")),
            found["dev"]["final_f1"],
            cell(test) + (f" ({printed:.3f})" if printed else ""),
            *map(found.get("domains", {}).get, _AWAY),
        ]

    sizes = ("Parameters", "Words trained on")
    yield ["Model", *sizes, "SwDA dev F1", "SwDA test F1", *_AWAY.values()]
    yield row("**The whole `bilstm` recipe**", studies["bilstm"], PAPER["bilstm"]["best"])
    for run, name in _ABLATIONS.items():
        yield row(name, studies[f"bilstm-{run}"], PAPER["bilstm"].get(run))
    for run, name in _BESIDE_THE_BILSTM.items():
        yield row(name, studies[run])


def _machines(studies: Studies) -> Iterator[Row]:
    runs = defaultdict(list)
    for run, found in sorted(studies.items()):
        machine = found["machine"]
        runs[machine.get("gpu") or f"{machine['cores']} cores, {machine['cpu']}"].append(f"`{run}`")
    yield ["Machine", "Measurements"]
    yield from ([machine, ", ".join(names)] for machine, names in runs.items())


def _wait_losses(studies: Studies) -> Iterator[Row]:
    keys = ("streaming_f1", "edit_overhead", "total_waiting", "final_f1")
    yield [
        "Wait rule",
        "Waiting time at its own threshold",
        "Streaming F1",
        "Edit overhead",
        "Total waiting",
        "Final F1",
    ]
    at = PATIENCES.index(0.2)
    for run, name in WAIT_LOSSES.items():
        yield [name, studies[run]["dev"]["waiting_time"], *map(studies[run]["head"][at].get, keys)]
    yield ["Confidence threshold", None, *map(studies["error"]["confidence"][at].get, keys)]


def _patience(studies: Studies) -> Iterator[Row]:
    keys, found = ("streaming_f1", "edit_overhead", "total_waiting"), studies["switchboard"]
    yield ["Waiting time", "Streaming F1", "Edit overhead", "Total waiting"]
    yield ["0", *map(found["lookahead"][0].get, keys)]
    for words, head, unsure in zip(PATIENCES, found["head"], found["confidence"], strict=True):
        yield [f"{words:g}", *(f"{head[key]:.3f} [{unsure[key]:.3f}]" for key in keys)]
    for words in LOOKAHEADS[1:]:
        scores = found["lookahead"][words]
        yield [f"{scores['waiting_time']:.2f}, lookahead {words}", *map(scores.get, keys)]


def _beside(ours: float | None, printed: float) -> str:
    return f"{cell(ours)} ({printed:.2f})"
