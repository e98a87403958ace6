"""Keeps each game's video beside its corrected record, for a player to hand over. Nothing is sent anywhere."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from companion.table.feed import Sighting
from companion.table.storage.saved import SavedGame
from companion.table.table import Table
from companion.table.view import TableView
from vision.frames import Frame
from vision.sight import Sight

if TYPE_CHECKING:
    from vision.footage import Footage

KEPT_GB = 2
_RECORD, _VIDEOS = "record.txt", "video-*"
_WEIGH_EVERY = 50  # frames between two looks at the room taken
_HEADROOM = 0.97  # of the cap, which leaves room for the frames between two looks
_AFTER_THE_WIN = 10.0  # seconds that are still filmed, since a table can stand untouched for hours


class VideoKeeper:
    """While `wanted` says so, gives each game a folder with its record and its video.

    The video has a new part after each restart or change of camera. The oldest games make room for the newest.
    """

    def __init__(self, table: Table, data_folder: Path, wanted: Callable[[], bool], cap: int = KEPT_GB * 10**9) -> None:
        self.folder = data_folder / "videos"
        #: Why this game's video is not being kept, in a sentence for the players.
        self.trouble: str | None = None
        self._table, self._wanted, self._cap = table, wanted, cap
        self._lock = threading.Lock()
        self._footage: Footage | None = None
        self._key, self._frames, self._undecided_at = "", 0, -float("inf")
        self._unrecorded = False
        self._stops = [
            table.subscribe(self._see, Sighting),
            table.subscribe(self._leave, SavedGame),
            table.subscribe(self._notice, TableView),
        ]

    def close(self) -> None:
        for stop in self._stops:
            stop()
        self._leave(self._table.snapshot())

    def _notice(self, _: TableView) -> None:
        # Only a mark: this may be the screen's thread, which never waits for the disk.
        self._unrecorded = True

    def _see(self, sighting: Sighting) -> None:
        (frame, sight), view = sighting, self._table.view()
        with self._writing():
            if view.game_key != self._key:
                self._stop()
                self._key, self.trouble = view.game_key, None
            if not view.winner:
                self._undecided_at = frame.time
            if not self._wanted():
                self.trouble = None
            playing = view.started and not view.clearing and 0 <= frame.time - self._undecided_at <= _AFTER_THE_WIN
            if self._wanted() and playing and not self.trouble:
                self._film(frame, sight)
            else:
                self._stop()
            if self._unrecorded:
                self._unrecorded = False
                self._write_record(self._table.snapshot())

    def _leave(self, saved: SavedGame) -> None:
        with self._writing():
            if saved.key == self._key:
                self._stop()
            if (folder := self._folder_of(saved.key)) and not (saved.game.moves or saved.game.chips):
                _delete(folder)
            self._write_record(saved)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except OSError as error:
                self._stop()
                self.trouble = f"The video of this game can't be kept in {self.folder}: {error.strerror or error}."

    def _film(self, frame: Frame, sight: Sight) -> None:
        from vision.footage import SUFFIX, Footage

        if self._footage is None or not self._footage.fits(frame):
            self._stop()
            folder = self._folder_of(self._key) or self.folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{self._key}"
            folder.mkdir(parents=True, exist_ok=True)
            paths = (folder / f"video-{part:03}{SUFFIX}" for part in count(1))
            self._footage = Footage(next(path for path in paths if not path.exists()), frame)
            self._frames, self._unrecorded = 0, True
        self._footage.add(frame, sight)
        if self._frames % _WEIGH_EVERY == 0:
            self._make_room(self._footage.path.parent)
        self._frames += 1

    def _make_room(self, current: Path) -> None:
        sizes = {folder: sum(file.stat().st_size for file in _files(folder)) for folder in self.folder.glob("*-*/")}
        older = sorted(sizes.keys() - {current})
        while sum(sizes.values()) > self._cap * _HEADROOM:
            if not older:
                self._stop()
                self.trouble = f"This game's video has reached the limit of {self._cap / 1e9:g} GB, and ends here."
                return
            _delete(older[0])
            del sizes[older.pop(0)]

    def _folder_of(self, key: str) -> Path | None:
        return next((folder for folder in self.folder.glob("*-*/") if folder.name.endswith(f"-{key}")), None)

    def _write_record(self, saved: SavedGame) -> None:
        if folder := self._folder_of(saved.key):
            draft = folder / f"{_RECORD}.draft"
            draft.write_text(saved.record, encoding="utf-8")
            draft.replace(folder / _RECORD)

    def _stop(self) -> None:
        if self._footage:
            self._footage.close()
        self._footage = None


def kept_game(folder: Path) -> tuple[Path, list[Path]]:
    """A kept game's record, and the parts of its video in order."""
    return folder / _RECORD, sorted(folder.glob(_VIDEOS))


def _files(folder: Path) -> list[Path]:
    return [*folder.glob(_VIDEOS), *folder.glob(_RECORD)]


def _delete(folder: Path) -> None:
    """Whatever else a player has put there stays."""
    for file in _files(folder):
        file.unlink()
    if not any(folder.iterdir()):
        folder.rmdir()
