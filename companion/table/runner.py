"""The source and the thread: all that stands between a camera or a file and `Table.step`."""

import atexit
import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress

from companion.game import as_sentence
from companion.table.feed import Feed
from companion.table.table import Table
from vision.files import MediaError
from vision.frames import Frame, FrameSource, Outage
from vision.reading import Sight

#: Seconds to wait for a worker that was told to stop: enough for one frame, too little to freeze a screen.
STOP_WAIT = 1.0
#: Seconds that the program's end waits for a worker: enough for a slow camera to finish opening.
EXIT_WAIT = 8.0

_log = logging.getLogger(__name__)


class Runner:
    """Follows one source at a time for a table, whose view tells how that is going. Safe from any thread."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._lock = threading.Lock()
        self._pipeline: Pipeline | None = None

    @property
    def running(self) -> bool:
        """Whether a source is being opened or followed."""
        pipeline = self._pipeline
        return pipeline is not None and pipeline.running

    @property
    def source(self) -> FrameSource | None:
        """The source that was asked for last, from when it is open until it is stopped."""
        pipeline = self._pipeline
        wanted = pipeline.source if pipeline else None
        return wanted.opened if isinstance(wanted, _Unopened) else None

    def follow(self, open_source: Callable[[], FrameSource], *, pace: bool = True) -> None:
        """Takes the place of any other source. Returns at once, although a camera may take seconds to open."""
        pipeline = Pipeline(_Unopened(open_source), self.table, pace=pace)
        with self._lock:
            old, self._pipeline = self._pipeline, pipeline
        if old:
            old.stop(wait=0)
        pipeline.start()

    def stop(self, wait: float = 0) -> None:
        """No frame reaches the table after this. It gives the worker `wait` seconds to end."""
        with self._lock:
            old, self._pipeline = self._pipeline, None
        if old:
            old.stop(wait)

    def wait(self, timeout: float | None = None) -> bool:
        """Whether the source came to its end in time."""
        pipeline = self._pipeline
        return pipeline is None or pipeline.finished.wait(timeout)


class _Unopened:
    """A source that is opened by the thread that reads it."""

    def __init__(self, open_source: Callable[[], FrameSource]) -> None:
        self._open_source, self._closed = open_source, False
        self.opened: FrameSource | None = None

    @property
    def live(self) -> bool:
        return self.opened is None or self.opened.live

    @property
    def remarks(self) -> Sequence[str]:
        return getattr(self.opened, "remarks", ())

    def frames(self) -> Iterator[Frame | Outage]:
        self.opened = self._open_source()
        if not self._closed:
            yield from self.opened.frames()

    def close(self) -> None:
        self._closed = True
        if self.opened:
            self.opened.close()


class Pipeline:
    """Follows one source, once. `run` works in the caller's thread and `start` on a worker.

    With `pace`, a video is played at its own speed instead of flat out. `on_frame` is called after each frame has
    been ruled on, and `on_end` once at the end of `start`; both on the thread that does the work.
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
        self._pace = pace
        self._on_frame, self._on_end = on_frame, on_end
        self._feed = Feed()
        self._stopping = threading.Event()
        self._worker: threading.Thread | None = None

    @property
    def running(self) -> bool:
        return not (self._stopping.is_set() or self._feed.ended)

    def run(self) -> None:
        """Returns when the source ends or `stop` is called, and closes the source. Raises what the source raises."""
        self.table.connect(self._feed)
        try:
            self._run()
        finally:
            self.finished.set()

    def start(self) -> None:
        self.table.connect(self._feed)
        self._worker = threading.Thread(target=self._work, name="runner", daemon=True)
        atexit.register(self._finish, self._worker)
        self._worker.start()

    def stop(self, wait: float = STOP_WAIT) -> None:
        """Safe from any thread, and more than once. The table may be given another source straight after."""
        if self._stopping.is_set():
            return
        self._stopping.set()
        self.table.source_ended(feed=self._feed)
        self.source.close()
        if self._worker and self._worker is not threading.current_thread():
            with suppress(RuntimeError):  # It is only just being started.
                self._worker.join(wait)

    def hint_corners(self, points: Sequence[tuple[float, float]]) -> None:
        """Gives the watcher the pixel centres of the corner spaces, in ring order. Safe from any thread."""
        self._feed.hint_corners(points)

    def reset(self) -> None:
        """Drops the calibration, because another camera now feeds the same source. Safe from any thread."""
        self._feed.reset()

    def _finish(self, worker: threading.Thread) -> None:
        """A thread that comes back from OpenCV while Python is shutting down aborts the process."""
        self._stopping.set()
        self.source.close()
        with suppress(KeyboardInterrupt):
            worker.join(EXIT_WAIT)

    def _work(self) -> None:
        try:
            self._run()
        except Exception as error:
            self.error = error
            if not isinstance(error, MediaError):
                _log.exception("Following the source failed.")
        finally:
            self.finished.set()
            if self._on_end:
                self._on_end()
            atexit.unregister(self._finish)

    def _run(self) -> None:
        ran_out, trouble = False, None
        try:
            with closing(self.source):
                self._follow(self.source)
            ran_out = not self._stopping.is_set()
        except MediaError as error:
            trouble = as_sentence(str(error))
            raise
        except Exception as error:
            trouble = as_sentence(f"following the board failed: {str(error) or type(error).__name__}")
            raise
        finally:
            if self.running:
                remarks = map(as_sentence, getattr(self.source, "remarks", ()))
                self.table.source_ended(ran_out=ran_out, trouble=trouble, remarks=remarks, feed=self._feed)

    def _follow(self, source: FrameSource) -> None:
        epoch = None
        for frame in source.frames():
            self._feed.live = source.live
            if self._pace and not source.live:
                epoch = time.monotonic() - frame.time if epoch is None else epoch
                self._stopping.wait(epoch + frame.time - time.monotonic())
            if not self.running:
                return
            self.time = frame.time
            sight = self.table.step(frame, self._feed)
            self.latest = (frame, sight) if isinstance(frame, Frame) else None
            if self._on_frame and isinstance(frame, Frame):
                self._on_frame(frame, sight)
