"""Android's camera as a source of frames.

It uses android.hardware.Camera, whose callbacks are interfaces. Camera2's are abstract classes, which pyjnius can't
extend, and Kivy's own camera handles neither rotation nor a pause.
"""

import queue
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import cv2
import numpy as np
from jnius import JavaException, PythonJavaClass, autoclass, java_method

from calibration.pose import Pixels
from companion.device.android import system
from vision.sources import PushSource
from vision.sources.base import RATE
from vision.sources.live import RELEASE_WAIT, RETRY_AFTER
from vision.sources.push import STALL_AFTER

PERMISSION = "android.permission.CAMERA"
#: The smallest (width, height) at which a far chip is more than a few pixels.
LEAST_SIZE = (1280, 720)
#: The video mode comes first, as it doesn't hunt each time a hand passes.
FOCUS_MODES = ("continuous-video", "continuous-picture")

ASKING = "Allow the camera, so that the app can see the board. No picture leaves this tablet."
REFUSED = (
    "The app isn't allowed to use the camera, so it can't see the board. "
    "Allow it in Settings, under Apps, Sequence Companion, Permissions, or keep the score by touch."
)
BUSY = "The camera can't be opened. Another app may be using it. Trying again."

_FACING_FRONT = 1
_NV21 = 17
#: The preview needs a texture to run. Nothing draws this one, so any name serves.
_UNUSED_TEXTURE = 10
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}

_Camera = autoclass("android.hardware.Camera")
_CameraInfo = autoclass("android.hardware.Camera$CameraInfo")
_SurfaceTexture = autoclass("android.graphics.SurfaceTexture")


class _Previews(PythonJavaClass):
    """Takes frames on Android's UI thread, and does no work there."""

    __javainterfaces__ = ("android/hardware/Camera$PreviewCallback",)

    def __init__(self) -> None:
        super().__init__()
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()

    @java_method("([BLandroid/hardware/Camera;)V")
    def onPreviewFrame(self, data: Any, _camera: Any) -> None:
        self.inbox.put(data)


_previews = _Previews()
#: Held while a camera is open, so that a source opened on resume waits for the last to let go.
_in_use = threading.Lock()
#: Android's question pauses the app, which opens the camera anew on resume. Asking each time would never end.
_asked, _answered = threading.Event(), threading.Event()


def camera_labels() -> dict[int, str]:
    """Each camera's number and name, the back ones first."""
    front = {number: _info(number).facing == _FACING_FRONT for number in range(_Camera.getNumberOfCameras())}
    labels: dict[int, str] = {}
    for is_front, name in ((False, "Back camera"), (True, "Front camera")):
        for count, number in enumerate((number for number in front if front[number] == is_front), start=1):
            labels[number] = name if count == 1 else f"{name} {count}"
    return labels


def choose_size(sizes: Iterable[tuple[int, int]]) -> tuple[int, int]:
    """The smallest preview of at least 720p, or failing that the largest."""
    by_area = sorted(sizes, key=lambda size: size[0] * size[1])
    return next((size for size in by_area if size[0] >= LEAST_SIZE[0] and size[1] >= LEAST_SIZE[1]), by_area[-1])


def upright_turn(sensor: int, screen: int, *, front: bool) -> int:
    """Degrees clockwise that stand a frame upright. A front camera's frames stay unmirrored."""
    return (sensor + screen if front else sensor - screen) % 360


def nv21_to_pixels(data: bytes, size: tuple[int, int], turn: int) -> Pixels:
    planes = np.frombuffer(data, np.uint8).reshape(size[1] * 3 // 2, size[0])
    pixels = cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_NV21)
    return np.asarray(cv2.rotate(pixels, _TURNS[turn]) if turn else pixels, dtype=np.uint8)


class AndroidCamera(PushSource):
    """Asks for the permission, and reopens the camera whenever it is lost. Close it on pause, and open a new one."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        if not system.is_allowed(PERMISSION) and not _asked.is_set():
            _asked.set()
            system.ask_for(PERMISSION, lambda _granted: _answered.set())
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def close(self) -> None:
        super().close()
        self._inbox.put(None)
        self._thread.join(RELEASE_WAIT)

    def _run(self) -> None:
        while not self._closed.is_set():
            if not system.is_allowed(PERMISSION):
                self.fail(REFUSED if _answered.is_set() else ASKING)
            else:
                try:
                    self._film()
                except JavaException:
                    self.fail(BUSY)
            self._closed.wait(RETRY_AFTER)

    def _film(self) -> None:
        with _in_use:
            _previews.inbox = self._inbox = queue.SimpleQueue()
            camera = _Camera.open(self._number)
            try:
                size = _configure(camera)
                texture = _SurfaceTexture(_UNUSED_TEXTURE)
                camera.setPreviewTexture(texture)
                camera.startPreview()
                with suppress(queue.Empty):
                    self._relay(camera, size)
            finally:
                camera.release()

    def _relay(self, camera: Any, size: tuple[int, int]) -> None:
        """Asks for one frame at a time, so that frames which nobody will look at never reach Python."""
        info = _info(self._number)
        sensor, front = info.orientation, info.facing == _FACING_FRONT
        while not self._closed.is_set():
            due = self.clock + 1 / RATE
            camera.setOneShotPreviewCallback(_previews)
            data = self._inbox.get(timeout=STALL_AFTER)
            # A frame of another size is a late one from the camera that was open before.
            if data is not None and len(data) == size[0] * size[1] * 3 // 2:
                turn = upright_turn(sensor, system.screen_rotation(), front=front)
                # pyjnius's arrays offer no buffer, so `tostring` is the one copy that can't be avoided.
                self.push(nv21_to_pixels(data.tostring(), size, turn))
            self._closed.wait(due - self.clock)


def _info(number: int) -> Any:
    info = _CameraInfo()
    _Camera.getCameraInfo(number, info)
    return info


def _configure(camera: Any) -> tuple[int, int]:
    settings = camera.getParameters()
    size = choose_size((size.width, size.height) for size in settings.getSupportedPreviewSizes().toArray())
    settings.setPreviewSize(*size)
    settings.setPreviewFormat(_NV21)
    offered = settings.getSupportedFocusModes().toArray()
    if mode := next((mode for mode in FOCUS_MODES if mode in offered), None):
        settings.setFocusMode(mode)
    camera.setParameters(settings)
    return size
