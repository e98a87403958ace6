import sys

from companion.device import Camera, cameras, list_cameras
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


def test_elsewhere_the_cameras_that_answer_are_listed(monkeypatch):
    monkeypatch.setattr(live, "camera_exists", lambda number: number == 1)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert list_cameras() == [Camera(1, "Camera 2")]
