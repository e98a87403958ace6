"""The first screen: start or resume a game, and everything that is not a game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.answers import lesson
from companion.table import SavedGame, Settings
from companion.ui import icons, starts, theme
from companion.ui.scene import Scene
from companion.ui.screens.ask import AskScreen
from companion.ui.screens.base import Page
from companion.ui.screens.history import HistoryScreen, result
from companion.ui.screens.lesson import LessonScreen
from companion.ui.screens.rules import RulebookScreen
from companion.ui.screens.setup import SetupScreen
from companion.ui.session import Session
from companion.ui.sharing import can_share
from companion.ui.sheets.files import FileSheet, first_folder
from companion.ui.sheets.preferences import preferences_sheet
from companion.ui.sheets.share import ShareSheet
from companion.ui.widgets.board import Board
from companion.ui.widgets.boxes import Scroll, column, grid, panel, row, sized, spacer
from companion.ui.widgets.buttons import TextButton, large, tile
from companion.ui.widgets.text import Line, Text
from vision.frames import FrameSource


class HomeScreen(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        #: The source that was given at the start, while the players decide whether to resume.
        self._waiting: FrameSource | None = None

    def build(self) -> Iterator[Widget]:
        self._shown: object = None
        self._offer, self._art = column(snug=True), column()
        title = column(
            Line("SEQUENCE", theme.HERO, theme.GOLD, bold=True, centred=True),
            Line("C O M P A N I O N", theme.BODY, theme.CREAM, bold=True, centred=True),
            gap=-4,
            snug=True,
        )
        side = column(title, self._art, gap=theme.PADDING, padding=theme.PADDING, fill=theme.PANEL)
        menu = column(spacer(), self._offer, grid(self._tiles(), 3), spacer(), padding=(theme.MARGIN, 0))
        yield self.split(side, sized(menu, width=480) if self.shell.landscape else sized(menu, height=490))

    def refresh(self) -> None:
        session = self.session
        state = session.unfinished, session.cameras, self._playing, session.standing_notes, session.camera_trouble
        if state != self._shown:
            self._shown = state
            self._offer.hold(self._offers())
            self._art.hold(self._picture_or_trouble())

    @property
    def _playing(self) -> bool:
        session = self.session
        return session.feed.running or bool(session.view.chips or session.view.moves)

    def _picture_or_trouble(self) -> Iterator[Widget]:
        session = self.session
        if session.unfinished:
            yield Board(Scene.of(session.unfinished.game))
        else:
            emblem = lesson()[-1].diagram
            yield Board(replace(Scene.of_diagram(emblem), lit=frozenset()), rows=range(2, 7), columns=range(2, 7))
        if not self._playing and (notes := session.standing_notes):
            ok = sized(TextButton("OK", partial(session.dismiss, notes[0]), look=theme.GHOST), width=70)
            yield row(Scroll(Text(notes[0], theme.SMALL), most=170), ok, padding=12, fill=theme.CAUTION)

    def _offers(self) -> Iterator[Widget]:
        session = self.session
        touch = TextButton("Score by touch", self._by_touch, icons.TOUCH)
        demo = TextButton("Watch the demo", partial(starts.demo, session), icons.PLAY)
        file = TextButton("Open a file", self._choose_file, icons.FOLDER)
        if saved := session.unfinished:
            resume = TextButton("Resume", partial(self.resume, saved), icons.PLAY, theme.PRIMARY)
            # Until the cameras are listed, the game could only be resumed without one.
            resume.disabled = session.cameras is None
            answers = row(TextButton("Not now", partial(self._decline, saved)), resume)
            yield panel(Line("Carry on with this game?", theme.HEADING, bold=True), result(saved.summary), answers)
            return
        if self._playing:
            back = partial(starts.show_game, session)
            yield large(TextButton("Back to the game", back, icons.PLAY, theme.PRIMARY))
            has_source = session.feed.live or session.is_recording
            yield row(TextButton("New game", self._set_up, icons.PLUS), touch if has_source else None)
        elif session.has_camera:
            yield large(TextButton("Start a game", self.start, icons.CAMERA, theme.PRIMARY))
            yield touch
        else:
            yield self._no_camera()
            touch.look = theme.PRIMARY
            yield large(touch)
        yield row(demo, file)

    def _no_camera(self) -> Widget:
        session = self.session
        if session.cameras is None:
            return Text("Looking for a camera…", colour=theme.MIST, centred=True)
        again = sized(TextButton("Look again", self.look_for_camera, look=theme.QUIET), 130)
        return row(Text(session.camera_trouble or "No camera was found.", theme.SMALL + 1, theme.MIST), again)

    def _tiles(self) -> Iterator[Widget]:
        session, shell = self.session, self.shell
        history = partial(HistoryScreen, session, self.resume, partial(starts.rematch, session))
        yield tile("Players & teams", self._set_up, icons.PEOPLE, theme.QUIET)
        yield tile("History", lambda: shell.push(history()), icons.CLOCK, theme.QUIET)
        yield tile("Ask the rules", lambda: shell.push(AskScreen(session)), icons.ASK, theme.QUIET)
        yield tile("Learn to play", lambda: shell.push(LessonScreen(session)), icons.TEACH, theme.QUIET)
        yield tile("Settings", lambda: shell.open(preferences_sheet(session)), icons.SETTINGS, theme.QUIET)
        if can_share():
            yield tile("Use a tablet", self._share, icons.PHONE, theme.QUIET)
        else:
            yield tile("Rulebook", lambda: shell.push(RulebookScreen(session)), icons.BOOK, theme.QUIET)

    def look_for_camera(self) -> None:
        """Opens it if there is one, unless there is first a game to resume."""
        self.session.find_cameras(self.start_if_camera)

    def open_source(self, source: FrameSource, *, stored: bool = True, pace: bool = True) -> None:
        """A live source may be looking at the game that was cut short, so that game is offered first."""
        if source.live and self.session.unfinished:
            self._waiting = source
        else:
            starts.from_source(self.session, source, stored=stored, pace=pace)
        self.session.find_cameras()

    def start(self, settings: Settings | None = None) -> None:
        source, self._waiting = self._waiting, None
        if source:
            starts.from_source(self.session, source, settings)
        else:
            starts.new_game(self.session, settings or Settings())

    def resume(self, saved: SavedGame) -> None:
        source, self._waiting = self._waiting, None
        starts.resume(self.session, saved, source)

    def start_if_camera(self) -> None:
        """Unless the players have meanwhile gone on to something else."""
        session = self.session
        if (
            session.has_camera
            and not (session.unfinished or self._playing or self.shell.overlay)
            and self.shell.screen is self
        ):
            self.start()

    def _decline(self, saved: SavedGame) -> None:
        self.session.attempt(partial(self.session.store.decline, saved.id or 0))
        self.session.unfinished = None
        if self._waiting:
            self.start()
        else:
            self.refresh()
            self.start_if_camera()

    def _by_touch(self) -> None:
        """A game that the camera was following goes on without it."""
        session = self.session
        if session.view.chips and not session.is_recording:
            session.stop_source()
            starts.show_game(session)
        else:
            starts.by_touch(session, session.view.settings)

    def _set_up(self) -> None:
        self.shell.push(SetupScreen(self.session, "New game", "Start", self.start))

    def _choose_file(self) -> None:
        self.shell.open(FileSheet(first_folder(), partial(starts.from_file, self.session)))

    def _share(self) -> None:
        """Like `serve`, it takes up the game that was cut short."""
        session = self.session
        if session.unfinished:
            self.resume(session.unfinished)
        elif session.is_recording or not self._playing:
            session.clear_table(Settings())
        starts.show_game(session)
        self.shell.open(ShareSheet(session))
