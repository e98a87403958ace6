"""Work that a table must not do under its lock: writing to the disk, and telling its listeners."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

_log = logging.getLogger(__name__)


class Listeners:
    def __init__(self) -> None:
        self._listeners: dict[object, tuple[type, Callable[[Any], object]]] = {}

    def add(self, listener: Callable[[Any], object], kind: type) -> Callable[[], object]:
        """Returns the function that removes it again."""
        token = object()
        self._listeners[token] = kind, listener
        return partial(self._listeners.pop, token, None)

    def want(self, kind: type) -> bool:
        return any(issubclass(kind, wanted) for wanted, _ in list(self._listeners.values()))

    def tell(self, news: object) -> None:
        for kind, listener in list(self._listeners.values()):
            try:
                if isinstance(news, kind):
                    listener(news)
            except Exception:
                _log.exception("A listener failed.")


class Outbox:
    """Does jobs one at a time, in order: on the thread that calls `drain`, or in the `background` on one of its own.

    Chores are done when no job is left. While it is `paced`, each also waits for `do_chore`.
    """

    def __init__(self, *, background: bool) -> None:
        self._background, self.paced = background, False
        self._chores: deque[Callable[[], object]] = deque()
        self._at_chore = False
        self._jobs: deque[Callable[[], object]] = deque()
        self._idle = threading.Condition()
        self._worker: threading.Thread | None = None
        self._timer: threading.Timer | None = None

    def post(self, job: Callable[[], object]) -> None:
        self._jobs.append(job)

    def post_chore(self, chore: Callable[[], object]) -> None:
        """For a job that has more to do."""
        self._chores.append(chore)

    @property
    def has_chores(self) -> bool:
        return bool(self._chores)

    def do_chore(self) -> None:
        if self._chores:
            self.post(self._chores.popleft())
            self.drain()

    def post_later(self, job: Callable[[], object], seconds: float) -> None:
        """Takes the place of any job that is waiting so. Only an outbox in the background has a thread to wait on."""

        def post() -> None:
            self.post(job)
            self.drain()

        with self._idle:
            if self._timer:
                self._timer.cancel()
            if self._background:
                self._timer = threading.Timer(seconds, post)
                self._timer.daemon = True
                with suppress(RuntimeError):  # The program is ending.
                    self._timer.start()

    def drain(self) -> None:
        """Returns at once if the jobs are being done already, by another thread or further up this one's stack."""
        with self._idle:
            if self._worker or not self._jobs:
                return
            if self._background:
                # No daemon, so that a program can't end with a move unwritten. One that is ending starts no thread.
                self._worker = threading.Thread(target=self._work, name="autosave", daemon=False)
                with suppress(RuntimeError):
                    self._worker.start()
                    return
            self._worker = threading.current_thread()
        self._work()

    def wait(self, timeout: float | None = None) -> bool:
        """Whether every job was done in time. A job can't wait for itself."""

        def done() -> bool:
            return self._worker in (None, threading.current_thread()) or (self._at_chore and not self._jobs)

        with self._idle:
            return self._idle.wait_for(done, timeout)

    def _work(self) -> None:
        try:
            while job := self._next():
                try:
                    job()
                except Exception:
                    _log.exception("The table failed to store or announce a change.")
        except BaseException:  # Ctrl-C. The next `drain` does what is left.
            self._rest()
            raise

    def _next(self) -> Callable[[], object] | None:
        with self._idle:
            self._at_chore = bool(self._chores) and not (self._jobs or self.paced)
            if self._jobs or self._at_chore:
                self._idle.notify_all()
                return (self._chores if self._at_chore else self._jobs).popleft()
            self._rest()
            return None

    def _rest(self) -> None:
        with self._idle:
            self._worker = None
            self._idle.notify_all()
