"""What the sources of this package have in common, beyond `vision.frames.FrameSource`."""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Self

from vision.frames import LOOK_EVERY, Frame, Outage
from vision.sight import Sight

#: Frames a second at which a still picture is repeated: as many as are looked at.
RATE = int(1 / LOOK_EVERY)
#: The longest side, in pixels, that is passed on: 4K is halved, and 1080p left as it is.
MAX_FRAME_SIDE = 1920


class Source(ABC):
    """A FrameSource that also tells how far it has come. As a context manager, it closes itself."""

    live = False

    def __init__(self) -> None:
        #: Every frame so far, with those that were not passed on.
        self.frames_read = 0
        #: What people should be told once the source has ended, such as that the video was cut off.
        self.remarks: list[str] = []
        self._closed = threading.Event()

    @property
    def progress(self) -> float | None:
        """From 0 to 1, or None where the length isn't known."""
        return None

    @abstractmethod
    def frames(self) -> Iterator[Frame | Outage | Sight]:
        """Runs until the source ends or is closed."""

    def close(self) -> None:
        """Ends `frames` and releases the device. Safe from any thread, and more than once."""
        self._closed.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Thinner:
    """Picks the frames that the watcher will look at, so that the others need no conversion to BGR."""

    def __init__(self) -> None:
        self._last = -math.inf

    def wants(self, time: float) -> bool:
        if time - self._last < LOOK_EVERY:
            return False
        self._last = time
        return True
