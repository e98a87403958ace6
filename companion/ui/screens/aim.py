"""Aiming the camera: where to stand the tablet, the live picture with its grid, and advice."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion import device
from companion.table import Camera, Settings
from companion.ui import icons, theme
from companion.ui.scene import Scene
from companion.ui.screens.base import Page
from companion.ui.screens.corners import CARDS_DOWN, CornersScreen
from companion.ui.screens.setup import SetupScreen
from companion.ui.session import Session
from companion.ui.shell import Sheet
from companion.ui.widgets.boxes import Scroll, column, row
from companion.ui.widgets.buttons import TextButton, Tool, large, link
from companion.ui.widgets.drawings import Stand
from companion.ui.widgets.picture import BoardPicture
from companion.ui.widgets.text import Line, Text

_HOW_TO_STAND = "Prop the tablet on the game’s box, so that its camera looks down on the whole board."


class AimScreen(Page):
    """With `opening`, it is the way into a game, and gives way to the game at the first move."""

    def __init__(self, session: Session, *, opening: bool = False) -> None:
        super().__init__(session)
        self._opening, self._moves = opening, session.view.moves
        self._whole_allowed = False

    def build(self) -> Iterator[Widget]:
        session = self.session
        self._shown: object = None
        self.picture = BoardPicture(self._allow_whole)
        self._words = Scroll(most=150)
        self._corners = Tool("Set corners", lambda: self.shell.push(CornersScreen(session)), icons.CORNERS)
        tools = row(
            Tool("Players", lambda: self.shell.push(SetupScreen.for_this_game(session)), icons.PEOPLE),
            Tool("Cameras", self._pick_camera, icons.CAMERA),
            self._corners,
        )
        start = large(TextButton("Start" if self._opening else "Back to the game", self.go_back, None, theme.PRIMARY))
        title = "The picture" if session.is_recording else "Aim the camera"
        guide = column(Stand(), self._words, padding=12, fill=theme.PANEL)
        yield self.beside(self.picture, self.header(title), column(guide, tools, start), height=420)

    def refresh(self) -> None:
        view, feed = self.session.view, self.session.feed
        if self._opening and self.session.camera_trouble:
            self.shell.above_first()
            return
        if self._opening and view.moves != self._moves:
            self.go_back()
            return
        self.picture.mark(Scene.of(view.game))
        self._corners.disabled = not feed.running or view.outlook.camera is Camera.SEEING
        advice = [feed.trouble] if feed.trouble else list(view.outlook.advice)
        if self.session.is_recording:
            status, ink, advice = "Not a live camera", theme.CREAM, ["To follow your own table, choose Cameras."]
        elif view.outlook.camera is Camera.SEEING:
            status, ink, advice = "The board is in view", theme.GOOD, advice or ["Leave the tablet there, and play."]
        elif feed.running:
            status, ink, advice = "Looking for the board", theme.GOLD, [*advice, _HOW_TO_STAND]
        else:
            status, ink, advice = (
                "No camera is on",
                theme.GOLD,
                advice or ["Choose one under Cameras, or score by touch."],
            )
        if (status, advice) != self._shown:
            self._shown = status, advice
            self._words.hold(
                [Line(status, theme.HEADING, ink, bold=True), *(Text(it, theme.SMALL + 1) for it in advice)]
            )

    def refresh_picture(self) -> None:
        feed = self.session.feed
        placeholder = "Waiting for a picture" if feed.running else "No picture"
        if shot := feed.board_picture(newest=True):
            self._whole_allowed = False
            self.picture.show(shot)
        elif self.session.cards_may_show and not self._whole_allowed:
            self.picture.show(None, f"{CARDS_DOWN}, then tap here" if feed.whole_picture() else placeholder)
        else:
            self.picture.show(feed.whole_picture(), placeholder)

    def leave(self) -> None:
        self._whole_allowed = False

    def _allow_whole(self) -> None:
        self._whole_allowed = self.session.feed.whole_picture() is not None
        self.refresh_picture()

    def _pick_camera(self) -> None:
        sheet = Sheet("Cameras", self._cameras)
        self.shell.open(sheet)
        # Listing opens each camera on some systems, and would miss the one in use.
        if not self.session.camera:
            self.session.find_cameras(sheet.update)

    def _cameras(self) -> Iterator[Widget]:
        session = self.session
        if not session.cameras:
            yield Text("Looking for cameras…" if session.cameras is None else "No camera was found.", colour=theme.MIST)
        for camera in session.cameras or ():
            in_use = camera == session.camera and session.feed.running
            yield link(
                camera.label, self.shell.closing(partial(self._use, camera)), icons.CHECK if in_use else icons.CAMERA
            )
        yield link("No camera: score by touch", self._use_touch, icons.TOUCH)

    def _use(self, camera: device.Camera) -> None:
        self.session.change_settings(replace(self.session.settings, camera=camera.number))
        if self.session.is_recording:
            self.session.lay_table(Settings())
        self.session.follow_camera(camera)
        self.rebuild()

    def _use_touch(self) -> None:
        if self.session.is_demo:
            self.session.lay_table(Settings(sides=2))
        self.session.stop_source()
        self.go_back()
