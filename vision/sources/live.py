"""Cameras and streams, each read on a thread of its own and opened again whenever it drops out."""

import atexit
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import cv2

from vision.files import MediaError
from vision.sources.base import Source
from vision.sources.capture import has_ffmpeg, open_capture, retrieve
from vision.sources.permission import wait_for_camera_permission
from vision.sources.push import PushSource
from vision.sources.video import VideoSource

#: Sizes to ask a camera for, in turn, until it gives LEAST_LINES. From a low stand the far chips need 1080p.
CAMERA_SIZES = ((1920, 1080), (1280, 720))
#: With fewer lines, a far chip is only a few pixels from anywhere.
LEAST_LINES = 720
#: Milliseconds that FFmpeg waits to connect, and for a frame. Left alone, it waits 30 s.
OPEN_TIMEOUT_MS = 8000
READ_TIMEOUT_MS = 4000
#: Seconds between attempts to reconnect.
RETRY_AFTER = 0.5
#: Seconds that `close` waits for the device to be free: a few frames, and too short to freeze a window.
RELEASE_WAIT = 0.3

STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "rtmps", "rtp", "srt", "tcp", "udp")


def open_camera(number: int) -> Source:
    """Raises MediaError if this camera gives no picture now."""
    wait_for_camera_permission()
    capture = _connect_camera(number)
    if capture is None:
        raise MediaError(
            f"camera {number} can't be opened: there is none, another program is using it, or access isn't allowed"
        )
    return CaptureSource(capture, lambda: _connect_camera(number), "camera")


def camera_exists(number: int) -> bool:
    capture = open_capture(number, cv2.CAP_ANY, {})
    if capture is not None:
        capture.release()
    return capture is not None


def open_stream(url: str) -> Source:
    """Raises MediaError if the address gives no picture now."""
    scheme, _, rest = url.partition(":")
    if scheme.lower() not in STREAM_SCHEMES or not url.isprintable():
        raise MediaError(f"this is not a stream's address, which starts with one of {', '.join(STREAM_SCHEMES)}")
    if not has_ffmpeg():
        raise MediaError("streams can't be played on this device")
    address = f"{scheme.lower()}:{rest}"
    capture = _connect_stream(address)
    if capture is None:
        raise MediaError("the stream can't be opened: nothing answers at this address, or it sends no video")
    # A file on a web server has a length, and is followed to its end like any other.
    if capture.get(cv2.CAP_PROP_FRAME_COUNT) > 1:
        return VideoSource(capture)
    return CaptureSource(capture, lambda: _connect_stream(address), "stream")


def _connect_camera(number: int) -> cv2.VideoCapture | None:
    capture = open_capture(number, cv2.CAP_ANY, {})
    if capture is None:
        return None
    # Over USB 2, most cameras reach 720p at a useful rate only as Motion JPEG.
    capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
    for width, height in CAMERA_SIZES:
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        if capture.get(cv2.CAP_PROP_FRAME_HEIGHT) >= LEAST_LINES:
            break
    return _with_first_frame(capture)


def _connect_stream(url: str) -> cv2.VideoCapture | None:
    settings = {
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: OPEN_TIMEOUT_MS,
        cv2.CAP_PROP_READ_TIMEOUT_MSEC: READ_TIMEOUT_MS,
        cv2.CAP_PROP_N_THREADS: 1,  # Each further thread would hold back a frame.
    }
    capture = open_capture(url, cv2.CAP_FFMPEG, settings)
    return None if capture is None else _with_first_frame(capture)


def _with_first_frame(capture: cv2.VideoCapture) -> cv2.VideoCapture | None:
    if capture.grab():
        return capture
    capture.release()
    return None


class CaptureSource(PushSource):
    """Takes over a capture whose first frame has been grabbed. `reconnect` gives another such, or None."""

    def __init__(self, capture: cv2.VideoCapture, reconnect: Callable[[], cv2.VideoCapture | None], kind: str) -> None:
        super().__init__(f"The {kind} has stopped sending pictures. Trying again.")
        self._reconnect = reconnect
        self._thread = threading.Thread(target=self._run, args=(capture,), name="capture", daemon=True)
        atexit.register(self._finish)
        self._thread.start()

    def close(self) -> None:
        super().close()
        self._thread.join(RELEASE_WAIT)

    def _finish(self) -> None:
        """A thread that comes back from OpenCV while Python is shutting down aborts the process."""
        self.close()
        with suppress(KeyboardInterrupt):
            self._thread.join(OPEN_TIMEOUT_MS / 1000)

    def _run(self, capture: cv2.VideoCapture | None) -> None:
        while True:
            if capture is not None:
                with suppress(cv2.error):
                    self._relay(capture)
                capture.release()
            if self._closed.wait(RETRY_AFTER):
                break
            try:
                capture = self._reconnect()
            except (MediaError, cv2.error):
                capture = None
        atexit.unregister(self._finish)

    def _relay(self, capture: cv2.VideoCapture) -> None:
        while not self._closed.is_set():
            self.offer(partial(retrieve, capture))
            if not capture.grab():
                return
