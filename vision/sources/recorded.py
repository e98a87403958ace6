"""Observations that were recorded earlier, in place of frames."""

from collections.abc import Iterator
from pathlib import Path

from vision.files import MediaError
from vision.recording import replay
from vision.sight import Sight
from vision.sources.base import Source


class RecordedSource(Source):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    def frames(self) -> Iterator[Sight]:
        try:
            with self._path.open(encoding="utf-8-sig", errors="replace") as lines:
                for sight in replay(lines):
                    if self._closed.is_set():
                        return
                    self.frames_read += 1
                    yield sight
        except (OSError, ValueError) as error:
            raise MediaError(str(error)) from None
