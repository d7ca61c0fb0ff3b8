"""`unfalter clean` on many files, and its reports."""

import codecs
import json
import os
import pty
import signal
import subprocess
from functools import partial
from html.parser import HTMLParser

import pytest

from support import MEETING, UNFALTER, assert_refused, run
from unfalter import Cleaner, UnfalterError, limits
from unfalter.files import write_whole
from unfalter.formats.choice import clean_as
from unfalter.reports.diff import diff

SRT = "1\n00:00:01,000 --> 00:00:02,000\nUm.\n\n2\n00:00:02,000 --> 00:00:03,500\nWe we left.\n"
CLEAN_SRT = "1\n00:00:02,000 --> 00:00:03,500\nWe left.\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.SRT").write_bytes(codecs.BOM_UTF8 + SRT.encode())
    (tmp_path / "bad.srt").write_text("1\nsoon\nHello\n")
    (tmp_path / "c.txt").write_text("um yes\n")
    return tmp_path


def test_a_bad_file_does_not_stop_the_others(folder):
    done = run("clean", "a.SRT", "bad.srt", "c.txt", "-o", "out/", cwd=folder)
    assert_refused(done, "bad.srt, line 2")
    assert {path.name: path.read_bytes() for path in (folder / "out").iterdir()} == {
        "a.SRT": codecs.BOM_UTF8 + CLEAN_SRT.encode(),
        "c.txt": b"yes\n",
    }


def test_files_cleaned_at_once_are_as_a_stream_gives_them_and_in_order(folder):
    # Long words, since bytes decide whether workers are worth starting.
    texts = [" ".join([*MEETING[at : at + 150], "x" * 6000]) for at in (0, 200, 400)]
    for at, text in enumerate(texts):
        (folder / f"{at}.txt").write_text(text)
    names = ["0.txt", "bad.srt", "1.txt", "gone.txt", "a.SRT", "2.txt", "-"]
    alone, together = (
        run("clean", *names, "--json", "--keep", "the", "--jobs", jobs, cwd=folder, stdin="um no")
        for jobs in (1, 2)
    )
    assert (together.returncode, together.stdout) == (1, alone.stdout)
    assert together.stderr == alone.stderr
    assert ["bad.srt" in line for line in together.stderr.splitlines()] == [True, False]
    stream = Cleaner(keep=["the"]).stream()
    for word in texts[0].split():
        stream.append(word)
    assert json.loads(together.stdout.splitlines()[0]) == stream.append("", final=True).to_dict()


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_workers_end_with_the_command(folder, stop, status):
    (folder / "long.txt").write_text(" ".join(MEETING * 500))
    command = [*UNFALTER, "clean", "c.txt", "long.txt", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell's background job ignores Ctrl-C, and its children would too.
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=folder, preexec_fn=listening, **pipes) as process:
        assert process.stdout.readline() == b"yes\n"
        process.send_signal(stop)
        # The pipes stay open for as long as any worker lives.
        rest, errors = process.communicate(timeout=120)
    assert (process.returncode, rest) == (status, b"")
    assert b"Traceback" not in errors


def test_inputs_are_replaced_only_when_asked(folder):
    assert_refused(run("clean", "c.txt", "-o", ".", cwd=folder), "--overwrite")
    assert_refused(run("clean", "c.txt", "--html", "c.txt", "--overwrite", cwd=folder), "twice")
    assert (folder / "c.txt").read_text() == "um yes\n"
    assert_refused(run("clean", "bad.srt", "c.txt", "--in-place", cwd=folder), "bad.srt")
    assert (folder / "c.txt").read_text() == "yes\n"
    assert (folder / "bad.srt").read_text() == "1\nsoon\nHello\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.SRT", "c.txt", "-o", "all.txt"], "only plain text"),
        (["a.SRT", "-o", "a.vtt"], "not converted"),
        (["c.txt", "other/c.txt", "-o", "out/"], "2 inputs"),
        (["c.txt", "--cuts", "cuts.json"], "needs times"),
        (["--in-place"], "no file name"),
    ],
)
def test_options_that_would_lose_something_are_refused(folder, arguments, cause):
    assert_refused(run("clean", *arguments, cwd=folder), cause)
    assert len(list(folder.iterdir())) == 3


def test_standard_input_takes_a_format_and_words_to_keep(tmp_path):
    assert run("clean", "--format", "srt", stdin=SRT).stdout == CLEAN_SRT
    (tmp_path / "keep").write_bytes(codecs.BOM_UTF8 + b"Er\r\n\r\n")
    arguments = ["--keep", "um, ah", "--keep-file", tmp_path / "keep"]
    assert run("clean", *arguments, stdin="we um er uh left").stdout == "we um er left"


def test_text_with_nothing_to_remove_is_copied_byte_for_byte():
    text = "\ufeffIt is late.\u00a0\r\n\r\n\tGo home"
    assert run("clean", stdin=text).stdout == text


def test_diff_and_cuts(folder):
    done = run("clean", "a.SRT", "--diff", "--cuts", "cuts.txt", cwd=folder)
    assert done.stdout == "[-Um.\nWe-] we left.\n"
    assert (folder / "cuts.txt").read_text() == (
        "1.000\t3.500\tsomewhere here, filler + reparandum: Um. We\n"
    )
    done = run("clean", "a.SRT", "--json", "--cuts", "cuts.json", cwd=folder)
    assert json.loads(done.stdout)["text"] == "We left."
    (cut,) = json.loads((folder / "cuts.json").read_text())
    assert (cut["file"], cut["start"], cut["exact"]) == ("a.SRT", 1, False)


