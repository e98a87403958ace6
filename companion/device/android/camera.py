"""Android's camera as a source of frames.

It uses android.hardware.Camera, whose callbacks are interfaces. Camera2's are abstract classes, which pyjnius can't
extend, and Kivy's own camera handles neither rotation nor a pause.
"""

import logging
import queue
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

import cv2
import numpy as np
from jnius import JavaException, PythonJavaClass, autoclass, java_method

from calibration.pose import Pixels
from companion.device.android import system
from vision.frames import LOOK_EVERY
from vision.sources import PushSource
from vision.sources.live import RELEASE_WAIT, RETRY_AFTER
from vision.sources.push import STALL_AFTER

PERMISSION = "android.permission.CAMERA"
#: Pixels of 1080p. From a low stand the far chips need them all, and more would only cost battery.
MOST_PIXELS = 1920 * 1088
#: The video mode comes first, as it doesn't hunt each time a hand passes.
FOCUS_MODES = ("continuous-video", "continuous-picture")

NOT_ALLOWED = "The app isn't allowed to use the camera, so it can't see the board. No picture leaves this tablet."
BUSY = "The camera can't be opened. Another app may be using it. Trying again."
FAILED = "The camera's pictures can't be read ({cause}). Trying again."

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


def camera_facings() -> dict[int, bool]:
    """Each camera's number, and whether it is at the front."""
    return {number: _info(number).facing == _FACING_FRONT for number in range(_Camera.getNumberOfCameras())}


def choose_size(sizes: Iterable[tuple[int, int]]) -> tuple[int, int]:
    """The largest preview up to 1080p, or failing that the smallest."""
    by_area = sorted(sizes, key=lambda size: size[0] * size[1])
    return next((size for size in reversed(by_area) if size[0] * size[1] <= MOST_PIXELS), by_area[0])


def upright_turn(sensor: int, screen: int, *, front: bool) -> int:
    """Degrees clockwise that stand a frame upright. A front camera's frames stay unmirrored."""
    return (sensor + screen if front else sensor - screen) % 360


def nv21_to_pixels(data: bytes, size: tuple[int, int], turn: int) -> Pixels:
    planes = np.frombuffer(data, np.uint8).reshape(size[1] * 3 // 2, size[0])
    pixels = cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_NV21)
    return np.asarray(cv2.rotate(pixels, _TURNS[turn]) if turn else pixels, dtype=np.uint8)


class AndroidCamera(PushSource):
    """Waits for the permission, and reopens the camera whenever it is lost. Close it on pause, and open a new one."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def close(self) -> None:
        super().close()
        self._inbox.put(None)
        self._thread.join(RELEASE_WAIT)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                if system.is_allowed(PERMISSION):
                    self._film()
                else:
                    self.fail(NOT_ALLOWED)
            except JavaException:
                self.fail(BUSY)
            except Exception as error:  # Nobody waits for this thread, so it would end in silence.
                logging.getLogger(__name__).exception("The camera failed")
                self.fail(FAILED.format(cause=type(error).__name__))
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
            camera.setOneShotPreviewCallback(_previews)
            data = self._inbox.get(timeout=STALL_AFTER)
            due = self.clock + LOOK_EVERY
            # A frame of another size is a late one from the camera that was open before.
            if data is not None and len(data) == size[0] * size[1] * 3 // 2:
                turn = upright_turn(sensor, system.screen_rotation(), front=front)
                # pyjnius's arrays offer no buffer, so `tostring` is the one copy that can't be avoided.
                self.offer(partial(nv21_to_pixels, data.tostring(), size, turn))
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
