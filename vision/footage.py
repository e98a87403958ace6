"""Writes what the camera saw of the board, and nothing else of the room, as a video that can be followed again."""

import errno
from pathlib import Path

import cv2
import numpy as np

from vision.annotate import masked
from vision.frames import Frame
from vision.sight import Sight

SUFFIX = ".avi"  # unlike an MP4, it can still be read after a crash
_FPS = 10  # as many as the watcher looks at
_CODECS = ("XVID", "MJPG")  # Android's OpenCV has only the second, which takes about five times the room
_LONGEST_PAUSE = 2.0  # seconds without frames that are kept as they were; a longer pause is cut to this


class Footage:
    """One video of one size. Raises `OSError` if it can't be written."""

    def __init__(self, path: Path, first: Frame) -> None:
        self.path, self._shape = path, first.pixels.shape
        self._time, self._owed = first.time, 1.0
        self._writer = cv2.VideoWriter()
        size = self._shape[1], self._shape[0]
        if not any(self._writer.open(str(path), cv2.VideoWriter.fourcc(*codec), _FPS, size) for codec in _CODECS):
            raise OSError(errno.EIO, "no video can be written there")

    def fits(self, frame: Frame) -> bool:
        return frame.pixels.shape == self._shape

    def add(self, frame: Frame, sight: Sight) -> None:
        """Drops or repeats frames to keep the source's pace."""
        self._owed += min(max(frame.time - self._time, 0), _LONGEST_PAUSE) * _FPS
        self._time = frame.time
        if not (count := round(self._owed)):
            return
        self._owed -= count
        picture = masked(frame.pixels, sight.pose) if sight.located and sight.pose else np.zeros_like(frame.pixels)
        for _ in range(count):
            self._writer.write(picture)

    def close(self) -> None:
        self._writer.release()
