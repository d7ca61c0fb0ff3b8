"""`unfalter evaluate`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from unfalter.cli import options
from unfalter.cli.console import json_line, print_table, progress_bar, write_output
from unfalter.errors import UnfalterError
from unfalter.model.labels import DISFLUENT, FILLER
from unfalter.model.model_file import DEFAULT_MODEL
from unfalter_bench.accuracy.baselines import BASELINES
from unfalter_bench.accuracy.cleaning import Cleaning
from unfalter_bench.accuracy.metrics import Tally
from unfalter_bench.accuracy.replay_report import report_replays
from unfalter_bench.accuracy.taggers import load_tagger
from unfalter_bench.accuracy.traces import record, trace
from unfalter_bench.dictation.report import measure, print_report
from unfalter_corpora import dictations
from unfalter_corpora.labelled import DataSet
from unfalter_corpora.readers.by_name import READERS, find, is_own
from unfalter_corpora.readers.recognisers import is_log
from unfalter_corpora.utterance import SPLITS, Split, Utterance, run_together

_LOGS, _OWN, _DICTATIONS = "recognisers", "labelled", "dictations"
_ROWS = {
    "streaming_precision": "Streaming precision",
    "streaming_recall": "Streaming recall",
    "streaming_f1": "Streaming F1",
    "edit_overhead": "Edit overhead",
    "paper_edit_overhead": "  by the paper's formula",
    "time_to_detection": "Time to detection",
    "first_time_to_detection": "First time to detection",
    "waiting_time": "Waiting time",
    "total_waiting": "Total waiting",
    "final_precision": "Final precision",
    "final_recall": "Final recall",
    "final_f1": "Final F1",
    "exactly_right": "Utterances exactly right",
}


@click.command()
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    help="Your own labelled file or folder, a corpus, or the folder that holds the corpus.  "
    "[default: the bundled dictations]",
)
@click.option(
    "--corpus",
    type=click.Choice([*READERS, _DICTATIONS, _LOGS]),
    help=f"labelled: your own files. {_DICTATIONS}: lines that are right or harmed. "
    f"{_LOGS}: replay logs of partial results, and report the "
    "flicker.  [default: whichever --data is, or else swda]",
)
@click.option(
    "--split",
    type=click.Choice(SPLITS),
    help="[default: dev, or all of your own set if no file of it is named dev]",
)
@click.option(
    "--model",
    help="A bundled model's name, a .tflite file, a checkpoint or a run's folder.  "
    "[default: default]",
)
@click.option(
    "--baseline",
    type=click.Choice(list(BASELINES)),
    help="Score a rule and not a model: a filler list, or that list and exact repeats.",
)
@click.option(
    "--lookahead",
    type=click.IntRange(min=0),
    metavar="WORDS",
    help="Hold back this many words, in place of the wait head.",
)
@options.patience_option
@click.option("--whole-sides", is_flag=True, help="Run each speaker's utterances together.")
@options.caution_option
@click.option("--list-harmed", is_flag=True, help="List the dictations that were harmed.")
@options.json_option
def evaluate(
    data: Path | None,
    corpus: str | None,
    split: Split | None,
    model: str | None,
    baseline: str | None,
    lookahead: int | None,
    patience: float | None,
    whole_sides: bool,
    caution: float | None,
    list_harmed: bool,
    as_json: bool,
) -> None:
    """Score a model on dictations, a labelled corpus or a recogniser's logs."""
    if data is None and corpus not in (None, _DICTATIONS):
        raise click.UsageError(f"--corpus {corpus} needs --data")
    data = data or dictations.FOLDER
    corpus = corpus or _kind_of(data)
    if baseline and model:
        raise UnfalterError("--baseline takes the place of --model; give one of them")
    name = baseline or model or DEFAULT_MODEL
    if corpus == _DICTATIONS:
        if lookahead is not None or patience is not None or whole_sides:
            raise UnfalterError("dictations are scored whole; of the settings, give only --caution")
        lines, part = _read_dictations(data, split or "dev")
        cleaning = (
            Cleaning(BASELINES[name], by_labels=True)
            if baseline
            else Cleaning(load_tagger(name), caution)
        )
        about = {"model": name, "corpus": corpus, "data": part, "caution": caution}
        print_report(about | measure(cleaning, lines), list_harmed, as_json)
        return
    if caution is not None or list_harmed:
        raise UnfalterError(f"--caution and --list-harmed are for dictations, not for {corpus}")
    if corpus == _LOGS:
        if baseline or lookahead is not None or whole_sides:
            raise UnfalterError("logs go through the runtime; give only --model and --patience")
        report_replays(find(data, _LOGS), model or DEFAULT_MODEL, patience, as_json)
        return
    if lookahead is not None and patience is not None:
        raise UnfalterError("--lookahead takes the place of --patience; give one of them")
    utterances, part = _read(corpus, find(data, corpus), split)
    if whole_sides:
        utterances = run_together(utterances)
    tagger = BASELINES[baseline] if baseline else load_tagger(name)
    policy = tagger.policy.with_patience(patience)
    if lookahead is not None and lookahead >= policy.window_words:
        raise UnfalterError(f"the window is {policy.window_words} words; give a shorter lookahead")

    paper, removed = Tally(DISFLUENT), Tally(DISFLUENT | {FILLER})
    recordings = record(tagger, [utterance.tokens for utterance in utterances])
    with progress_bar("scoring", len(utterances)) as bar:
        for utterance, recording in zip(utterances, recordings, strict=True):
            steps = trace(recording, policy, lookahead)
            paper.add(utterance, steps)
            removed.add(utterance, steps)
            bar.advance()
    report = {
        "model": name,
        "corpus": corpus,
        "split": part,
        "lookahead": lookahead,
        "patience": patience,
        "whole_sides": whole_sides,
        "label_set": "reparandum + interregnum",
        **asdict(paper.metrics()),
        "with_fillers": {
            "label_set": "reparandum + interregnum + filler",
            **asdict(removed.metrics()),
        },
    }
    if as_json:
        write_output(json_line(report))
    else:
        _print(report, str(data) if corpus == _OWN else corpus)


