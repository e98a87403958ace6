"""A browser as the table's camera: one device at a time, whose frames go to the table's runner."""

import threading
import time
from collections.abc import Callable
from http import HTTPStatus

from companion.table import Runner
from companion.web.errors import Refusal
from companion.web.limits import MAX_FRAME_PIXELS, MIN_FRAME_SIDE
from vision.files import MediaError
from vision.pictures import decode_picture
from vision.sources import PushSource

#: Seconds of silence after which another device may become the camera: longer than a reload or a hiccup.
LEASE = 5.0
#: Seconds between frames while something moves: enough to tell two quick moves apart.
BUSY_INTERVAL = 0.1
#: Seconds between frames of a still table, to spare the tablet's battery.
STILL_INTERVAL = 0.2
#: Seconds that the frame in hand gets when the camera stops, so that no worker outlives the server.
STOP_WAIT = 1.0

SILENCE = "No pictures are coming from the tablet. Wake it and open this page on it."
_TAKEN = "Another device is the camera."
_JPEG = b"\xff\xd8\xff"


class BrowserCamera:
    """`device` is a name that a page makes up for itself. Every method is safe from any thread."""

    def __init__(self, runner: Runner, clock: Callable[[], float] = time.monotonic) -> None:
        self._runner, self._clock = runner, clock
        self._source: PushSource | None = None
        self._lock = threading.Lock()
        #: The device that sent the last good frame, and when its hold on the camera ends.
        self._lease = ("", 0.0)

    def check_free(self, device: str) -> None:
        holder, until = self._lease
        if device != holder and self._clock() < until:
            raise Refusal(HTTPStatus.CONFLICT, _TAKEN)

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
            source = self._followed_source()
            if device != self._lease[0]:
                self._runner.table.reset_camera()
            self._lease = (device, self._clock() + LEASE)
            source.push(pixels)
        latest = self._runner.table.latest
        return STILL_INTERVAL if latest and latest[1].rows and not latest[1].busy else BUSY_INTERVAL

    def release(self, device: str) -> None:
        """Leaves the table to be scored by touch, and lets another device take over at once."""
        with self._lock:
            if device == self._lease[0]:
                self._let_go()

    def close(self) -> None:
        with self._lock:
            self._let_go()

    def _let_go(self) -> None:
        if self._source and not self._displaced:
            self._runner.stop(STOP_WAIT)
        self._source, self._lease = None, ("", 0.0)

    @property
    def _displaced(self) -> bool:
        """Whether the app that shares the runner has given it another source since."""
        return self._runner.running and self._runner.source not in (None, self._source)

    def _followed_source(self) -> PushSource:
        if self._source and self._displaced:
            self._let_go()
            raise Refusal(HTTPStatus.CONFLICT, _TAKEN)
        if self._source is None or not self._runner.running:
            source = self._source = PushSource(SILENCE)
            self._runner.follow(lambda: source)
        return self._source
