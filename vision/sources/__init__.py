"""Where frames come from: a camera, a stream, a video, a photo, or another program that pushes them."""

import re
from codecs import BOM_UTF8
from os import PathLike, fspath
from pathlib import Path
from urllib.parse import urlsplit

from vision.files import MediaError, is_animation, is_picture, read_head
from vision.sources.base import Source
from vision.sources.live import open_camera, open_stream
from vision.sources.photo import PhotoSource
from vision.sources.push import PushSource
from vision.sources.recorded import RecordedSource
from vision.sources.video import open_video

__all__ = ["MediaError", "PushSource", "Source", "open_camera", "open_source"]

_CAMERA = re.compile(r"(?:/dev/video)?([0-9]{1,3})")
_URL = re.compile(r"[a-z][a-z0-9+]+://", re.IGNORECASE)
#: Motion JPEG starts exactly as a photo does, so here only the name can tell.
_MOTION_JPEG = (".mjpeg", ".mjpg")


def open_source(name: str | PathLike[str]) -> Source:
    """Opens a camera number, a stream URL, a video, a photo or recorded observations. Raises MediaError with the cause.

    A camera or a stream must answer now, which may take a few seconds. From then on it reconnects by itself.
    """
    text = fspath(name)
    if not text:
        raise MediaError("no source was named: give a camera number, a video, a photo or a stream URL")
    if camera := _CAMERA.fullmatch(text):
        return open_camera(int(camera[1]))
    if text.lower().startswith("file://"):
        from urllib.request import url2pathname  # Slow to import, and seldom needed.

        text = url2pathname(urlsplit(text).path)
    elif _URL.match(text):
        return open_stream(text)
    path = Path(text)
    head = read_head(path)
    if head.removeprefix(BOM_UTF8).startswith(b'{"observations"'):
        return RecordedSource(path)
    if is_picture(head) and not is_animation(head) and path.suffix.lower() not in _MOTION_JPEG:
        return PhotoSource(path)
    return open_video(path)
