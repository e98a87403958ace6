import cv2
import numpy as np
import pytest

from vision.sources import open_source

BLUE = np.full((48, 64, 3), (200, 60, 20), np.uint8)


class Decoder:
    """OpenCV 4.12's capture for Android, as in cap_android_mediandk.cpp. It has no clock, and no count of frames."""

    def __init__(self, planar):
        self._planar, self._raw, self._left = planar, False, 3

    def isOpened(self):
        return True

    def get(self, what):
        return {cv2.CAP_PROP_BACKEND: cv2.CAP_ANDROID, cv2.CAP_PROP_FPS: 10, cv2.CAP_PROP_FRAME_COUNT: 0}.get(what, -1)

    def set(self, what, value):
        self._raw = self._planar and (what, value) == (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"YV12"))
        return self._raw

    def grab(self):
        self._left -= 1
        return self._left >= 0

    def retrieve(self):
        planes = cv2.cvtColor(BLUE, cv2.COLOR_BGR2YUV_I420)
        if not self._planar:
            return True, BLUE
        return True, planes if self._raw else cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_YV12)

    def release(self):
        pass


@pytest.mark.parametrize("planar", [True, False])
def test_a_video_keeps_its_pace_and_its_colours_with_either_kind_of_decoder(tmp_path, monkeypatch, planar):
    monkeypatch.setattr("vision.sources.video.has_ffmpeg", lambda: False)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: Decoder(planar))
    (tmp_path / "game.mp4").write_bytes(b"\0\0\0\x08ftyp\0\0\0\x08moov")
    frames = list(open_source(tmp_path / "game.mp4").frames())
    assert [frame.time for frame in frames] == pytest.approx([0, 0.1, 0.2])
    assert all(np.allclose(frame.pixels, BLUE, atol=3) for frame in frames)
