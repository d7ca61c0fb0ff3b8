"""Live clean captions from a real recogniser, PocketSphinx.

    pip install '.[speech]'
    python examples/live_captions.py examples/meeting.wav
    python examples/live_captions.py                        # the microphone; Ctrl-C stops

meeting.wav is from the AMI Meeting Corpus (Carletta et al. 2005, CC BY 4.0).
"""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
import soundfile
import soxr
from pocketsphinx import Decoder, Endpointer
from rich.console import Console
from rich.live import Live
from rich.text import Text

from unfalter import Cleaner, Result

RATE = 16_000
FRAME_SAMPLES = 480
FRAME_BYTES = 2 * FRAME_SAMPLES
# Asking for a hypothesis after every frame would only show more of the recogniser's doubt.
FRAMES_PER_HYPOTHESIS = 7


def from_file(path: Path, paced: bool) -> Iterator[bytes]:
    """16-bit mono frames from a sound file of any rate; at the speed of speech if `paced`."""
    try:
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        raise click.ClickException(f"{path} is not a sound file: {error.error_string}") from None
    mono = soxr.resample(samples.mean(axis=1), rate, RATE)
    data = (mono.clip(-1, 1) * 32767).astype("int16").tobytes()
    began = time.monotonic()
    for start in range(0, len(data), FRAME_BYTES):
        time.sleep(max(0, began + start / 2 / RATE - time.monotonic()) if paced else 0)
        yield data[start : start + FRAME_BYTES].ljust(FRAME_BYTES, b"\0")


def from_microphone() -> Iterator[bytes]:
    """The same from the default microphone, until Ctrl-C."""
    try:
        import sounddevice
    except OSError:
        raise click.ClickException("install PortAudio (libportaudio2), or give a file") from None
    try:
        with sounddevice.RawInputStream(RATE, channels=1, dtype="int16") as microphone:
            while True:
                yield bytes(microphone.read(FRAME_SAMPLES)[0])
    except sounddevice.PortAudioError as error:
        raise click.ClickException(f"no microphone ({error}); give a sound file") from None


def recognise(frames: Iterable[bytes]) -> Iterator[tuple[str, bool]]:
    """Each hypothesis, and whether it is final. A pause ends a segment."""
    decoder = Decoder(samprate=RATE, loglevel="FATAL")
    pauses = Endpointer(sample_rate=RATE, frame_length=FRAME_SAMPLES / RATE)

    def hypothesis() -> str:
        return str(best.hypstr) if (best := decoder.hyp()) else ""

    count = 0
    for frame in frames:
        if (speech := pauses.process(frame)) is None:
            continue
        if not count:
            decoder.start_utt()
        decoder.process_raw(speech)
        count += 1
        if not pauses.in_speech:
            decoder.end_utt()
            count = 0
            yield hypothesis(), True
        elif count % FRAMES_PER_HYPOTHESIS == 0:
            yield hypothesis(), False
    if count:
        if rest := pauses.end_stream(bytes(FRAME_BYTES)):
            decoder.process_raw(rest)
        decoder.end_utt()
        yield hypothesis(), True


def caption(result: Result) -> Text:
    """The clean text, with the part that can still change in another colour."""
    return Text.assemble(result.committed, (result.text[len(result.committed) :], "cyan"))


@click.command(help=__doc__)
@click.argument("sound", required=False, type=click.Path(True, dir_okay=False, path_type=Path))
@click.option("--heard", is_flag=True, help="Print the recogniser's own words above each line.")
def main(sound: Path | None, heard: bool) -> None:
    console, stream = Console(soft_wrap=not Console().is_terminal), Cleaner().stream()
    frames = from_file(sound, paced=console.is_terminal) if sound else from_microphone()
    with Live(console=console, auto_refresh=False, transient=True) as live:
        try:
            for hypothesis, final in recognise(frames):
                result = stream.update(hypothesis, final)
                live.update("" if final else caption(result), refresh=True)
                if final and hypothesis:
                    if heard:
                        console.print(Text(f"heard: {hypothesis}", "dim"))
                    console.print(caption(result))
        except KeyboardInterrupt:
            live.update("")
            console.print(caption(stream.append("", final=True)))


if __name__ == "__main__":
    main()
