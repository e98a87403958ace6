"""What differs by platform: folders, cameras, speech, power and fonts. Whatever a platform lacks is no error."""

from companion.device.cameras import Camera, list_cameras
from companion.device.folders import data_folder, export_folder
from companion.device.fonts import font_for
from companion.device.host import is_android
from companion.device.power import Battery, battery, keep_awake
from companion.device.speech import Voice, can_listen, listen

__all__ = [
    "Battery",
    "Camera",
    "Voice",
    "battery",
    "can_listen",
    "data_folder",
    "export_folder",
    "font_for",
    "is_android",
    "keep_awake",
    "list_cameras",
    "listen",
]
