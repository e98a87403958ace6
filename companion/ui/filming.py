"""This device's camera as a table's source: which one, the permission, and a pause."""

from collections.abc import Callable, Sequence
from functools import partial

from companion import device
from companion.table import Runner
from vision.frames import FrameSource
from vision.sources import MediaError

NO_CAMERA = "No camera was found."
NOT_ALLOWED = "The app isn’t allowed to use the camera, so it can’t see the board. No picture leaves this tablet."

Opener = Callable[[], FrameSource]


class Filming:
    """The runner is shared with the server, so a browser's camera may take this one's place at any time."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        #: Why no camera was even tried.
        self.trouble: str | None = None
        #: The device's camera that was opened last.
        self.camera: device.Camera | None = None
        self._source: FrameSource | None = None
        self._wanted = False

    @property
    def on(self) -> bool:
        return self._wanted and self._runner.running and self._runner.source in (None, self._source)

    @property
    def awaits_permission(self) -> bool:
        return self.trouble == NOT_ALLOWED

    def start(self, number: int, *, front: bool) -> None:
        """With the first camera that opens: those that face the right way, and among them that `number`, first."""
        cameras = sorted(device.list_cameras(), key=lambda it: (it.front == (not front), it.number != number))
        if cameras and device.camera_is_allowed():
            self.start_with(partial(self._open_first, cameras))
        else:
            self.stop()
            self.trouble = NOT_ALLOWED if cameras else NO_CAMERA

    def start_with(self, open_source: Opener) -> None:
        def opened() -> FrameSource:
            self._source = open_source()
            return self._source

        self.trouble, self.camera, self._wanted = None, None, True
        self._runner.follow(opened)

    def stop(self) -> None:
        self.trouble, self.camera, self._wanted = None, None, False
        self._runner.stop()

    def _open_first(self, cameras: Sequence[device.Camera]) -> FrameSource:
        failures = []
        for camera in cameras:
            try:
                source = camera.open()
            except MediaError as failure:
                failures.append(failure)
            else:
                self.camera = camera
                return source
        raise failures[0]