def _kind_of(data: Path) -> str:
    if data.name == _LOGS or is_log(data):
        return _LOGS
    if dictations.are_in(data):
        return _DICTATIONS
    return _OWN if is_own(data) else "swda"


def _read_dictations(data: Path, split: Split) -> tuple[list[dictations.Dictation], str]:
    """A file, or one split of a folder, and its name."""
    if not data.is_dir():
        return dictations.read_file(data), str(data)
    folder = data / "dictation" if (data / "dictation").is_dir() else data
    name = "the bundled, model-written dictations" if data == dictations.FOLDER else folder
    return dictations.read_split(folder, split), f"{name}, {split}"


def _read(corpus: str, path: Path, split: Split | None) -> tuple[list[Utterance], str]:
    """The utterances to score, and the name of that part of the corpus."""
    if corpus != _OWN:
        return READERS[corpus](path, split or "dev").scored(), split or "dev"
    own = DataSet.load(path)
    for warning in own.warnings():
        click.echo(warning, err=True)
    if split or own.has_own_dev:
        return own.corpus(split or "dev").scored(), split or "dev"
    return [scored for each in own.utterances if (scored := each.as_scored())], "all"


def _print(report: dict[str, Any], corpus: str) -> None:
    columns = (report, report["with_fillers"])
    settings = [
        f", {key} {report[key]}" for key in ("lookahead", "patience") if report[key] is not None
    ]
    print_table(
        f"{report['model']}{''.join(settings)} on {corpus} {report['split']}: "
        f"{report['utterances']:,} {'whole sides' if report['whole_sides'] else 'utterances'}, "
        f"{report['words']:,} words, without punctuation or partial words. Times are in words.",
        ["", report["label_set"], "with fillers too"],
        (
            [name, *("-" if column[key] is None else f"{column[key]:.3f}" for column in columns)]
            for key, name in _ROWS.items()
        ),
    )
