"""The source and the thread: all that stands between a camera or a file and `Table.step`."""

import atexit
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress

from companion.game import as_sentence
from companion.table.feed import Feed
from companion.table.table import Events, Table
from vision.files import MediaError
from vision.frames import FrameSource

#: Seconds to wait for a worker that was told to stop: enough for one frame, too little to freeze a screen.
STOP_WAIT = 1.0
#: Seconds that the program's end waits for a worker: enough for a slow camera to finish opening.
EXIT_WAIT = 8.0

_log = logging.getLogger(__name__)


class Pipeline:
    """Follows one source, once. Given a function, it opens the source on the thread that reads it.

    With `pace`, a video is played at its own speed instead of flat out.
    """

    def __init__(self, source: FrameSource | Callable[[], FrameSource], table: Table, *, pace: bool = False) -> None:
        self.table = table
        #: None until it is open.
        self.source = None if callable(source) else source
        #: The source's clock at the newest frame or outage, in seconds.
        self.time = 0.0
        self._wanted, self._pace, self._feed = source, pace, Feed()
        self._stopping = threading.Event()
        self._worker: threading.Thread | None = None

    @property
    def running(self) -> bool:
        return self.table.follows(self._feed) and not self._stopping.is_set()

    def run(self) -> None:
        """Returns when the source ends or `stop` is called, and closes the source. Raises what the source raises."""
        for _ in self.steps():
            pass

    def steps(self) -> Iterator[Events]:
        """Like `run`, but gives the events of each frame in turn."""
        if not self._stopping.is_set():
            self.table.connect(self._feed)
        return self._steps()

    def start(self) -> None:
        """Like `run`, on a thread. The table's view tells of a failure."""
        self._worker = threading.Thread(target=self._work, args=(self.steps(),), name="runner", daemon=True)
        atexit.register(self._finish, self._worker)
        self._worker.start()

    def stop(self, wait: float = STOP_WAIT) -> None:
        """Safe from any thread, and more than once. The table may be given another source straight after."""
        if self._stopping.is_set():
            return
        self._stopping.set()
        self.table.source_ended(feed=self._feed)
        if self.source:
            self.source.close()
        self.wait(wait)

    def wait(self, timeout: float | None = None) -> bool:
        """Whether the thread of `start` came to its end in time."""
        if self._worker:
            with suppress(RuntimeError):  # It is only just being started, or is this very thread.
                self._worker.join(timeout)
        return not (self._worker and self._worker.is_alive())

    def _steps(self) -> Iterator[Events]:
        ran_out, trouble, epoch = False, None, None
        try:
            self.source = source = self._wanted() if callable(self._wanted) else self._wanted
            self._feed.live = source.live
            with closing(source):
                for frame in source.frames() if self.running else ():
                    if self._pace and not source.live:
                        epoch = time.monotonic() - frame.time if epoch is None else epoch
                        self._stopping.wait(epoch + frame.time - time.monotonic())
                    if not self.running:
                        break
                    self.time = frame.time
                    yield self.table.step(frame, self._feed)
            ran_out = not self._stopping.is_set()
        except Exception as error:
            cause = str(error) or type(error).__name__
            trouble = as_sentence(cause if isinstance(error, MediaError) else f"following the board failed: {cause}")
            raise
        finally:
            if self.running:
                remarks = map(as_sentence, getattr(self.source, "remarks", ()))
                self.table.source_ended(ran_out=ran_out, trouble=trouble, remarks=remarks, feed=self._feed)

    def _work(self, steps: Iterator[Events]) -> None:
        try:
            with suppress(MediaError):
                for _ in steps:
                    pass
        except Exception:
            _log.exception("Following the source failed.")
        finally:
            atexit.unregister(self._finish)

    def _finish(self, worker: threading.Thread) -> None:
        """A thread that comes back from OpenCV while Python is shutting down aborts the process."""
        self._stopping.set()
        if self.source:
            self.source.close()
        with suppress(KeyboardInterrupt):
            worker.join(EXIT_WAIT)


class Runner:
    """Follows one source at a time for a table, whose view tells how that is going. Safe from any thread."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._lock = threading.RLock()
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
        return pipeline.source if pipeline else None

    def follow(self, open_source: Callable[[], FrameSource], *, pace: bool = True) -> None:
        """Takes the place of any other source. Returns at once, although a camera may take seconds to open."""
        pipeline = Pipeline(open_source, self.table, pace=pace)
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
        return pipeline is None or pipeline.wait(timeout)
