"""A recorded video, on its own clock and as fast as it is asked for."""

import os
from collections.abc import Iterator
from pathlib import Path

import cv2

from vision.files import MediaError, is_video, read_head
from vision.frames import Frame
from vision.sources.base import RATE, Source, Thinner
from vision.sources.capture import check_size, has_ffmpeg, keep_colours_true, open_capture, retrieve
from vision.sources.containers import declared_size, has_blank_tail, is_cut_off

#: Each decoding thread holds frames of its own, so a many-cored machine would otherwise take several times the memory.
DECODING_THREADS = 2
#: Failed frames in a row after which the video has ended. Fewer are a damaged stretch, which is stepped over.
MAX_FAILURES = 300
#: Seconds between two frames below which a timestamp is wrong: no camera at a table takes a thousand a second.
MIN_STEP = 0.001
#: Seconds between two frames beyond which the recorder left out a still stretch, as screen recorders do.
LONG_GAP = 0.5
#: Seconds into such a gap for which the last frame is repeated, so that a chip put down just before it can settle.
HELD_FOR = 2.0

#: FFmpeg plays a text file as if a terminal were printing it.
_TEXT_CODEC = int.from_bytes(b"ansi", "little")
#: FFmpeg finds the frames in a kept game's archive too, but plays them with stretches missing.
_ZIP = b"PK\x03\x04"


def open_video(path: Path) -> "VideoSource":
    """Raises MediaError unless the file holds at least one frame."""
    head = read_head(path)
    with path.open("rb") as file:
        cut_off, blank_tail = is_cut_off(file), has_blank_tail(file)
    if head.startswith(_ZIP):
        raise MediaError("this is a zip archive: unpack it, and open the video inside")
    capture = _open_file(path)
    if capture is not None and capture.get(cv2.CAP_PROP_FOURCC) != _TEXT_CODEC and capture.grab():
        keep_colours_true(capture)
        return VideoSource(capture, cut_off=cut_off, blank_tail=blank_tail)
    if cut_off or (blank_tail and is_video(head)):
        raise MediaError("the video ends early: it is cut off before its index or first frame, so none can be played")
    if is_video(head):
        raise MediaError("the video is damaged, has no picture, or is in a format that can't be decoded here")
    raise MediaError("this is not a video or a picture")


def _open_file(path: Path) -> cv2.VideoCapture | None:
    # An absolute path, so that FFmpeg takes no "12:30.mp4" for a protocol.
    name = str(path.absolute())
    if not has_ffmpeg():
        return open_capture(name, cv2.CAP_ANY, {})
    with path.open("rb") as file:
        # OpenCV crashes on a name that isn't UTF-8, and FFmpeg takes "%d" for a series of pictures.
        if os.name == "posix" and ("%" in name or not name.isprintable()):
            name = f"/dev/fd/{file.fileno()}"
        check_size(*declared_size(file))
        file.seek(0)  # On macOS, /dev/fd shares this file's position.
        return open_capture(name, cv2.CAP_FFMPEG, {cv2.CAP_PROP_N_THREADS: DECODING_THREADS})


class VideoSource(Source):
    """Takes over a capture whose first frame has been grabbed."""

    def __init__(self, capture: cv2.VideoCapture, *, cut_off: bool = False, blank_tail: bool = False) -> None:
        super().__init__()
        self._capture = capture
        self._cut_off, self._blank_tail = cut_off, blank_tail
        self._damaged = False
        rate, count = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._step = 1 / rate if rate > 0 else 1 / RATE
        self._duration = count * self._step
        self._time = 0.0

    @property
    def progress(self) -> float | None:
        return min(1.0, self._time / self._duration) if self._duration > 0 else None

    def frames(self) -> Iterator[Frame]:
        thinner = Thinner()
        last: Frame | None = None
        try:
            for time in self._grab_all():
                if not thinner.wants(time) or (pixels := retrieve(self._capture)) is None:
                    continue
                if last is not None and time - last.time > LONG_GAP:
                    for repeat in range(1, int(min(time - last.time, HELD_FOR) * RATE)):
                        yield Frame(last.pixels, last.time + repeat / RATE)
                last = Frame(pixels, time)
                yield last
        finally:
            self._capture.release()
        if self._closed.is_set():
            return
        # Zeros alone prove nothing: they may be padding, or silence.
        if self._cut_off or (self._blank_tail and not 0 < self._duration < self._time + LONG_GAP):
            self.remarks.append(
                f"The video ended early: it is cut off after {self._time:.1f} s. This is the game up to there."
            )
        elif self._damaged:
            self.remarks.append("Part of the video is damaged, and was left out.")

    def _grab_all(self) -> Iterator[float]:
        """Decodes each frame in turn, and yields its time in seconds from the first."""
        origin = stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        while not self._closed.is_set():
            self.frames_read += 1
            yield self._time
            if not self._grab():
                return
            previous, stamp = stamp, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if stamp - previous < MIN_STEP:  # A bare stream has no true timestamps, and a joined file has two sets.
                origin = stamp - self._time - self._step
            self._time = stamp - origin

    def _grab(self) -> bool:
        for failures in range(MAX_FAILURES):
            if self._capture.grab():
                self._damaged |= failures > 0
                return True
        return False
