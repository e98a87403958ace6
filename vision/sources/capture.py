"""OpenCV's VideoCapture, kept quiet and within limits."""

import os

import cv2
import numpy as np

from calibration.pose import Pixels
from vision.files import MediaError
from vision.pictures import shrink
from vision.sources.base import MAX_FRAME_SIDE

#: The largest frame, in pixels: 8K. A decoder holds a dozen of them.
MAX_FRAME_PIXELS = 36_000_000
_FFMPEG_QUIET = "-8"
_OPENCV_SILENT = 0
_PLANES = int.from_bytes(b"YV12", "little")

# Both libraries log to standard error what the sources report in plain words. FFmpeg reads its level only once, at its
# first use by anyone, so this can't wait for a source to open.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", _FFMPEG_QUIET)
if "OPENCV_LOG_LEVEL" not in os.environ:
    # OpenCV 4.12 has the function at the top, and 5 in a submodule.
    getattr(cv2.utils, "logging", cv2).setLogLevel(_OPENCV_SILENT)


def open_capture(target: str | int, backend: int, settings: dict[int, int]) -> cv2.VideoCapture | None:
    """None if it doesn't open. Raises MediaError if its frames are past the limit."""
    try:
        capture = cv2.VideoCapture(target, backend, [number for pair in settings.items() for number in pair])
    except cv2.error:
        return None
    if not capture.isOpened():
        return None
    try:
        check_size(capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
    except MediaError:
        capture.release()
        raise
    return capture


def check_size(width: float, height: float) -> None:
    if width * height > MAX_FRAME_PIXELS:
        raise MediaError(
            f"the video is too large: {width:.0f}x{height:.0f} pixels, "
            f"and the limit is {MAX_FRAME_PIXELS / 1e6:g} megapixels a frame (8K)"
        )


def keep_colours_true(capture: cv2.VideoCapture) -> None:
    """Call it after the first grab. Android's OpenCV takes a planar decoder's I420 for YV12, which turns blue to red.

    So `retrieve` gets those planes as they are. The request is refused for any other decoder, whose colours are right.
    """
    if capture.get(cv2.CAP_PROP_BACKEND) == cv2.CAP_ANDROID:
        capture.set(cv2.CAP_PROP_FOURCC, _PLANES)


def retrieve(capture: cv2.VideoCapture) -> Pixels | None:
    """The frame that was grabbed last, at a size that is quick to watch."""
    done, pixels = capture.retrieve()
    if done and pixels.ndim == 2:  # See `keep_colours_true`.
        pixels = cv2.cvtColor(pixels, cv2.COLOR_YUV2BGR_I420)
    return shrink(np.asarray(pixels, dtype=np.uint8), MAX_FRAME_SIDE) if done else None


def has_ffmpeg() -> bool:
    """False on Android, whose OpenCV reads files through the system's decoder and no streams."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)
