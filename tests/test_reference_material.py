"""The installed command against the reference pictures and clips, by their own scorer."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


def measure(shared, name):
    command = shutil.which("sequence-companion", path=Path(sys.executable).parent)
    if command is None:
        pytest.skip("the command is not installed beside this Python")
    arguments = [sys.executable, shared / "measure.py", name, "--command", command]
    last = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout.splitlines()[-1]
    return json.loads(last.partition(": ")[2])


@pytest.mark.parametrize("name", ["photos", "stills", "low"])
def test_pictures_are_read_exactly(shared, name):
    figures = measure(shared, name)
    assert figures["exact"] == figures["pictures"] > 0


def test_other_boards_are_turned_away(shared):
    figures = measure(shared, "negatives")
    assert figures["refused"] == figures["pictures"] > 0


def test_games_are_followed_flawlessly(shared):
    figures = measure(shared, "clips")
    assert figures["flawless"] == figures["games"] > 0


def test_fouls_are_called(shared):
    assert measure(shared, "fouls") == {"missed": 0, "false": 0, "wrong_end": 0}


def test_arms_over_a_chess_board_make_no_move(shared, cli):
    done = cli("track", shared / "not-sequence" / "chess-with-real-arms.avi", "--json")
    assert done.returncode == 1
    assert [json.loads(line)["event"] for line in done.stdout.splitlines()] == ["end"]
