"""`unfalter finetune`."""

import json
from pathlib import Path

import click

from unfalter.cli import options
from unfalter_train.commands.train import output_option, overwrite_option, run_recipe, set_option


@click.command()
@click.option(
    "--data",
    required=True,
    type=click.Path(path_type=Path),
    help="Your labelled speech or your pairs of verbatim and edited text: a file or a folder.",
)
@click.option(
    "--model",
    default="open",
    show_default=True,
    help="What to start from: a bundled name, a checkpoint or a run's folder.",
)
@output_option
@click.option("--licence", default="", help="Your data's licence, which passes to the model.")
@click.option("--credit", default="", help="Whom the model should credit for your data.")
@set_option
@overwrite_option
@options.json_option
def finetune(
    data: Path,
    model: str,
    output: Path,
    licence: str,
    credit: str,
    overrides: tuple[str, ...],
    overwrite: bool,
    as_json: bool,
) -> None:
    """Fine-tune a model on your own speech, and score it before and after on a held-out part."""
    texts = {"start.checkpoint": model, "data.own.licence": licence, "data.own.credit": credit}
    settings = [f"{key}={json.dumps(text, ensure_ascii=False)}" for key, text in texts.items()]
    run_recipe("finetune", [*settings, *overrides], data, output, overwrite, as_json)
