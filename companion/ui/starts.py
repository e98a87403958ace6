"""The ways into a game. Each lays the table, gives it its source, and shows the right screen."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.table import SavedGame, Settings
from companion.ui.background import in_background
from companion.ui.screens.aim import AimScreen
from companion.ui.screens.game import GameScreen
from companion.ui.session import Session
from companion.ui.shell import Screen
from companion.ui.words import readable
from vision.drawn.demo import demo_film
from vision.frames import FrameSource
from vision.sources import MediaError, open_source


def show_game(session: Session, *over_it: Screen) -> None:
    session.shell.above_first(GameScreen(session, partial(new_game, session)), *over_it)


def new_game(session: Session, settings: Settings) -> None:
    """With the camera if there is one, and otherwise by touch."""
    if session.feed.live:
        # The camera stays as it was aimed.
        session.table.new_game(session.table_settings(settings))
        show_game(session)
    elif session.has_camera:
        session.clear_table(settings)
        session.follow_camera()
        show_game(session, AimScreen(session, opening=True))
    else:
        by_touch(session, settings)


def rematch(session: Session, settings: Settings) -> None:
    new_game(session, settings)
    session.table.rematch()


def by_touch(session: Session, settings: Settings) -> None:
    # No camera will show how many sides there are.
    session.clear_table(settings if settings.side_count else replace(settings, sides=2))
    show_game(session)


def resume(session: Session, saved: SavedGame, source: FrameSource | None = None) -> None:
    if not session.feed.live:
        session.clear_table(saved.settings)
    session.unfinished = None
    session.table.resume(saved)
    session.table.configure(session.table_settings(saved.settings))
    if source:
        session.follow(lambda: source)
    elif not session.feed.live and session.has_camera and saved.seen:  # A game scored by touch stays so.
        session.follow_camera()
    show_game(session)


def from_source(
    session: Session, source: FrameSource, settings: Settings | None = None, *, stored: bool = True, pace: bool = True
) -> None:
    session.lay_table(settings or Settings(), stored=stored)
    session.follow(lambda: source, pace=pace)
    show_game(session)


def from_file(session: Session, path: Path) -> None:
    """A file that can't be read is refused before the table is touched."""

    def try_to_open() -> FrameSource | MediaError:
        try:
            return open_source(path.absolute())
        except MediaError as error:
            return error

    def opened(outcome: FrameSource | MediaError) -> None:
        if isinstance(outcome, MediaError):
            session.shell.toast(f"{readable(path.name)}: {outcome}")
        else:
            from_source(session, outcome)

    in_background(try_to_open, opened)


def demo(session: Session) -> None:
    from_source(session, demo_film(), stored=False)
