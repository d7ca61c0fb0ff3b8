"""The PocketSphinx example, on real audio."""

import subprocess
import sys

from support import ROOT

EXAMPLE = [sys.executable, ROOT / "examples" / "live_captions.py"]


def test_a_real_recognisers_words_come_out_clean(cleaner):
    command = [*EXAMPLE, ROOT / "examples" / "meeting.wav", "--heard"]
    lines = subprocess.check_output(command, text=True).splitlines()
    heard, shown = [line.removeprefix("heard: ") for line in lines[::2]], lines[1::2]
    assert {"personally", "clear", "users", "long", "fine"} <= set(" ".join(shown).split())
    assert shown == [cleaner.clean(line).text for line in heard]
    assert shown != heard


def test_a_file_that_is_not_sound():
    done = subprocess.run([*EXAMPLE, __file__], capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "not a sound file" in done.stderr
    assert "Traceback" not in done.stderr
