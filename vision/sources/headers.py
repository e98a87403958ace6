"""The size of frame that a video file declares, read without a decoder.

FFmpeg decodes a first frame as it opens a file, which for a huge one takes a gigabyte. Its own switch against that is
an environment variable, which would reach every stream that the process opens meanwhile.
"""

import struct
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

#: Parts of a header that are looked at on each level. The tracks come early, however long the video is.
_MAX_PARTS = 64
_MP4_PATH = (b"moov", b"trak", b"tkhd")
_MATROSKA, _MATROSKA_WIDTH, _MATROSKA_HEIGHT = b"\x1a\x45\xdf\xa3", b"\xb0", b"\xba"
#: Segment, Tracks, TrackEntry, Video.
_MATROSKA_PATH = (b"\x18\x53\x80\x67", b"\x16\x54\xae\x6b", b"\xae", b"\xe0")

#: A part's name, and where its contents start and end.
Part = tuple[bytes, int, int]


def declared_size(file: BinaryIO) -> tuple[int, int]:
    """The width and height of the largest track in an MP4, Matroska or AVI file. Zeros if it doesn't say."""
    head, whole = _read(file, 0, 72), (b"", 0, file.seek(0, 2))
    if head[8:12] == b"AVI " and len(head) == 72:
        sizes = [struct.unpack("<II", head[64:])]
    elif head.startswith(_MATROSKA):
        sizes = [_matroska_size(file, video) for video in _find(file, whole, _MATROSKA_PATH, matroska=True)]
    else:
        tracks = (_read(file, end - 8, end) for _, _, end in _find(file, whole, _MP4_PATH, matroska=False))
        sizes = [struct.unpack(">HxxHxx", track) for track in tracks if len(track) == 8]
    width, height = max(sizes, key=lambda size: size[0] * size[1], default=(0, 0))
    return width, height


def _read(file: BinaryIO, start: int, end: int) -> bytes:
    file.seek(start)
    return file.read(end - start)


def _find(file: BinaryIO, within: Part, path: tuple[bytes, ...], *, matroska: bool) -> Iterator[Part]:
    if not path:
        yield within
        return
    for part in islice((_elements if matroska else _boxes)(file, within), _MAX_PARTS):
        if part[0] == path[0]:
            yield from _find(file, part, path[1:], matroska=matroska)


def _boxes(file: BinaryIO, within: Part) -> Iterator[Part]:
    _, start, end = within
    while start + 8 <= end:
        header = _read(file, start, start + 16)
        length, skip = int.from_bytes(header[:4]), 8
        if length == 1:
            length, skip = int.from_bytes(header[8:]), 16
        if length < skip:
            return
        yield header[4:8], start + skip, min(start + length, end)
        start += length


def _elements(file: BinaryIO, within: Part) -> Iterator[Part]:
    _, start, end = within
    while start < end:
        # A name and then a length, each as wide as its leading zeros say.
        header = _read(file, start, start + 18).ljust(18, b"\0")
        name = header[: 9 - header[0].bit_length()]
        width = 9 - header[len(name)].bit_length()
        length = int.from_bytes(header[len(name) : len(name) + width]) & ((1 << 7 * width) - 1)
        start += len(name) + width
        yield name, start, min(start + length, end)
        start += length


def _matroska_size(file: BinaryIO, video: Part) -> tuple[int, int]:
    parts = islice(_elements(file, video), _MAX_PARTS)
    numbers = {name: int.from_bytes(_read(file, start, end)) for name, start, end in parts if 0 < end - start <= 8}
    return numbers.get(_MATROSKA_WIDTH, 0), numbers.get(_MATROSKA_HEIGHT, 0)
