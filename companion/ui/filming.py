"""This device's camera as a table's source: which one, the permission, and a pause."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion import device
from companion.table import Runner
from vision.frames import FrameSource
from vision.sources import MediaError

NO_CAMERA = "No camera was found."
NOT_ALLOWED = "The app isn’t allowed to use the camera, so it can’t see the board. No picture leaves this tablet."

Opener = Callable[[], FrameSource]


@dataclass
class _Opened:
    """Filled in on the runner's thread. A camera that opens too late fills in one that is no longer looked at."""

    source: FrameSource | None = None
    camera: device.Camera | None = None


class Filming:
    """The runner is shared with the server, so a browser's camera may take this one's place at any time."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        #: Why no camera was even tried.
        self.trouble: str | None = None
        self._opened: _Opened | None = None

    @property
    def on(self) -> bool:
        return bool(self._opened and self._runner.running and self._runner.source in (None, self._opened.source))

    @property
    def camera(self) -> device.Camera | None:
        """The one in use."""
        return self._opened.camera if self._opened and self.on else None

    @property
    def awaits_permission(self) -> bool:
        return self.trouble == NOT_ALLOWED

    def start(self, number: int, *, front: bool) -> None:
        """With the first camera that opens: those that face the right way, and among them that `number`, first."""
        cameras = sorted(device.list_cameras(), key=lambda it: (it.front == (not front), it.number != number))
        if cameras and device.camera_is_allowed():
            self._follow([(camera, camera.open) for camera in cameras])
        else:
            self.trouble = NOT_ALLOWED if cameras else NO_CAMERA

    def start_with(self, open_source: Opener) -> None:
        self._follow([(None, open_source)])

    def stop(self) -> None:
        self.trouble = self._opened = None
        self._runner.stop()

    def _follow(self, candidates: Sequence[tuple[device.Camera | None, Opener]]) -> None:
        opened = _Opened()

        def open_first() -> FrameSource:
            failures = []
            for camera, open_source in candidates:
                try:
                    opened.source, opened.camera = open_source(), camera
                    return opened.source
                except MediaError as failure:
                    failures.append(failure)
            raise failures[0]

        self.trouble, self._opened = None, opened
        self._runner.follow(open_first)
