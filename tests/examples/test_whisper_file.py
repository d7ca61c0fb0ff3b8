"""The Whisper example. Whisper itself is too large for the tests, so what it heard is given."""

import runpy

from click.testing import CliRunner

from support import ROOT

MAIN = runpy.run_path(str(ROOT / "examples" / "whisper_file.py"))["main"]


def test_it_prints_the_clean_text_and_the_cuts(monkeypatch):
    words = [" Um,", " we", " left."]
    chunks = [{"text": word, "timestamp": (at, at + 1)} for at, word in enumerate(words)]
    heard = {"text": "".join(words), "chunks": chunks}
    monkeypatch.setitem(MAIN.callback.__globals__, "transcribe", lambda sound, model: heard)
    assert CliRunner().invoke(MAIN, [str(ROOT / "examples" / "meeting.wav")]).stdout == (
        "heard: Um, we left.\nclean: We left.\ncut from 0.00 to 1.00 s: Um,\n"
    )


def test_a_file_that_is_not_sound():
    done = CliRunner().invoke(MAIN, [__file__])
    assert done.exit_code == 1
    assert "not a sound file" in done.stderr
