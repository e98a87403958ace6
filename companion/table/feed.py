"""From the frames of one source to sights."""

from collections.abc import Sequence
from queue import SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from calibration.locate import NO_GRID
from vision.frames import Frame, Outage
from vision.grey import NEEDS_COLOUR, is_grey
from vision.sight import Sight

if TYPE_CHECKING:
    from vision.watcher import Watcher


class Sighting(NamedTuple):
    """A frame, with what was seen in it."""

    frame: Frame
    sight: Sight


class Feed:
    """`look` belongs to one thread. The other methods are safe from any."""

    def __init__(self) -> None:
        #: Whether the source is a camera or a stream, and no file.
        self.live = True
        self._watcher: Watcher | None = None
        #: Corners that a player has pointed out, or None where the watcher is to start afresh.
        self._requests: SimpleQueue[Sequence[tuple[float, float]] | None] = SimpleQueue()

    def hint_corners(self, points: Sequence[tuple[float, float]]) -> None:
        self._requests.put(points)

    def reset(self) -> None:
        self._requests.put(None)

    def look(self, frame: Frame | Outage | Sight) -> Sight:
        if isinstance(frame, Sight):
            return frame
        if self._watcher is None:
            from vision.watcher import Watcher  # Scoring by touch and listing games never load the networks.

            self._watcher = Watcher()
        watcher = self._watcher
        if isinstance(frame, Outage):
            watcher.reset()  # The camera that comes back may have been moved, or be another.
            return Sight(frame.time, advice=(frame.reason,))
        while not self._requests.empty():
            if (points := self._requests.get()) is None:
                watcher.reset()
            else:
                watcher.hint_corners(points)
        sight = watcher.look(frame)
        # Without colour every chip would be a guess, but a wall may be as grey as it likes.
        grid_in_view = sight.pose or set(sight.advice).difference(NO_GRID)
        return Sight(frame.time, advice=(NEEDS_COLOUR,)) if grid_in_view and is_grey(frame.pixels) else sight
