"""`clean`, `stream` and `inspect`, each in a process of its own."""

import functools
import json
import os
import pty
import signal
import subprocess
from subprocess import PIPE

import pytest

from support import HEARD, MEETING, SHOWN, UNFALTER, assert_refused, run
from unfalter import UnfalterError
from unfalter.cli import extras
from unfalter.files import write_whole


def test_clean_prints_only_the_clean_text():
    done = run("clean", stdin=HEARD + "\n")
    assert (done.stdout, done.stderr, done.returncode) == (SHOWN + "\n", "", 0)


@pytest.mark.parametrize("arguments", [["clean"], ["stream"], ["stream", "--json"]])
def test_empty_input_gives_empty_output(arguments):
    done = run(*arguments)
    assert (done.stdout, done.stderr, done.returncode) == ("", "", 0)


def test_clean_takes_a_bom_and_keeps_line_ends_in_any_locale():
    text = "\ufeffUm, the caf\u00e9 is open.\r\nIt is late.\r\n"
    done = run("clean", stdin=text, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.stdout == "The caf\u00e9 is open.\r\nIt is late.\r\n"


def test_clean_gives_one_result_a_file(tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for path, text in zip(paths, (HEARD, "um yes"), strict=True):
        path.write_text(text)
    assert run("clean", *paths).stdout == SHOWN + "\nyes"
    results = map(json.loads, run("clean", "--json", *paths).stdout.splitlines())
    assert [(result["text"], result["final"]) for result in results] == [
        (SHOWN, True),
        ("yes", True),
    ]


def test_an_output_is_replaced_only_when_asked_and_only_whole(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text(HEARD)
    assert_refused(run("clean", path, "-o", path), "--overwrite")
    partial = run("clean", path, "gone.txt", "-o", path, "--overwrite")
    assert partial.returncode == 1
    assert "gone.txt" in partial.stderr
    assert "left as it was" in partial.stderr
    assert path.read_text() == HEARD
    path.chmod(0o600)
    assert run("clean", path, "-o", path, "--overwrite").returncode == 0
    assert (path.read_text(), path.stat().st_mode & 0o777) == (SHOWN, 0o600)
    assert list(tmp_path.iterdir()) == [path]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "kept"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UnfalterError, match="No space"):
        write_whole(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("command", ["clean", "stream"])
def test_bytes_that_are_not_utf8(command):
    assert_refused(run(command, stdin=b'{"partial": ""}\ncaf\xe9\n'), "line 2", "UTF-8")


def test_stream_answers_each_line_before_the_next_arrives():
    with subprocess.Popen([*UNFALTER, "stream", "--json"], stdin=PIPE, stdout=PIPE) as process:

        def send(message):
            process.stdin.write(json.dumps(message).encode() + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        partial = send({"partial": "i think"})
        assert list(partial) == ["text", "committed", "final", "words"]
        assert list(partial["words"][0]) == ["text", "label", "removed", "state", "confidence"]
        assert (partial["committed"], partial["final"]) == ("", False)
        final = send({"text": HEARD})
        assert (final["text"], final["committed"], final["final"]) == (SHOWN, SHOWN, True)


@pytest.mark.parametrize(
    ("form", "sent"),
    [
        (
            "vosk",
            '{"partial": ""}\r\n\r\n{"text": "we we left"}\n{"text": ""}\n{"partial": "um yes"}',
        ),
        (
            "vosk",
            '{\n  "result" : [{\n      "word" : "we"\n    }],\n  "text" : "we we left"\n}\n'
            '{"alternatives": [{"text": " um yes"}]}\n',
        ),
        ("lines", "we\nwe would\nwe we left\n\num yes\n"),
        ("words", "we\nwe left\n\n\num\nyes"),
    ],
)
def test_stream_formats(form, sent):
    assert run("stream", "--format", form, stdin=sent).stdout == "we left\nyes\n"


@pytest.mark.parametrize(
    "line",
    [
        "hello",
        '{"partial": "a',
        '{"partial": ',
        '{"text": 3}',
        "[]",
        "[" * 9999,
        r'{"text": "\ud800"}',
    ],
    ids=lambda line: line[:16],
)
def test_a_bad_message_is_named_and_earlier_words_are_kept(line):
    done = run("stream", stdin=f'{{"partial": "we we left"}}\n{line}\n')
    assert_refused(done, "line 2")
    assert done.stdout == "we left\n"


def test_a_terminal_gets_captions_with_four_looks():
    words = [*MEETING[:120], "[red]x\x1b[2J"]
    sent = "".join(json.dumps({"partial": " ".join(words[:n])}) + "\n" for n in range(122))
    screen, terminal = pty.openpty()
    environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"}
    with subprocess.Popen(
        [*UNFALTER, "stream"], stdin=PIPE, stdout=terminal, env=environment
    ) as process:
        os.close(terminal)
        process.stdin.write(sent.encode())
        process.stdin.close()
        shown = b""
        try:
            while chunk := os.read(screen, 65536):
                shown += chunk
        except OSError:  # How Linux says that the other end has closed.
            pass
    os.close(screen)
    for look in (b"\x1b[1m", b"\x1b[36m", b"\x1b[2;3m", b"\x1b[9;31m"):
        assert look in shown
    assert b"[red]x" in shown
    assert b"\x1b[2J" not in shown


def test_ctrl_c_ends_quietly():
    command = [*UNFALTER, "stream", "--json"]
    # A shell's background job ignores SIGINT, and its children would too.
    listen = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with subprocess.Popen(command, preexec_fn=listen, **pipes) as process:
        process.stdin.write(b'{"partial": "hello"}\n')
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


@pytest.mark.parametrize("arguments", [["clean"], ["stream", "--json"], ["inspect"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*UNFALTER, *arguments]
    done = subprocess.run(command, input=b'{"text": "a"}', stdout=writer, stderr=PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_inspect():
    facts = json.loads(run("inspect", "default", "--json").stdout)
    assert (facts["format_version"], facts["quantization"]) == (2, "int8")
    assert {"labels", "wait"} <= set(facts["signature"]["outputs"])
    assert "CC-BY-4.0" in run("inspect", facts["path"]).stdout


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(UnfalterError, match=r"pip install '\.\[train\]'"):
        extras.require_extra("train")
