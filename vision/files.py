"""What a file is and whether it is whole, told by its bytes and never by its name."""

import re
import stat
from pathlib import Path
from typing import BinaryIO

#: Enough of a file's start to hold every signature below, a GIF's largest palette included.
HEAD_BYTES = 1024

_HEIF = re.compile(rb"....ftyp(hei[cxms]|hev[cxms]|mif1|msf1)", re.DOTALL)
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|....ftypavif|II[*+]\0|MM\0[*+]|BM|GIF8|P[1-6]\s", re.DOTALL)
_MP4 = re.compile(rb"....(ftyp|moov|mdat|wide|free)", re.DOTALL)
_AVI = re.compile(rb"RIFF....AVI ", re.DOTALL)
_MATROSKA = b"\x1a\x45\xdf\xa3"
_MATROSKA_SEGMENT = b"\x18\x53\x80\x67"
_TS_PACKET_BYTES = 188
#: Zeros in a row that no compressed picture has.
_BLANK_BYTES = 1024
#: More boxes than a day of video in one-second fragments has. It bounds the walk through a hostile file.
_MAX_BOXES = 200_000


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


def is_video(head: bytes) -> bool:
    """Whether this is one of the common containers. FFmpeg reads many more."""
    known = _MP4.match(head) or _AVI.match(head) or head.startswith(_MATROSKA) or _is_transport_stream(head)
    return bool(known) and not is_picture(head)


def is_cut_off(path: Path) -> bool:
    """Whether a video is shorter than its container says.

    The count of frames in the header can't tell: trimming, a varying rate and a longer sound track all inflate it.
    """
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
        if _MP4.match(head):
            return _mp4_is_cut_off(file, size)
    if _AVI.match(head):
        return int.from_bytes(head[4:8], "little") > size
    if head.startswith(_MATROSKA):
        return _matroska_length(head) > size
    return _is_transport_stream(head) and (size % _TS_PACKET_BYTES != 0 or has_blank_tail(path))


def has_blank_tail(path: Path) -> bool:
    """Whether a file ends in zeros, as does a download that reserved its full size and then stopped."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _BLANK_BYTES))
        return not any(file.read())


def _is_transport_stream(head: bytes) -> bool:
    return head[: 4 * _TS_PACKET_BYTES : _TS_PACKET_BYTES] == b"GGGG"


def _mp4_is_cut_off(file: BinaryIO, size: int) -> bool:
    """Walks the top-level boxes. A whole file has an index, and no box that runs past its end."""
    start, indexed, fragmented = 0, False, False
    for _ in range(_MAX_BOXES):
        file.seek(start)
        header = file.read(16)
        length, kind = int.from_bytes(header[:4]), header[4:8]
        if length == 1:
            length = int.from_bytes(header[8:])
        indexed |= kind == b"moov"
        fragmented |= kind == b"moof"
        if fragmented and header and not any(header):  # Zeros where the next fragment should be.
            return True
        # Some phones append data of their own, which is no box.
        if length < 8 or not kind.isalnum():
            break
        start += length
        if start > size:
            return kind in (b"moov", b"moof", b"mdat") or not indexed
    return not indexed


def _matroska_length(head: bytes) -> int:
    """The length that the file declares, or 0 where it declares none, as a browser's recording doesn't."""
    before, _, segment = head.partition(_MATROSKA_SEGMENT)
    if not segment or not segment[0]:
        return 0
    width = 9 - segment[0].bit_length()
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(segment[:width]) & unknown
    return 0 if length == unknown else len(before) + len(_MATROSKA_SEGMENT) + width + length
