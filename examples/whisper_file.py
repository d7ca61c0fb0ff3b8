"""Transcribe a sound file with Whisper, clean the transcript, and list the cuts with their times.

    pip install '.[speech]' torch transformers
    python examples/whisper_file.py examples/meeting.wav

The first run downloads Whisper from Hugging Face.
meeting.wav is from the AMI Meeting Corpus (Carletta et al. 2005, CC BY 4.0).
"""

import json
from pathlib import Path
from typing import Any

import click
import soundfile
import soxr

from unfalter import clean_file

RATE = 16_000


def transcribe(sound: Path, model: str) -> Any:
    """Whisper's text, and a list of its words with their times."""
    try:
        samples, rate = soundfile.read(sound, dtype="float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        raise click.ClickException(f"{sound} is not a sound file: {error.error_string}") from None
    try:
        from transformers import logging, pipeline

        logging.set_verbosity_error()
        whisper = pipeline("automatic-speech-recognition", model)
    except (ImportError, OSError) as error:
        cause = str(error).strip().splitlines()[0]
        raise click.ClickException(f"cannot load {model}: {cause}") from None
    return whisper(soxr.resample(samples.mean(axis=1), rate, RATE), return_timestamps="word")


@click.command(help=__doc__)
@click.argument("sound", type=click.Path(True, dir_okay=False, path_type=Path))
@click.option("--model", default="openai/whisper-tiny", show_default=True)
def main(sound: Path, model: str) -> None:
    heard = transcribe(sound, model)
    cleaned = clean_file(json.dumps(heard), name=sound.name)
    click.echo(f"heard:{heard['text']}")
    click.echo(f"clean:{json.loads(cleaned.content)['text']}")
    for cut in cleaned.cuts:
        click.echo(f"cut from {cut.start:.2f} to {cut.end:.2f} s: {cut.text}")


if __name__ == "__main__":
    main()
