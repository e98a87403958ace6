import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion import __version__
from companion.cli import output
from companion.cli.main import COMMANDS, main
from companion.cli.output import CommandError, Progress


@pytest.fixture
def command(monkeypatch):
    """Puts a command that takes files and --source, and runs the given function, in place of the named one."""

    def add_arguments(parser):
        parser.add_argument("files", nargs="*")
        parser.add_argument("--source")

    def install(name, run):
        monkeypatch.setitem(sys.modules, f"companion.cli.{name}", SimpleNamespace(add_arguments=add_arguments, run=run))

    return install


def fail_with(error):
    def run(_options):
        raise error

    return run


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [
        ([], {}),
        (["--source", "1"], {"source": "1"}),
        (["--json", "play", "a"], {"json": True, "files": ["a"]}),
        (["play", "a", "--source", "1", "b", "--json"], {"json": True, "files": ["a", "b"], "source": "1"}),
        (["play", "--", "--json"], {"files": ["--json"]}),
    ],
)
def test_play_is_the_default_and_options_stand_anywhere(command, arguments, wanted):
    seen = []
    command("play", lambda options: seen.append(vars(options)) or 0)
    assert main(arguments) == 0
    assert seen == [{"json": False, "files": [], "source": None, **wanted}]


def test_an_error_names_the_file_and_the_cause(command, capsys):
    command("track", fail_with(CommandError("no such file", "a.mp4")))
    assert main(["track", "--json"]) == 2
    out, err = capsys.readouterr()
    assert json.loads(out) == {"file": "a.mp4", "error": "a.mp4: no such file"}
    assert err == "sequence-companion: a.mp4: no such file\n"


def test_a_file_named_like_the_start_of_its_error_is_still_named(command, capsys):
    command("track", fail_with(CommandError("no such file", "no")))
    main(["track"])
    assert capsys.readouterr().err == "sequence-companion: no: no such file\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_a_full_disk_under_the_output_is_named():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "companion", "read", "missing.jpg", "--json"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "sequence-companion: [Errno 28] No space left on device\n")


def test_a_missing_system_library_is_named_with_its_package(command, capsys):
    command("read", fail_with(ImportError("libGL.so.1: cannot open shared object file: No such file or directory")))
    assert main(["read"]) == 2
    assert "apt-get install libgl1" in capsys.readouterr().err


def test_version(cli):
    assert cli("--version").stdout == f"sequence-companion {__version__}\n"


@pytest.mark.parametrize("arguments", [["dance"], ["read"], ["read", "a.jpg", "--loud"], ["games", "--loud"]])
def test_bad_usage_exits_with_2(cli, arguments):
    done = cli(*arguments, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("usage:")


@pytest.mark.parametrize("name", COMMANDS)
def test_help_needs_no_heavy_library(cli, name):
    done = cli(name, "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "argparse" in imported
    assert not imported & {"kivy", "cv2", "aiohttp"}


@pytest.mark.skipif(os.name != "posix", reason="signals and pipes differ on Windows")
def test_ctrl_c_and_a_closed_pipe_end_quietly():
    def asking():
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            [sys.executable, "-m", "companion", "ask", "-", "--json"],
            bufsize=0,
            **pipes,
        )
        process.stdin.write(b"Who goes first?\n")
        process.stdout.readline()
        return process

    with asking() as process:
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
    with asking() as process:
        process.stdout.close()
        process.stdin.write(b"Who goes first?\n")
        assert (process.wait(60), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("ascii", "7H Zoe ?? caf? \\x1b[2J\n"), ("utf-8", "7♥ Zoë 小明 caf? \\x1b[2J\n")],
)
def test_any_text_passes_any_terminal(monkeypatch, encoding, shown):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    monkeypatch.setattr(sys, "stdout", terminal)
    output.prepare_streams()
    output.say("7♥ Zoë 小明 caf\udce9 \x1b[2J")
    assert terminal.buffer.getvalue().decode(encoding) == shown


def test_only_a_long_job_shows_progress(monkeypatch, capsys):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(output, "time", SimpleNamespace(monotonic=lambda: clock.now))
    progress = Progress("game.mp4")
    for clock.now, fraction in [(1, 0.1), (3, 0.3), (4, 0.4), (6, None), (7, 0.7)]:
        progress.update(fraction)
    assert capsys.readouterr() == ("", "game.mp4: 30%\ngame.mp4: 70%\n")
