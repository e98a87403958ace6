"""What a video file declares, read without a decoder: the size of its frames, and its own length.

OpenCV tells neither in time. FFmpeg decodes a first frame as it opens a file, which for a huge one takes a gigabyte,
and its switch against that would reach every stream in the process. Its count of frames is inflated by trimming, a
varying rate and a longer sound track. The libraries that do tell have no build for Android.
"""

import struct
from collections.abc import Callable, Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple

from vision.files import HEAD_BYTES, TS_PACKET_BYTES, Container, container_of

#: Parts of a header that are looked at on each level. The tracks come early, however long the video is.
_MAX_PARTS = 64
#: More boxes than a day of video in one-second fragments has. It bounds the walk through a hostile file.
_MAX_BOXES = 200_000
#: Zeros in a row that no compressed picture has.
_BLANK_BYTES = 1024
_SEGMENT, _WIDTH, _HEIGHT = b"\x18\x53\x80\x67", b"\xb0", b"\xba"
#: Segment, Tracks, TrackEntry, Video.
_MATROSKA_VIDEO = (_SEGMENT, b"\x16\x54\xae\x6b", b"\xae", b"\xe0")
_MP4_TRACK = (b"moov", b"trak", b"tkhd")


class _Part(NamedTuple):
    """An MP4 box or a Matroska element. Its contents `end` where it says, which may be past the end of the file."""

    name: bytes
    start: int
    end: int


_Walk = Callable[[BinaryIO, _Part], Iterator[_Part]]


def declared_size(file: BinaryIO) -> tuple[int, int]:
    """The width and height of the largest track in an MP4, Matroska or AVI file. Zeros if it doesn't say."""
    head, whole = _read(file, 0, HEAD_BYTES), _whole(file)
    match container_of(head):
        case Container.AVI:
            sizes = [struct.unpack("<II", head[64:72].ljust(8, b"\0"))]
        case Container.MATROSKA:
            sizes = [_matroska_size(file, video) for video in _find(file, whole, _elements, _MATROSKA_VIDEO)]
        case _:
            tracks = (_read(file, track.end - 8, track.end) for track in _find(file, whole, _boxes, _MP4_TRACK))
            sizes = [struct.unpack(">HxxHxx", track) for track in tracks]
    width, height = max(sizes, key=lambda size: size[0] * size[1], default=(0, 0))
    return width, height


def is_cut_off(file: BinaryIO) -> bool:
    """Whether a video is shorter than its container says."""
    head, whole = _read(file, 0, HEAD_BYTES), _whole(file)
    match container_of(head):
        case Container.MP4:
            return _mp4_is_cut_off(file, whole)
        case Container.AVI:
            return int.from_bytes(head[4:8], "little") > whole.end
        case Container.MATROSKA:
            parts = islice(_elements(file, whole), _MAX_PARTS)
            return any(part.name == _SEGMENT and part.end > whole.end for part in parts)
        case Container.TRANSPORT_STREAM:
            return whole.end % TS_PACKET_BYTES != 0 or has_blank_tail(file)
        case None:
            return False


def has_blank_tail(file: BinaryIO) -> bool:
    """Whether a file ends in zeros, as does a download that reserved its full size and then stopped."""
    size = _whole(file).end
    return not any(_read(file, max(0, size - _BLANK_BYTES), size))


def _whole(file: BinaryIO) -> _Part:
    return _Part(b"", 0, file.seek(0, 2))


def _read(file: BinaryIO, start: int, end: int) -> bytes:
    file.seek(start)
    return file.read(end - start)


def _find(file: BinaryIO, within: _Part, walk: _Walk, path: tuple[bytes, ...]) -> Iterator[_Part]:
    if not path:
        yield within
        return
    for part in islice(walk(file, within), _MAX_PARTS):
        if part.name == path[0]:
            yield from _find(file, part._replace(end=min(part.end, within.end)), walk, path[1:])


def _boxes(file: BinaryIO, within: _Part) -> Iterator[_Part]:
    start = within.start
    while start + 8 <= within.end:
        header = _read(file, start, start + 16)
        length, skip = int.from_bytes(header[:4]), 8
        if length == 1:
            length, skip = int.from_bytes(header[8:]), 16
        if length < skip:
            return
        yield _Part(header[4:8], start + skip, start + length)
        start += length


def _elements(file: BinaryIO, within: _Part) -> Iterator[_Part]:
    start = within.start
    while start < within.end:
        # A name and then a length, each as wide as its leading zeros say.
        header = _read(file, start, start + 18).ljust(18, b"\0")
        name = header[: 9 - header[0].bit_length()]
        width = 9 - header[len(name)].bit_length()
        unknown = (1 << 7 * width) - 1  # What a browser's recording declares.
        length = int.from_bytes(header[len(name) : len(name) + width]) & unknown
        start += len(name) + width
        part = _Part(name, start, within.end if length == unknown else start + length)
        yield part
        start = part.end


def _matroska_size(file: BinaryIO, video: _Part) -> tuple[int, int]:
    parts = (part for part in islice(_elements(file, video), _MAX_PARTS) if 0 < part.end - part.start <= 8)
    numbers = {name: int.from_bytes(_read(file, start, end)) for name, start, end in parts}
    return numbers.get(_WIDTH, 0), numbers.get(_HEIGHT, 0)


def _mp4_is_cut_off(file: BinaryIO, whole: _Part) -> bool:
    """A whole file has an index, no box that runs past its end, and no zeros where the next fragment should be."""
    names, end = set(), 0
    for box in islice(_boxes(file, whole), _MAX_BOXES):
        # Some phones append data of their own, which is no box.
        if not box.name.isalnum():
            break
        names.add(box.name)
        end = box.end
        if end > whole.end:
            return box.name in (b"moov", b"moof", b"mdat") or b"moov" not in names
    return b"moov" not in names or (b"moof" in names and set(_read(file, end, end + 16)) == {0})
