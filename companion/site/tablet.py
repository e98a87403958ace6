"""What the table's worker runs: one table and the page's back end, called by `scripts/table-worker.js`.

Values cross to JavaScript as JSON, and pictures as arrays.
"""

import json
import os
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from calibration.pose import Pixels
from companion.answers import Parse
from companion.presenter import PreferencesFile
from companion.presenter.host import Parsed
from companion.site.conditions import BrowserReport, facts, notices
from companion.table import CameraState, Store, Table
from companion.web.errors import Refusal
from companion.web.viewers import Viewers
from vision.frames import Frame, Outage

_NO_PICTURE = "The camera gives no picture. Close any other app that uses it."


class Tablet:
    """The page keeps the files in `folder`, and brings them back to each new worker."""

    def __init__(self, folder: str, conditions: str) -> None:
        self._folder = Path(folder)
        self._kept: set[str] = set()
        self._changed_files()
        #: Whether the folder is worth a look, which would otherwise cost a twentieth of each frame.
        self._written = True
        self._conditions = BrowserReport(**json.loads(conditions))
        self._camera: str | None = None
        self._changed = False
        self._job_numbers = count()
        self._new_jobs: dict[int, str] = {}
        self._awaited: dict[int, Parsed] = {}
        self._uncompressed: Pixels | None = None
        self._await_jpeg: list[Callable[[bytes], object]] = []
        self._table = Table.resuming(Store(self._folder, on_write=self._note_write))
        self._table.outbox.paced = True
        preferences = PreferencesFile(self._folder)
        preferences.apply_to(self._table)
        self._viewers = Viewers(
            self._table,
            preferences,
            on_change=self._note_change,
            notices=lambda: notices(self._conditions),
            parse=self._hand_over,
            facts=lambda: facts(self._conditions),
            compress=self._compress,
            lookup_trouble=lambda: self._conditions.questions_trouble,
        )

    def call(self, route: str, message: str) -> str:
        fields, self._written = json.loads(message), True
        if fields.get("trouble") or not fields.get("filming"):
            self.release()
        try:
            update = self._viewers.handle(route, fields)
        except Refusal as refusal:
            return json.dumps({"refusal": str(refusal)})
        self._changed = False  # There is one page, and it has just been told.
        return json.dumps(update)

    def see(self, fill: Callable[[Pixels], object], width: int, height: int, time: float, camera: str) -> None:
        pixels = np.empty((height, width, 3), np.uint8)
        fill(pixels)
        pixels.flags.writeable = False
        if camera != self._camera:
            self._camera = camera
            self._table.reset_camera()
        self._table.step(Frame(pixels, float(time)))  # A whole number comes from JavaScript as an int.

    def see_nothing(self, time: float) -> None:
        if self._camera is not None:
            self._table.step(Outage(_NO_PICTURE, time))

    def release(self) -> None:
        if self._camera is not None:
            self._camera = None
            self._table.source_ended()

    def work(self) -> None:
        """Does the next step of what keeps the table "busy"."""
        self._table.outbox.do_chore()

    def picture(self, viewer: str) -> Pixels | None:
        return _for_canvas(self._viewers.picture(viewer))

    def to_compress(self) -> Pixels | None:
        """Any picture that the last call wants as a JPEG, which OpenCV.js can't write."""
        pixels, self._uncompressed = self._uncompressed, None
        return _for_canvas(pixels)

    def compressed(self, jpeg: Iterable[int]) -> None:
        self._await_jpeg.pop(0)(bytes(jpeg))

    def report(self, conditions: str) -> None:
        self._conditions, self._changed = BrowserReport(**json.loads(conditions)), True

    def finish_job(self, number: int, result: str) -> None:
        """`result` is empty if the job failed."""
        self._awaited.pop(number)(Parse.from_json(result) if result else None)

    def news(self) -> str:
        """All that the page has to act on since it last asked."""
        view, latest = self._table.view(), self._table.latest
        news = {
            "changed": self._changed,
            "files": self._changed_files() if self._written else [],
            "busy": self._table.outbox.has_chores,
            "jobs": list(self._new_jobs.items()),
            "locked": view.camera_status.state is CameraState.SEEING,
            "still": bool(latest and latest.sight.still),
            "read": view.started,
            "game": "over" if view.winner else "playing" if view.moves or view.chips else "none",
        }
        self._changed, self._written, self._new_jobs = False, False, {}
        return json.dumps(news)

    def _changed_files(self) -> list[str]:
        """Those written or removed. A file is marked as told by a time of 0, since a browser's clock is coarse."""
        with os.scandir(self._folder) as entries:
            times = {entry.name: entry.stat().st_mtime for entry in entries if entry.is_file()}
        written = [name for name, time in times.items() if time or name not in self._kept]
        for name in written:
            os.utime(self._folder / name, (0, 0))
        removed, self._kept = self._kept - times.keys(), set(times)
        return [*written, *removed]

    def _note_change(self) -> None:
        self._changed = True

    def _note_write(self) -> None:
        self._written = True

    def _hand_over(self, question: str, names: Sequence[str], done: Parsed) -> None:
        number = next(self._job_numbers)
        self._new_jobs[number], self._awaited[number] = json.dumps([question, names]), done

    def _compress(self, pixels: Pixels, done: Callable[[bytes], object]) -> None:
        self._uncompressed = pixels
        self._await_jpeg.append(done)


def _for_canvas(pixels: Pixels | None) -> Pixels | None:
    return None if pixels is None else np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGBA), np.uint8)
