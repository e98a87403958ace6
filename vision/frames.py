"""A frame, and what every source of frames offers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from calibration.pose import Pixels
from vision.sight import Sight

#: Seconds between the frames that are looked at. A hand takes ten times as long, so more would only cost battery.
LOOK_EVERY = 0.095


@dataclass(frozen=True)
class Frame:
    """One picture: upright BGR pixels, at `time` seconds on the source's clock."""

    pixels: Pixels
    time: float


@dataclass(frozen=True)
class Outage:
    """A live source has no picture just now. It keeps trying, and says so about once a second."""

    reason: str
    time: float


class FrameSource(Protocol):
    @property
    def live(self) -> bool:
        """Whether frames come at their own pace, the newest replacing any that was not taken."""

    def frames(self) -> Iterator[Frame | Outage | Sight]:
        """Runs until the source ends or is closed. A recording gives the sights that were recorded."""

    def close(self) -> None:
        """Ends `frames` and releases the device. Safe from any thread, and more than once."""
