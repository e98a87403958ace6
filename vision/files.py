"""What a file is, told by its bytes and never by its name."""

import re
import stat
from enum import Enum
from pathlib import Path

#: Enough of a file's start to hold every signature below, a GIF's largest palette included.
HEAD_BYTES = 1024

_HEIF = re.compile(rb"....ftyp(hei[cxms]|hev[cxms]|mif1|msf1)", re.DOTALL)
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|....ftypavif|II[*+]\0|MM\0[*+]|BM|GIF8|P[1-6]\s", re.DOTALL)
TS_PACKET_BYTES = 188


class Container(Enum):
    """The common kinds of video file, each with the pattern of its start. FFmpeg reads many more."""

    MP4 = rb"....(ftyp|moov|mdat|wide|free)"
    AVI = rb"RIFF....AVI "
    MATROSKA = rb"\x1a\x45\xdf\xa3"
    TRANSPORT_STREAM = rb"(G.{%d}){3}G" % (TS_PACKET_BYTES - 1)


class MediaError(ValueError):
    """A picture, a video, a stream or a camera can't be used. The message gives the cause, and not the name."""


def read_head(path: Path) -> bytes:
    """The start of a file, or a MediaError that says why there is none."""
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise MediaError("this is a folder, not a file" if stat.S_ISDIR(mode) else "this is not an ordinary file")
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except FileNotFoundError:
        raise MediaError("no such file") from None
    except OSError as error:
        raise MediaError(f"the file can't be read: {error.strerror}") from None
    if not head:
        raise MediaError("the file is empty")
    return head


def is_heif(head: bytes) -> bool:
    return bool(_HEIF.match(head))


def is_picture(head: bytes) -> bool:
    return is_heif(head) or bool(_PICTURE.match(head))


def is_animation(head: bytes) -> bool:
    return head.startswith(b"GIF8") and b"NETSCAPE2.0" in head


def container_of(head: bytes) -> Container | None:
    return next((container for container in Container if re.match(container.value, head, re.DOTALL)), None)


def is_video(head: bytes) -> bool:
    return container_of(head) is not None and not is_picture(head)
