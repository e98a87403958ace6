import sys

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.cli.main import main
from companion.game import Colour, Space, board_of
from companion.table import Store
from vision.drawn.film import Film
from vision.drawn.steps import Put
from vision.drawn.tables import draw_table

NO_DISPLAY = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "SDL_VIDEODRIVER": ""}
OFFSCREEN = {"SDL_VIDEODRIVER": "offscreen"}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


def share_of(path, low, high):
    """The share of a screenshot's pixels that lie between two RGB colours."""
    with Image.open(path) as picture:
        return cv2.inRange(np.asarray(picture), low, high).mean() / 255


def blue(path):
    return share_of(path, (30, 100, 215), (65, 130, 245))


@linux_only
def test_a_photo_is_shown_in_a_window_of_the_given_size_even_without_a_display(cli, tmp_path, home):
    board = board_of({Space(0, column): Colour.BLUE for column in range(1, 5)})
    cv2.imwrite(str(tmp_path / "table.png"), draw_table(4, board).pixels)
    out = tmp_path / "out.png"
    done = cli("play", "--source", tmp_path / "table.png", "--size", "800x1280", "--screenshot", out, env=NO_DISPLAY)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    with Image.open(out) as picture:
        assert picture.size == (800, 1280)
    assert blue(out) > 0.005
    assert list(home.iterdir()) == []


def test_a_video_is_run_to_its_end_and_kept_but_not_offered_for_resuming(cli, tmp_path, home):
    video = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 8, (960, 540))
    for frame in Film([Put("B", "D7"), Put("G", "E3")], seed=4, size=(960, 540), fps=8).frames():
        video.write(frame.pixels)
    video.release()
    done = cli("play", "--source", tmp_path / "game.avi", "--screenshot", tmp_path / "out.png", env=OFFSCREEN)
    assert (done.returncode, done.stderr) == (0, "")
    assert ([game.moves for game in Store(home).games()], Store(home).last_table()) == ([2], None)


def test_the_demo_plays_to_the_win_and_is_not_stored(cli, tmp_path, home):
    done = cli("demo", "--size", "1024x600", "--screenshot", tmp_path / "out.png", env=OFFSCREEN)
    assert (done.returncode, done.stderr) == (0, "")
    assert blue(tmp_path / "out.png") > 0.012, "nine blue chips and two lines"
    assert list(home.iterdir()) == []


def test_a_picture_with_no_board_exits_1_and_still_gives_its_screenshot(cli, tmp_path):
    Image.new("RGB", (640, 480), "tan").save(tmp_path / "table.png")
    done = cli("play", "--source", tmp_path / "table.png", "--screenshot", tmp_path / "out.png", env=OFFSCREEN)
    assert done.returncode == 1
    assert "table.png: No Sequence board found" in done.stderr
    assert (tmp_path / "out.png").exists()


@linux_only
def test_no_display_is_named(cli):
    done = cli(env=NO_DISPLAY)
    assert done.returncode == 2
    assert "no display" in done.stderr
    assert "Traceback" not in done.stderr


@linux_only
@pytest.mark.parametrize("broken", [{"SDL_VIDEODRIVER": "dummy"}, {"DISPLAY": "not a display"}])
def test_a_window_that_cant_be_opened_is_explained(cli, broken):
    done = cli("demo", env=NO_DISPLAY | broken, timeout=60)
    assert done.returncode == 2
    assert "no window could be opened" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(("content", "cause"), [(None, "no such file"), (b"", "empty"), (b"blue D7\n" * 9, "not a")])
def test_a_bad_source_exits_2_with_its_cause(tmp_path, capsys, content, cause):
    source = tmp_path / "source.jpg"
    if content is not None:
        source.write_bytes(content)
    assert main(["play", "--source", str(source), "--screenshot", str(tmp_path / "out.png")]) == 2
    message = capsys.readouterr().err
    assert str(source) in message
    assert cause in message.replace(str(source), "")
    assert not (tmp_path / "out.png").exists()


@pytest.mark.parametrize(
    ("name", "cause"), [("gone/out.png", "doesn't exist"), (".", "a folder"), ("in.png", "overwrite")]
)
def test_a_screenshot_that_cant_be_saved_is_refused_first(tmp_path, capsys, name, cause):
    (tmp_path / "in.png").write_bytes(b"precious")
    assert main(["play", "--source", str(tmp_path / "in.png"), "--screenshot", str(tmp_path / name)]) == 2
    assert cause in capsys.readouterr().err
    assert (tmp_path / "in.png").read_bytes() == b"precious"


@pytest.mark.parametrize("size", ["big", "1280", "0x0", "100000x800", "800x600x2"])
def test_a_bad_size_exits_2(capsys, size):
    with pytest.raises(SystemExit, match="2"):
        main(["demo", "--size", size])
    assert "--size" in capsys.readouterr().err
