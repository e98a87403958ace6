"""A browser as the table's camera: one device at a time, whose frames go through the usual pipeline."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from http import HTTPStatus

from companion.table import Pipeline, Table
from companion.web.errors import Refusal
from companion.web.limits import MAX_FRAME_PIXELS, MIN_FRAME_SIDE
from companion.web.picture import aiming_picture
from vision.files import MediaError
from vision.frames import Frame
from vision.pictures import decode_picture
from vision.reading import Sight
from vision.sources import PushSource

#: Seconds of silence after which another device may become the camera: longer than a reload or a hiccup.
LEASE = 5.0
#: Seconds between frames while something moves: enough to tell two quick moves apart.
BUSY_INTERVAL = 0.1
#: Seconds between frames of a still table, to spare the tablet's battery.
STILL_INTERVAL = 0.2

SILENCE = "No pictures are coming from the tablet. Wake it and open this page on it."
_JPEG = b"\xff\xd8\xff"

_log = logging.getLogger(__name__)


class BrowserCamera:
    """`device` is a name that a page makes up for itself. Every method is safe from any thread."""

    def __init__(
        self, table: Table, on_start: Callable[[], object] | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.pipeline: Pipeline | None = None
        self._table, self._on_start, self._clock = table, on_start, clock
        self._source = PushSource(SILENCE)
        self._lock = threading.Lock()
        #: The device that sent the last good frame, and when its hold on the camera ends.
        self._lease = ("", 0.0)
        self._board_was_found = False

    def check_free(self, device: str) -> None:
        holder, until = self._lease
        if device != holder and self._clock() < until:
            raise Refusal(HTTPStatus.CONFLICT, "Another device is the camera.")

    def take(self, device: str, jpeg: bytes) -> float:
        """Passes a frame on, and returns the seconds until the next is wanted. A refused frame changes nothing."""
        if not jpeg.startswith(_JPEG):
            raise Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "A frame must be a JPEG.")
        try:
            pixels = decode_picture(jpeg, MAX_FRAME_PIXELS).pixels
        except MediaError as error:
            raise Refusal(HTTPStatus.BAD_REQUEST, f"The frame was refused: {error}.") from None
        if min(pixels.shape[:2]) < MIN_FRAME_SIDE:
            raise Refusal(HTTPStatus.BAD_REQUEST, f"A frame must be at least {MIN_FRAME_SIDE} pixels each way.")
        with self._lock:
            self.check_free(device)
            pipeline = self._running_pipeline()
            if device != self._lease[0]:
                pipeline.reset()
            self._lease = (device, self._clock() + LEASE)
            self._source.push(pixels)
        latest = pipeline.latest
        return STILL_INTERVAL if latest and latest[1].rows and not latest[1].busy else BUSY_INTERVAL

    def release(self, device: str) -> None:
        """Leaves the table to be scored by touch, and lets another device take over at once."""
        with self._lock:
            if device == self._lease[0]:
                self._lease = ("", 0.0)
                self._stop()

    def picture(self) -> bytes | None:
        """The aiming view as a JPEG, or None while no frames come."""
        pipeline = self.pipeline
        if pipeline is None or (latest := pipeline.latest) is None:
            return None
        return aiming_picture(*latest, cards_dealt=self._board_was_found or bool(self._table.view().chips))

    def hint_corners(self, shares: Sequence[tuple[float, float]]) -> None:
        """Takes the corner spaces' centres in ring order, as shares of the frame's width and height."""
        pipeline = self.pipeline
        if pipeline is None or (latest := pipeline.latest) is None:
            raise Refusal(HTTPStatus.CONFLICT, "There is no picture to point at.")
        height, width = latest[0].pixels.shape[:2]
        pipeline.hint_corners([(x * width, y * height) for x, y in shares])

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        if self.pipeline:
            self.pipeline.stop()
        self.pipeline = None

    def _running_pipeline(self) -> Pipeline:
        if self.pipeline and not self.pipeline.finished.is_set():
            return self.pipeline
        if self.pipeline and self.pipeline.error:
            _log.error("The tracker failed, and starts again.", exc_info=self.pipeline.error)
        if self._on_start:
            self._on_start()
        self._source = PushSource(SILENCE)
        self.pipeline = Pipeline(self._source, self._table, on_frame=self._note_board)
        self.pipeline.start()
        return self.pipeline

    def _note_board(self, _frame: Frame, sight: Sight) -> None:
        self._board_was_found |= sight.pose is not None
