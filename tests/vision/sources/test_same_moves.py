"""A drawn game, saved as people's devices would save it, gives the same moves."""

import json
import shutil
import subprocess

import cv2
import pytest

from companion.cli.main import main
from vision.drawn.film import Film
from vision.drawn.steps import Put, Wait

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg, which makes the videos, is not installed")

SIZE = (960, 540)
H264 = ("-c:v", "libx264", "-preset", "ultrafast", "-pix_fmt", "yuv420p")
HEVC = ("-c:v", "libx265", "-preset", "ultrafast", "-crf", "22", "-x265-params", "log-level=none")


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = tmp_path_factory.mktemp("game") / "game.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, SIZE)
    for frame in Film([Put("B", "D7"), Put("G", "E3"), Wait(1)], size=SIZE).frames():
        writer.write(frame.pixels)
    writer.release()
    return path


@pytest.mark.parametrize(
    "options",
    [
        (*H264, "-vf", "fps=5"),
        (*H264, "-vf", "fps=60"),
        (*H264, "-vf", "select='lt(mod(t,2),1)+not(mod(n,3))'", "-vsync", "vfr"),
        (*HEVC, "-vf", "transpose=1,fps=10", "-pix_fmt", "yuv420p"),
    ],
    ids=["5 fps", "60 fps", "varying rate", "portrait HEVC"],
)
def test_the_moves_are_the_same(recording, tmp_path, capsys, options):
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-i", recording, *options, tmp_path / "a.mp4"], check=True)
    assert main(["track", str(tmp_path / "a.mp4"), "--json"]) == 0
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    moves = [(event["event"], event.get("colour"), event.get("space")) for event in events[1:-1]]
    assert moves == [("place", "blue", "D7"), ("place", "green", "E3")]
