"""The cameras that this device has."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from companion.device.host import is_android

if TYPE_CHECKING:
    from vision.sources import Source

VIDEO4LINUX = Path("/sys/class/video4linux")
#: How many numbers are tried where the system has no list that OpenCV shares.
MAX_CAMERAS = 4


@dataclass(frozen=True)
class Camera:
    number: int
    label: str
    #: Whether it is on the screen's side. None where the system doesn't tell.
    front: bool | None = None

    def open(self) -> "Source":
        """Raises MediaError on a computer. On Android, trouble is reported as an Outage, since it may pass."""
        if is_android():
            from companion.device.android.camera import AndroidCamera

            return AndroidCamera(self.number)
        from vision.sources import open_camera

        return open_camera(self.number)


def list_cameras() -> list[Camera]:
    """Those that may exist, the best for a table first. None is opened, which on Windows can take seconds."""
    if is_android():
        return _android_cameras()
    if sys.platform == "linux":
        return _linux_cameras()
    return [Camera(number, f"Camera {number + 1}") for number in range(MAX_CAMERAS)]


def working_cameras(in_use: Camera | None = None) -> list[Camera]:
    """Those to choose from. macOS and Windows open each to find it, except the one that is `in_use`."""
    if is_android() or sys.platform == "linux":
        return list_cameras()
    from vision.sources.live import camera_exists

    return [camera for camera in list_cameras() if camera == in_use or camera_exists(camera.number)]


def camera_is_allowed() -> bool:
    """False only where `ask_for_camera` can change it. macOS asks as a camera opens."""
    if not is_android():
        return True
    from companion.device.android import camera, system

    return system.is_allowed(camera.PERMISSION)


def ask_for_camera(answered: Callable[[bool], None], *, again: bool = False) -> None:
    """Call it on the window's thread. Asked `again`, Android may open its Settings, and then gives no answer."""
    from companion.device.android import camera, system

    (system.ask_again_for if again else system.ask_for)(camera.PERMISSION, answered)


def _android_cameras() -> list[Camera]:
    from companion.device.android.camera import camera_facings

    facings, cameras = camera_facings(), []
    for front, name in ((False, "Back camera"), (True, "Front camera")):
        for count, number in enumerate((number for number in facings if facings[number] == front), start=1):
            cameras.append(Camera(number, name if count == 1 else f"{name} {count}", front))
    return cameras


def _linux_cameras() -> list[Camera]:
    cameras = []
    for node in VIDEO4LINUX.glob("video[0-9]*"):
        try:
            # A camera's further nodes carry only its metadata.
            if (node / "index").read_text().strip() == "0":
                name = (node / "name").read_text(errors="replace").partition(":")[0].strip()
                cameras.append(Camera(int(node.name.removeprefix("video")), name or node.name))
        except OSError:  # Unplugged meanwhile.
            continue
    return sorted(cameras, key=lambda camera: camera.number)
