"""Handing over a kept game. On Android, nothing but the app can reach its folder."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from companion.presenter import Page, PageContext
from companion.presenter.blocks import Item, Screen, Text
from companion.presenter.cues import Toast
from companion.table import kept_game
from companion.ui.exports import export

_HOW = "Tap a game to get its video and its record as one file, which you can pass on."


class VideosPage(Page):
    def __init__(self, presenter: PageContext, folder: Path) -> None:
        super().__init__(presenter)
        games = (self._line(game) for game in sorted(folder.glob("*-*/"), reverse=True))
        self._lines = tuple(filter(None, games))

    def screen(self) -> Screen:
        how = _HOW if self._lines else "No video has been kept yet."
        return Screen("videos", "Kept videos", head=(Text(how, "small", "quiet"),), body=self._lines)

    def _line(self, game: Path) -> Item | None:
        """None for a folder that isn't a kept game's."""
        with suppress(OSError, ValueError):
            when = datetime.strptime(game.name[:15], "%Y-%m-%d-%H%M")
            megabytes = sum(part.stat().st_size for part in kept_game(game)[1]) / 1e6
            title, do = f"{when.day} {when:%b %Y, %H:%M}", partial(self._hand_over, game)
            return Item(title, f"{max(1, round(megabytes))} MB", key=game.name, do=do)
        return None

    def _hand_over(self, game: Path) -> None:
        def tell(sentence: str) -> None:
            self.presenter.cue(Toast(sentence))

        tell("Packing it…")
        export(f"sequence-video-{game.name[:15]}.zip", partial(_pack, game), "application/zip", tell)


def _pack(game: Path, file: IO[bytes]) -> None:
    record, videos = kept_game(game)
    with ZipFile(file, "w") as archive:
        for path in (record, *videos):
            archive.write(path, f"{game.name}/{path.name}")
