"""The results page's tables of what a user of the shipped models sees."""

from collections.abc import Iterator
from typing import Any

from unfalter_bench.accuracy.replay_report import ROWS
from unfalter_bench.dictation.scores import STYLES
from unfalter_bench.studies.results.markdown import Row, Studies

DOMAINS = {
    "ami_f1": "AMI F1",
    "disfl_qa_exact": "Disfl-QA exactly right",
    "earnings_precision": "Earnings P",
    "earnings_recall": "Earnings R",
    "prose_per_1000": "Prose, removed per 1,000",
    "bare_prose_per_1000": "The same, bare",
}

_RULES = {"fillers": "Filler list", "repeats": "List and exact repeats"}
_SHIPPED = {"default": "**`default`**", "mini": "`mini`", "open-format-1": "`open-format-1`"}
_SHIPPED |= {"switchboard": "`switchboard`"}
_SHARES = [(key, style) for key in ("right", "harmed") for style in STYLES]
_SHARE_NAMES = [f"{key.capitalize()}, {style}" for key, style in _SHARES]
_DICTATION = [*_SHARE_NAMES, "Corrections right", "Typed lines that lose a word", "Requests right"]


def _dictation(found: dict[str, Any]) -> Row:
    return [
        *(found[style][key] for key, style in _SHARES),
        found["punctuated"]["by_kind"]["correction"]["right"],
        f"{found['typed_losing_a_word']:.2%}",
        found["requests_right"],
    ]


def dictations(studies: Studies) -> Iterator[Row]:
    """Each shipped model with the slip rule and the guards and without, and the rule baselines."""
    yield ["Model", *_DICTATION]
    for run, name in _SHIPPED.items():
        yield [name, *_dictation(studies[run]["dictation"])]
        yield [f"`{run}`, labels alone", *_dictation(studies[run]["dictation_by_labels"])]
    for run, name in _RULES.items():
        yield [name, *_dictation(studies[run]["dictation"])]


def kinds(studies: Studies) -> Iterator[Row]:
    """The default model on each kind of dictation, with the better rule baseline in brackets."""
    model, rules = (studies[run]["dictation"] for run in ("default", "repeats"))
    yield ["Kind", "Lines", *_SHARE_NAMES]
    for kind, found in model["punctuated"]["by_kind"].items():
        pairs = (
            [each[style]["by_kind"][kind][key] for each in (model, rules)] for key, style in _SHARES
        )
        yield [kind, str(found["lines"]), *(f"{ours:.2f} [{ruled:.2f}]" for ours, ruled in pairs)]


def caution(studies: Studies) -> Iterator[Row]:
    """The default model at each caution."""
    yield ["Caution", *_DICTATION]
    for value, found in studies["default"]["caution"].items():
        yield [value, *_dictation(found)]


def domains(studies: Studies) -> Iterator[Row]:
    """The same rows as `dictations`, on recorded speech and on prose."""
    columns = DOMAINS | {"running_prose_per_1000": "The same, in runs"}

    def row(name: str, found: dict[str, Any]) -> Row:
        figures = map(found["domains"].get, columns)
        return [name, found["removed_f1"], found.get("sides_f1"), *figures]

    yield ["Model", "SwDA F1, with fillers", "SwDA F1, whole sides", *columns.values()]
    for run, name in _SHIPPED.items():
        yield row(name, studies[run]["guarded"])
        yield row(f"`{run}`, labels alone", studies[run])
    for run, name in _RULES.items():
        yield row(name, studies[run])


def flicker(studies: Studies) -> Iterator[Row]:
    """The default model on real recognisers' partial results."""
    yield ["Log", "Final words", *(name.strip().capitalize() for name in ROWS.values())]
    for name, found in studies["default"]["flicker"].items():
        yield [f"`{name}`", f"{found['words']:,}", *map(found.get, ROWS)]
