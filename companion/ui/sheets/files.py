"""Choosing a photo or a video from the device's folders."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion import device
from companion.ui import icons, theme
from companion.ui.shell import Sheet
from companion.ui.widgets.buttons import TextButton, link
from companion.ui.widgets.text import Line, Text
from companion.ui.words import readable

MEDIA = frozenset(
    ".jpg .jpeg .png .webp .heic .heif .avif .bmp .tif .tiff .gif .mp4 .m4v .mov .avi .mkv .webm .mjpeg .mjpg".split()  # noqa: SIM905
)
#: Entries shown at a time. A camera roll of thousands would take seconds to lay out.
PAGE = 40


def first_folder() -> Path:
    """On Android, the app may read only its own folders."""
    return device.export_folder().parent if device.is_android() else Path.cwd()


def _entries(folder: Path) -> list[Path]:
    """Folders by name, and then media with the newest first."""
    visible = [path for path in folder.iterdir() if not path.name.startswith(".")]
    folders = sorted((path for path in visible if path.is_dir()), key=lambda path: path.name.casefold())
    media = (path for path in visible if path.suffix.lower() in MEDIA and path.is_file())
    return folders + sorted(media, key=lambda path: -path.stat().st_mtime)


class FileSheet(Sheet):
    def __init__(self, folder: Path, on_choose: Callable[[Path], object]) -> None:
        super().__init__("Open a photo or video", self._lines, width=640)
        self._folder, self._first, self._on_choose = folder, 0, on_choose

    def _browse(self, folder: Path, first: int = 0) -> None:
        self._folder, self._first = folder, first
        self.rebuild()

    def _choose(self, path: Path) -> None:
        self.close()
        self._on_choose(path)

    def _lines(self) -> Iterator[Widget]:
        folder = self._folder
        yield Line(readable(str(folder)), theme.SMALL, theme.MIST)
        if folder.parent != folder:
            yield TextButton("Up one folder", partial(self._browse, folder.parent), icons.BACK)
        try:
            entries = _entries(folder)
        except OSError as error:
            yield Text(f"This folder can't be opened: {error.strerror}.", colour=theme.BAD)
            return
        if not entries:
            yield Text("There are no photos or videos here.", colour=theme.MIST)
        for path in entries[self._first : self._first + PAGE]:
            action, icon = (self._browse, icons.FOLDER) if path.is_dir() else (self._choose, icons.PICTURE)
            yield link(readable(path.name), partial(action, path), icon)
        if len(entries) > self._first + PAGE:
            yield TextButton("More", partial(self._browse, folder, self._first + PAGE), icons.NEXT)
