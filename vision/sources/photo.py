"""A photo, shown as a camera would show a table where nothing moves."""

from collections.abc import Iterator
from pathlib import Path

from vision.frames import Frame
from vision.pictures import load_picture
from vision.sources.base import RATE, Source

#: Seconds for which the photo is repeated: several times what a first reading needs to settle.
SHOWN_FOR = 4


class PhotoSource(Source):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._pixels = load_picture(path).pixels

    def frames(self) -> Iterator[Frame]:
        self.frames_read = 1
        for repeat in range(SHOWN_FOR * RATE):
            if self._closed.is_set():
                return
            yield Frame(self._pixels, repeat / RATE)
