"""The thread on which the presenter runs, so that the window's never waits for the disk or for an answer."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from calibration.pose import Pixels
from companion.presenter import Presenter
from companion.presenter.blocks import Picture, Screen
from companion.presenter.cues import Cue, Toast
from companion.table import CameraState

#: Seconds between pictures on the screen: enough to follow a hand, at a third of the cost of every frame.
PICTURE_INTERVAL = 0.12
FAULT = "Something went wrong in the app, and that wasn’t done. The game is safe."

Result = TypeVar("Result")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Redraw:
    screen: Screen
    cues: list[Cue]
    picture: Pixels | None


class Driver:
    """Does jobs in order, and after each lot calls `on_update` from its own thread. Safe from any thread."""

    def __init__(self, presenter: Callable[[], Presenter], on_update: Callable[[], object]) -> None:
        self._presenter, self._on_update = presenter, on_update
        self._lock = threading.Lock()
        self._update: Redraw | None = None
        self._jobs: queue.SimpleQueue[tuple[Callable[[], object], Future[object]] | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None

    def start(self, prepare: Callable[[], object], failed: Callable[[Exception], object]) -> None:
        """`prepare` makes the presenter, before any job. Nothing can be done without one, so `failed` hears why not."""

        def run() -> None:
            try:
                prepare()
            except Exception as error:
                failed(error)
            else:
                self._run()

        self._thread = threading.Thread(target=run, name="presenter", daemon=True)
        self._thread.start()

    def do(self, job: Callable[[], Result]) -> Future[Result]:
        """The future is done once the job's effect can be taken."""
        future: Future[Result] = Future()
        self._jobs.put((job, future))  # type: ignore[arg-type]
        return future

    def take(self) -> Redraw | None:
        """The newest screen, and every cue since the last taking. A paused window thus builds up no backlog."""
        with self._lock:
            update, self._update = self._update, None
        return update

    def stop(self, timeout: float) -> None:
        """After the jobs that are waiting."""
        self._jobs.put(None)
        if self._thread:
            self._thread.join(timeout)

    def _run(self) -> None:
        wait, stopping = None, False
        while not stopping:
            done: list[tuple[Future[object], object]] = []
            faults: list[Cue] = []
            try:
                waiting = self._jobs.get(timeout=wait)
                while waiting:
                    done.append((waiting[1], self._attempt(waiting[0], faults)))
                    waiting = self._jobs.get_nowait()
                stopping = True
            except queue.Empty:
                wait = self._show_or_retreat(faults)
            for future, result in done:
                future.set_result(result)

    @staticmethod
    def _attempt(job: Callable[[], Result], faults: list[Cue]) -> Result | None:
        """A fault in one job must not leave the window with nobody behind it."""
        try:
            return job()
        except Exception:
            _log.exception("The presenter failed")
            faults.append(Toast(FAULT))
            return None

    def _show_or_retreat(self, faults: list[Cue]) -> float | None:
        """A screen that can't be made gives way to the game. Otherwise the window would keep the last, and be deaf."""
        before = len(faults)
        wait = self._attempt(partial(self._show, faults), faults)
        if len(faults) > before:
            self._attempt(self._presenter().return_to, [])
            wait = self._attempt(partial(self._show, faults), [])
        return wait

    def _show(self, faults: list[Cue]) -> float | None:
        """Returns the seconds after which the screen changes by itself."""
        presenter = self._presenter()
        screen, status = presenter.screen(), presenter.table.view().camera_status
        # Whoever follows a recording has no real board to look at, so its picture is shown beside the game.
        has_picture = isinstance(screen.stage, Picture) or (status.recorded and screen.name == "game")
        cues, picture = [*presenter.cues(), *faults], presenter.picture() if has_picture else None
        with self._lock:
            self._update = Redraw(screen, [*(self._update.cues if self._update else ()), *cues], picture)
        self._on_update()
        waits = presenter.wake_in, PICTURE_INTERVAL if has_picture and status.state is not CameraState.ENDED else None
        return min((wait for wait in waits if wait is not None), default=None)
