import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest
import zxingcpp

import companion.web
from companion.cli.main import main
from companion.game import Colour, Space
from companion.table import Settings, Store, Table
from tests.companion.web.client import PATIENCE, Client, jpeg, wait_until
from tests.companion.web.games import ending_reels

pytest.importorskip("aiohttp", reason="the web extra is not installed")


@contextmanager
def serving(*arguments, encoding="utf-8"):
    command = [sys.executable, "-m", "companion", "serve", "--host", "127.0.0.1", *arguments]
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding=encoding, env=environment
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_killed_server_comes_back_with_the_same_link_and_game():
    with serving("--json", "--port", "0") as first:
        links = json.loads(first.stdout.readline())
        tablet = Client(links["url"])
        assert tablet.post("correct", space="D7", colour="blue").status == 200
    port = str(tablet.address.port)
    with serving("--json", "--port", port) as second:
        assert json.loads(second.stdout.readline()) == links
        assert Client(links["scoreboard_url"]).chips == {"D7": "blue"}
        second.terminate()
        output, messages = second.communicate(timeout=PATIENCE)
        assert (output, messages.startswith("Resuming game 1"), messages.count("\n")) == ("", True, 1)
    with serving("--json", "--port", port, "--new-game") as third:
        third.stdout.readline()
        assert tablet.chips == {}


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is no signal there")
def test_the_printed_code_scans_and_ctrl_c_ends_quietly():
    with serving("--port", "0") as process:
        lines = [process.stdout.readline()]
        while not lines[-1].startswith("Camera"):
            lines.append(process.stdout.readline().rstrip("\n"))
            assert len(lines) < 100
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=PATIENCE)[1] == ""
    *code, label = lines[len(lines) - lines[::-1].index("") :]
    dark = [[sign in half for sign in line] for line in code for half in ("▀█", "▄█")]
    picture = np.kron(np.where(dark, 0, 255), np.ones((8, 8))).astype(np.uint8)
    assert zxingcpp.read_barcode(picture).text == label.split()[-1]


def test_a_resumed_game_takes_its_teaching_mode_from_the_settings(home):
    Table(Settings(teaching=True), Store(home)).correct(Space.parse("D7"), Colour.BLUE)
    with serving("--json", "--port", "0") as process:
        Client(json.loads(process.stdout.readline())["url"]).post("skip")
        assert not Store(home).load(1).settings.teaching


def test_names_outlast_a_kill_before_the_first_move_and_the_switch_keeps_a_video(home):
    with serving("--json", "--port", "0") as first:
        tablet = Client(json.loads(first.stdout.readline())["url"])
        tablet.post("players", players=2, sides=2, names=["Ann", "Bo"])
        assert all(tablet.post("act", viewer="a", key=key).json["done"] for key in ("Menu", "Settings", "Keep videos"))
    with serving("--json", "--port", str(tablet.address.port)) as second:
        second.stdout.readline()
        assert [side["label"] for side in tablet.state["sides"]] == ["Ann", "Bo"]
        frame = jpeg(ending_reels(moves=0)[0][0])
        wait_until(lambda: tablet.frame(frame) and list(home.glob("videos/*/video-*")), "a video")


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(companion.web, "find_spec", lambda name: None)
    assert main(["serve", "--host", "127.0.0.1"]) == 2
    assert 'pip install ".[web]"' in capsys.readouterr().err


@pytest.mark.parametrize("port", ["-1", "65536", "eighty"])
def test_a_bad_port_is_named(cli, port):
    result = cli("serve", "--host", "127.0.0.1", f"--port={port}")
    assert (result.returncode, f"{port!r} is not a port" in result.stderr) == (2, True)
