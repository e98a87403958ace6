"""The cameras that this device has."""

import sys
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

    def open(self) -> "Source":
        """Raises MediaError on a computer. On Android, trouble is reported as an Outage, since it may pass."""
        if is_android():
            from companion.device.android.camera import AndroidCamera

            return AndroidCamera(self.number)
        from vision.sources import open_camera

        return open_camera(self.number)


def list_cameras() -> list[Camera]:
    """The best for a table first. macOS and Windows open each camera to find it, which takes a second or so."""
    if is_android():
        from companion.device.android.camera import camera_labels

        return [Camera(number, label) for number, label in camera_labels().items()]
    return _linux_cameras() if sys.platform == "linux" else _answering_cameras()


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


def _answering_cameras() -> list[Camera]:
    from vision.sources.live import camera_exists

    return [Camera(number, f"Camera {number + 1}") for number in range(MAX_CAMERAS) if camera_exists(number)]
