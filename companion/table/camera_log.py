"""What a table's camera has seen lately and how fast, kept in memory so that a player can report a problem."""

import threading
from collections import deque
from dataclasses import dataclass, field
from statistics import fmean

from companion.table.feed import Sighting
from vision.recording import Recorder
from vision.sight import Sight

#: The oldest part makes way for the newest. Together they hold over an hour of play in a file that can be mailed.
_PARTS, _PART_BYTES = 8, 250_000
_TIMED = 30  # frames


@dataclass(frozen=True)
class CameraFigures:
    """Of the last few seconds."""

    width: int
    height: int
    #: Those that were looked at.
    frames_per_second: float
    frame_ms: float


@dataclass
class _LogPart:
    """It opens with a whole sight, so it needs none of the parts before it."""

    game_key: str
    recorder: Recorder = field(default_factory=lambda: Recorder(headed=False))
    lines: bytearray = field(default_factory=bytearray)


class CameraLog:
    """Safe from any thread."""

    def __init__(self) -> None:
        #: The last frame in which the board was surely where its pose says, if possible with no hand over it.
        self.clearest: Sighting | None = None
        self._lock = threading.Lock()
        self._parts: deque[_LogPart] = deque(maxlen=_PARTS)
        #: When each frame was taken, and the seconds that it cost.
        self._timed: deque[tuple[float, float]] = deque(maxlen=_TIMED)
        self._size, self._time = (0, 0), 0.0

    def add(self, sighting: Sighting, seconds: float, game_key: str, *, begun: bool) -> None:
        """Until a game has `begun`, the one before it is kept too: its end may be the problem."""
        frame, sight = sighting
        with self._lock:
            parts = self._parts
            if not parts or parts[-1].game_key != game_key or len(parts[-1].lines) > _PART_BYTES:
                parts.append(_LogPart(game_key))
            while begun and parts[0].game_key != game_key:
                parts.popleft()
            self._record(sight)
            self._size = frame.pixels.shape[1], frame.pixels.shape[0]
            if not sight.repeated:
                self._timed.append((frame.time, seconds))
                if sight.located and not (sight.busy and self.clearest and not self.clearest.sight.busy):
                    self.clearest = sighting

    def interrupt(self) -> None:
        """The source has stopped. Why is not recorded, since that may name a folder or a stream's password."""
        with self._lock:
            if self._timed:
                self._record(Sight(self._time))
            self._timed.clear()

    @property
    def figures(self) -> CameraFigures | None:
        """None while no frames come."""
        with self._lock:
            timed, size = list(self._timed), self._size
        if not timed:
            return None
        span = timed[-1][0] - timed[0][0]
        rate = (len(timed) - 1) / span if span > 0 else 0.0
        return CameraFigures(*size, round(rate, 1), round(1000 * fmean(cost for _, cost in timed), 1))

    @property
    def observations(self) -> bytes:
        """The lines of a recording, without its first."""
        with self._lock:
            return b"".join(part.lines for part in self._parts)

    def _record(self, sight: Sight) -> None:
        part, self._time = self._parts[-1], sight.time
        part.lines += part.recorder.line(sight).encode()
