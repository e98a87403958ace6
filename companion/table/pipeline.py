"""Runs a source's frames through the watcher into a table."""

import threading
import time
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import TYPE_CHECKING

from companion.table.table import Table
from vision.frames import Frame, FrameSource, Outage
from vision.reading import Sight

if TYPE_CHECKING:
    from vision.watcher import Watcher

#: Seconds that `stop` waits for the worker: enough for one frame, too little to freeze a screen.
STOP_WAIT = 1.0


class Pipeline:
    """Follows one source, once. `run` works in the caller's thread and `start` on a worker.

    With `pace`, a video is played at its own speed instead of flat out. `on_frame` is called after each frame has
    been judged, and `on_end` once at the end of `start`; both on the thread that does the work.
    """

    def __init__(
        self,
        source: FrameSource,
        table: Table,
        *,
        pace: bool = False,
        on_frame: Callable[[Frame, Sight], object] | None = None,
        on_end: Callable[[], object] | None = None,
    ) -> None:
        self.source, self.table = source, table
        #: The newest frame with what was seen in it. None before the first, and during an outage.
        self.latest: tuple[Frame, Sight] | None = None
        #: The source's clock at the newest frame or outage, in seconds.
        self.time = 0.0
        self.finished = threading.Event()
        #: What ended the worker, if it failed.
        self.error: Exception | None = None
        self._pace = pace and not source.live
        self._on_frame, self._on_end = on_frame, on_end
        self._requests: SimpleQueue[Callable[[Watcher], object]] = SimpleQueue()
        self._stopping = threading.Event()
        self._worker: threading.Thread | None = None

    def run(self) -> None:
        """Returns when the source ends or `stop` is called, and closes the source. Raises what the source raises."""
        ran_out = False
        try:
            self._follow()
            ran_out = not self._stopping.is_set()
        finally:
            self.source.close()
            if not self._stopping.is_set():
                self.table.source_ended(ran_out=ran_out)
            if self._worker is None:
                self.finished.set()

    def start(self) -> None:
        self._worker = threading.Thread(target=self._work, name="pipeline", daemon=True)
        self._worker.start()

    def stop(self) -> None:
        """Safe from any thread, and more than once. The table may be given to another pipeline straight after."""
        if self._stopping.is_set():
            return
        self._stopping.set()
        self.source.close()
        if self._worker and self._worker is not threading.current_thread():
            self._worker.join(STOP_WAIT)
        self.table.source_ended(ran_out=False)

    def hint_corners(self, points: Sequence[tuple[float, float]]) -> None:
        """Gives the watcher the pixel centres of the corner spaces, in ring order. Safe from any thread."""
        self._requests.put(lambda watcher: watcher.hint_corners(points))

    def reset(self) -> None:
        """Drops the calibration, because another camera now feeds the same source. Safe from any thread."""
        self._requests.put(lambda watcher: watcher.reset())

    def _work(self) -> None:
        try:
            self.run()
        except Exception as error:
            self.error = error
        finally:
            self.finished.set()
            if self._on_end:
                self._on_end()

    def _follow(self) -> None:
        # Imported here so that scoring by touch and listing games never load the networks.
        from vision.pictures import NEEDS_COLOUR, is_grey
        from vision.watcher import Watcher

        watcher, epoch = Watcher(), None
        for frame in self.source.frames():
            if self._pace:
                epoch = time.monotonic() - frame.time if epoch is None else epoch
                self._stopping.wait(epoch + frame.time - time.monotonic())
            if isinstance(frame, Outage):
                watcher.reset()  # The camera that comes back may have been moved, or be another.
                sight = Sight(frame.time, advice=(frame.reason,))
            else:
                while not self._requests.empty():
                    self._requests.get()(watcher)
                sight = watcher.look(frame)
                if is_grey(frame.pixels):  # The board may be found, but every chip's colour would be a guess.
                    sight = Sight(frame.time, advice=(NEEDS_COLOUR,))
            if self._stopping.is_set():
                return
            self.time, self.latest = frame.time, (frame, sight) if isinstance(frame, Frame) else None
            self.table.see(sight)
            if self._on_frame and isinstance(frame, Frame):
                self._on_frame(frame, sight)
