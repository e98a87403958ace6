"""What differs by platform: files, cameras, speech, power and fonts. Whatever a platform lacks is no error."""

from companion.device.cameras import Camera, ask_for_camera, camera_is_allowed, list_cameras, working_cameras
from companion.device.console import allow_colour
from companion.device.files import Writer, export_file, has_picker, pick_file, unused_path, write_new
from companion.device.folders import data_folder, export_folder
from companion.device.fonts import font_for
from companion.device.host import facts, is_android
from companion.device.microphone import can_listen, dictate, record
from companion.device.power import Battery, battery, keep_awake
from companion.device.speech import Voice

__all__ = [
    "Battery",
    "Camera",
    "Voice",
    "Writer",
    "allow_colour",
    "ask_for_camera",
    "battery",
    "camera_is_allowed",
    "can_listen",
    "data_folder",
    "dictate",
    "export_file",
    "export_folder",
    "facts",
    "font_for",
    "has_picker",
    "is_android",
    "keep_awake",
    "list_cameras",
    "pick_file",
    "record",
    "unused_path",
    "working_cameras",
    "write_new",
]
