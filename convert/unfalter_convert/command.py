"""`unfalter convert`."""

from dataclasses import asdict, replace
from pathlib import Path

import click

from unfalter.cli import options
from unfalter.cli.console import native_logs_hidden
from unfalter.cli.extras import require_extra
from unfalter.errors import UnfalterError
from unfalter.files import check_output, write_whole
from unfalter.model.litert import LiteTagger
from unfalter_convert import targets
from unfalter_convert.calibration import record_inputs
from unfalter_convert.verification import LEAST_AGREEMENT, MOST_F1_CHANGE, verify
from unfalter_corpora import excerpt
from unfalter_corpora.readers import plain_text
from unfalter_corpora.readers.by_name import READERS, find, is_own


@click.command()
@click.argument("checkpoint")
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="The .tflite to write."
)
@click.option(
    "--target",
    type=click.Choice(list(targets.TARGETS)),
    default=targets.DEFAULT_TARGET,
    show_default=True,
    help="The oldest runtime that the file must run on.",
)
@click.option(
    "--quantization",
    type=click.Choice(targets.QUANTIZATIONS),
    help="int4 and int8-channel need --target litert.  [default: int8, or int8-channel for litert]",
)
@click.option(
    "--calibration",
    type=click.Path(path_type=Path),
    help="For full-int8: a text file of transcripts like yours.  [default: the AMI excerpt]",
)
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    help="Verify on this corpus's dev split, and not on the bundled AMI excerpt.",
)
@click.option(
    "--corpus",
    type=click.Choice(list(READERS)),
    help="[default: swda, or labelled if --data is your own files]",
)
@options.overwrite_option
def convert(
    checkpoint: str,
    output: Path,
    target: str,
    quantization: targets.Quantization | None,
    calibration: Path | None,
    data: Path | None,
    corpus: str | None,
    overwrite: bool,
) -> None:
    """Convert CHECKPOINT to one .tflite file, and verify it on real sentences.

    CHECKPOINT is a training run's folder, a .safetensors file or a bundled name (default, open).
    """
    require_extra("train")
    from unfalter_train.framework import load_framework
    from unfalter_train.model.checkpoint import Checkpoint

    check_output(output, overwrite)
    quantization = targets.choose(target, quantization)
    if calibration and quantization != "full-int8":
        raise UnfalterError(f"{quantization} is not calibrated; add --quantization full-int8")
    typical = plain_text.read(calibration) if calibration else excerpt.read().utterances
    trained = Checkpoint.load(checkpoint)
    trained.require_bert("be converted")
    corpus = corpus or ("labelled" if data and is_own(data) else "swda")
    sample = READERS[corpus](find(data, corpus), "dev") if data else excerpt.read()
    load_framework()
    from unfalter_convert.export import export
    from unfalter_train.model.checkpoint_tagger import CheckpointTagger

    with native_logs_hidden():
        inputs = []
        if quantization == "full-int8":
            exact = LiteTagger(export(trained, "float32"))
            inputs = record_inputs(exact, [each.tokens for each in typical])
        model = export(trained, quantization, inputs)
        targets.check_graph(model.graph, target)
        converted = LiteTagger(model)
    verdict = verify(CheckpointTagger.of(trained), converted, sample.scored())
    click.echo(
        f"On {verdict.file.words:,} words of {sample.scored_name}:\n"
        f"  label agreement {verdict.agreement:.2%}\n"
        f"  final F1 {verdict.checkpoint.final_f1:.4f} for the checkpoint, "
        f"{verdict.file.final_f1:.4f} for the file ({verdict.f1_change:+.4f})"
    )
    if not verdict.passed:
        raise UnfalterError(
            f"the file is too far from the checkpoint (it needs {LEAST_AGREEMENT:.0%} agreement "
            f"and F1 within {verdict.allowed_f1_change:.4f}), so it was not written; train "
            "for longer or choose a wider --quantization"
        )
    if verdict.needed_allowance:
        click.echo(
            f"F1 moved by more than the usual limit of {MOST_F1_CHANGE}. It passed because this "
            f"sample is small enough to be allowed {verdict.allowed_f1_change:.4f}; verify on a "
            "larger one with --data."
        )
    scores = {
        "data": sample.scored_name,
        **asdict(verdict.file),
        "checkpoint_final_f1": verdict.checkpoint.final_f1,
        "label_agreement": verdict.agreement,
    }
    content = replace(model, about=model.about | {"target": target, "scores": scores}).to_bytes()
    write_whole(output, content)
    click.echo(f"Wrote {output} ({quantization}, {len(content) / 1e6:.2f} MB)")