def test_a_terminal_gets_colour_and_none_of_the_users_escapes(cleaner):
    turns = clean_as("text", cleaner, "um we left \x1b[2J", "a").turns
    assert diff(turns, on_terminal=True) == "\x1b[31m\x1b[9mum\x1b[0m we left \ufffd[2J\n"


def test_the_report_shows_labels_and_keeps_text_as_text(tmp_path):
    class Page(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.append((tag, dict(attributes).get("data-label")))

        def handle_data(self, data):
            texts.append(data)

    heard, name = 'we we left uh um <script>alert("a & b")</script>', "<img src=x>.txt"
    (tmp_path / name).write_text(heard)
    assert run("clean", name, "--html", "r.html", "--keep", "uh", cwd=tmp_path).returncode == 0
    tags, texts = [], []
    Page().feed((tmp_path / "r.html").read_text())
    assert heard in "".join(texts)
    assert name in texts
    assert not {"script", "img"} & {tag for tag, _ in tags}
    assert {("del", "reparandum"), ("del", "filler"), ("mark", "filler, kept: keep")} <= set(tags)


def test_a_word_past_the_limit_is_refused_and_the_stream_goes_on(cleaner):
    stream, longest = cleaner.stream(), "x" * limits.WORD_CHARACTERS
    stream.append("we left")
    for call in (stream.append, stream.update):
        with pytest.raises(UnfalterError, match="over 100,000"):
            call(f"we {longest}x")
    assert stream.append(longest, final=True).text == f"we left {longest}"


@pytest.mark.parametrize(
    ("command", "make", "cause"),
    [
        ("clean", lambda: "x" * (limits.WORD_CHARACTERS + 1), "a word is over"),
        ("clean", lambda: "x " * (limits.LINE_BYTES // 2 + 1), "the line is over"),
        ("stream", lambda: '{"a": [\n' + f'"{"x" * 99}",\n' * 40_000, "a message is over"),
        ("stream", lambda: '{"text": "a", "b": ' + "[" * 64 + "]" * 64 + "}", "nested over"),
    ],
)
def test_limits(command, make, cause):
    assert_refused(run(command, stdin="\n" + make()), "line 2", cause)


def test_a_file_that_would_lack_an_input_is_not_written(folder):
    done = run("clean", "c.txt", "gone.txt", "-o", "new.txt", cwd=folder)
    assert_refused(done, "gone.txt", "new.txt is not written")
    assert not (folder / "new.txt").exists()


def test_a_file_keeps_its_encoding_and_a_pipe_gets_utf8(folder):
    (folder / "old.srt").write_bytes(SRT.replace("left", "saut\u00e9ed").encode("cp1252"))
    shown = CLEAN_SRT.replace("left", "saut\u00e9ed")
    assert_refused(run("clean", "old.srt", cwd=folder), "old.srt, line 7", "--encoding")
    assert run("clean", "old.srt", "--encoding", "cp1252", cwd=folder).stdout == shown
    run("clean", "old.srt", "--encoding", "cp1252", "--in-place", cwd=folder)
    assert (folder / "old.srt").read_bytes() == shown.encode("cp1252")


def test_a_loop_of_links_is_one_files_fault(folder):
    (folder / "out").mkdir()
    for loop in (folder / "loop.txt", folder / "out" / "a.SRT"):
        loop.symlink_to(loop.name)
    for bad, cause in (("loop.txt", "cannot read loop.txt"), ("a.SRT", "cannot write out/a.SRT")):
        assert_refused(run("clean", bad, "c.txt", "-o", "out/", cwd=folder), cause)
        assert (folder / "out" / "c.txt").read_text() == "yes\n"
        (folder / "out" / "c.txt").unlink()


@pytest.mark.parametrize("command", ["clean", "stream"])
@pytest.mark.parametrize(("descriptor", "name"), [(0, "standard input"), (1, "standard output")])
def test_a_closed_descriptor_is_named(command, descriptor, name):
    done = run(command, stdin='{"text": "yes"}', preexec_fn=partial(os.close, descriptor))
    assert_refused(done, name, "closed")


@pytest.mark.parametrize("descriptor", [0, 1, 2])
def test_a_closed_descriptor_that_is_not_needed(folder, descriptor):
    done = run("clean", "c.txt", "--in-place", cwd=folder, preexec_fn=partial(os.close, descriptor))
    assert (done.returncode, (folder / "c.txt").read_text()) == (0, "yes\n")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make someone else's file")
@pytest.mark.parametrize("may_give_away", [True, False])
def test_a_replaced_file_keeps_its_owner(folder, monkeypatch, may_give_away):
    def refuse(*arguments):
        raise PermissionError

    path = folder / "c.txt"
    os.chown(path, 1234, 5678)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    write_whole(path, b"yes")
    assert (path.read_text(), path.stat().st_uid, path.stat().st_gid) == ("yes", 1234, 5678)
    assert len(list(folder.iterdir())) == 3


@pytest.mark.parametrize(
    "arguments",
    [["clean", "said.txt"], ["clean", "said.txt", "--json"], ["check", "said.txt"]],
    ids=" ".join,
)
def test_a_files_escape_sequences_never_reach_a_terminal(tmp_path, arguments):
    (tmp_path / "said.txt").write_text("[ we + we ] left ear\x1b(0l\x07\x9b2Jy\n", "utf-8")
    screen, terminal = pty.openpty()
    subprocess.run([*UNFALTER, *arguments], cwd=tmp_path, stdout=terminal, stderr=terminal)
    shown = os.read(screen, 65536).decode()
    os.close(screen)
    os.close(terminal)
    assert "ear" in shown
    assert not any(sequence in shown for sequence in ("\x1b(", "\x07", "\x9b"))
