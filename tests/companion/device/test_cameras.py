import subprocess
import sys

from companion.device import Camera, cameras, list_cameras, working_cameras
from vision.sources import live


def test_linux_lists_each_camera_once_by_name(monkeypatch, tmp_path):
    for node, index, name in [("video10", 0, "USB Cam"), ("video0", 0, "Lid: Lid C"), ("video1", 1, "Lid: Lid C")]:
        (tmp_path / node).mkdir()
        (tmp_path / node / "index").write_text(f"{index}\n")
        (tmp_path / node / "name").write_text(f"{name}\n")
    (tmp_path / "video4").mkdir()
    monkeypatch.setattr(cameras, "VIDEO4LINUX", tmp_path)
    monkeypatch.setattr(sys, "platform", "linux")
    assert list_cameras() == [Camera(0, "Lid"), Camera(10, "USB Cam")]


def test_windows_opens_no_camera_to_start_and_never_the_one_in_use(monkeypatch):
    opened = []
    monkeypatch.setattr(live, "camera_exists", lambda number: opened.append(number) or number == 2)
    monkeypatch.setattr(sys, "platform", "win32")
    first = list_cameras()[0]
    assert (first, opened) == (Camera(0, "Camera 1"), [])
    assert working_cameras(in_use=first) == [first, Camera(2, "Camera 3")]
    assert 0 not in opened


def test_windows_is_spared_its_slow_transforms_before_opencv_is_loaded():
    code = "import os, sys; from companion.cli.main import main; loaded = 'cv2' in sys.modules; main(['games']);"
    told = "print(loaded, os.environ['OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS'])"
    assert subprocess.check_output([sys.executable, "-c", code + told], text=True).split()[-2:] == ["False", "0"]
