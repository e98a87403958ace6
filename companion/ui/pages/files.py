"""Choosing a file: in the system's picker where there is one, and otherwise from a list of the folders."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion import device
from companion.presenter import Page, PageContext
from companion.presenter.blocks import Block, Item, Screen, Text, button, row
from companion.presenter.cues import Toast

#: Entries shown at a time. A camera roll of thousands would take seconds to lay out.
SHOWN = 40


@dataclass(frozen=True)
class FileKind:
    title: str
    media_types: tuple[str, ...]
    suffixes: str


MEDIA = FileKind(
    "Open a photo or video",
    ("image/*", "video/*"),
    ".jpg .jpeg .png .webp .heic .heif .avif .bmp .tif .tiff .gif .mp4 .m4v .mov .avi .mkv .webm .mjpeg .mjpg",
)
#: Apps that pass a JSON file on give it all sorts of media types.
HISTORY = FileKind("Open a saved history", ("*/*",), ".json")


def choose_file(presenter: PageContext, kind: FileKind, folder: Path, chosen: Callable[[Path], object]) -> None:
    def picked(outcome: Path | OSError) -> None:
        if isinstance(outcome, Path):
            presenter.soon(partial(chosen, outcome))
        else:
            presenter.cue(Toast(f"It couldn’t be opened: {outcome.strerror or outcome}."))

    if device.has_picker():
        device.pick_file(kind.media_types, picked)
    else:
        presenter.open(FilesPage(presenter, kind, folder, chosen))


def readable(name: object) -> str:
    """A file's name in another encoding holds stray bytes, which can't be drawn."""
    return str(name).encode(errors="replace").decode()


class FilesPage(Page):
    def __init__(self, presenter: PageContext, kind: FileKind, folder: Path, chosen: Callable[[Path], object]) -> None:
        super().__init__(presenter)
        self._kind, self._chosen = kind, chosen
        self._browse(folder)

    def screen(self) -> Screen:
        folder = self._folder
        up = button("Up one folder", partial(self._browse, folder.parent) if folder.parent != folder else None)
        more = button("More", self._more if len(self._entries) > self._skipped + SHOWN else None)
        return Screen(
            f"files {folder} {self._skipped}",
            self._kind.title,
            head=(Text(readable(folder), "small", "quiet"),),
            body=tuple(self._lines()) or (Text(self._why_none, tone="quiet"),),
            foot=(row(up, more),),
        )

    def _lines(self) -> Iterator[Block]:
        for place, (path, is_folder) in enumerate(self._entries[self._skipped : self._skipped + SHOWN]):
            do = partial(self._browse if is_folder else self._choose, path)
            yield Item(readable(path.name), "Folder" if is_folder else "", key=f"{place} {readable(path)}", do=do)

    def _browse(self, folder: Path) -> None:
        """Folders by name, and then files with the newest first."""
        self._folder, self._skipped, self._why_none = folder, 0, "There is nothing of that kind here."
        self._entries: list[tuple[Path, bool]] = []
        try:
            visible = [path for path in folder.iterdir() if not path.name.startswith(".")]
            folders = sorted((path for path in visible if path.is_dir()), key=lambda path: path.name.casefold())
            files = [path for path in visible if path.suffix.lower() in self._kind.suffixes.split() and path.is_file()]
            files.sort(key=lambda path: -path.stat().st_mtime)
        except OSError as error:
            self._why_none = f"This folder can’t be opened: {error.strerror}."
        else:
            self._entries = [*((path, True) for path in folders), *((path, False) for path in files)]

    def _more(self) -> None:
        self._skipped += SHOWN

    def _choose(self, path: Path) -> None:
        self.close()
        self._chosen(path)
