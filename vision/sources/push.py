"""A live source whose frames are handed to it: by a capture thread, a browser or Android's camera."""

import threading
import time
from collections.abc import Callable, Iterator

from calibration.pose import Pixels
from vision.frames import Frame, Outage
from vision.sources.base import Source, Thinner

#: Seconds without a frame that count as a stall: more than a slow network's hiccup, and well within five.
STALL_AFTER = 3.0
#: Seconds between reports of an outage.
REPORT_EVERY = 1.0


class PushSource(Source):
    """Keeps only the newest frame, so a slow reader never falls behind. `silence` is the reason given for a stall."""

    live = True

    def __init__(self, silence: str = "The camera has stopped sending pictures.") -> None:
        super().__init__()
        self._silence = silence
        self._changed = threading.Condition()
        self._started = time.monotonic()
        self._newest: Frame | None = None
        self._trouble: str | None = None
        self._report_at = STALL_AFTER
        self._thinner = Thinner()

    @property
    def clock(self) -> float:
        """Seconds since the source was made."""
        return time.monotonic() - self._started

    def push(self, pixels: Pixels) -> None:
        """Takes upright BGR pixels, which the caller must not change afterwards. Never blocks."""
        self._keep(Frame(pixels, self.clock))

    def offer(self, convert: Callable[[], Pixels | None]) -> None:
        """Tells of a raw frame, which is converted in the caller's thread only if one is due to be looked at."""
        # Timed before the conversion, whose varying length would bring some frames too close to the last.
        now = self.clock
        if self._thinner.wants(now) and (pixels := convert()) is not None:
            self._keep(Frame(pixels, now))
        else:
            self.frames_read += 1

    def _keep(self, frame: Frame) -> None:
        with self._changed:
            self.frames_read += 1
            self._newest, self._trouble = frame, None
            self._report_at = self.clock + STALL_AFTER
            self._changed.notify_all()

    def fail(self, reason: str) -> None:
        """Reports an outage at once, with this reason, until the next frame is pushed."""
        with self._changed:
            if reason != self._trouble:
                self._trouble, self._report_at = reason, self.clock
                self._changed.notify_all()

    def frames(self) -> Iterator[Frame | Outage]:
        while (item := self._take()) is not None:
            yield item

    def close(self) -> None:
        with self._changed:
            super().close()
            self._changed.notify_all()

    def _take(self) -> Frame | Outage | None:
        with self._changed:
            while not self._closed.is_set():
                if self._newest is not None:
                    frame, self._newest = self._newest, None
                    return frame
                now = self.clock
                if now >= self._report_at:
                    self._report_at = now + REPORT_EVERY
                    return Outage(self._trouble or self._silence, now)
                self._changed.wait(self._report_at - now)
        return None
