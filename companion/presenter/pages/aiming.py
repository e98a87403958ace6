"""Standing the tablet up: the two ways that work, the live picture with its grid, and advice."""

from dataclasses import replace
from functools import partial

from companion.presenter import drawings
from companion.presenter.blocks import Button, Buttons, Drawings, Notice, Picture, Screen, Text, blocks, button, row
from companion.presenter.chimes import GOOD_VIEW_CHIME
from companion.presenter.lesson import LessonPage
from companion.presenter.page import Page, PageContext
from companion.presenter.pages.corners import CornersPage
from companion.presenter.pages.players import PlayersPage
from companion.table import CameraState, TableView

#: Seconds for which a good view is shown before a screen that opened by itself gives way to the game.
LINGER = 3.0
#: Seconds for which advice must hold before it is spoken, so that a tablet in mid-swing doesn't chatter.
ADVICE_WAIT = 2.5
GOOD_VIEW = "I can see the whole board."
ASKING = Notice("May the app use the camera?", "Tap Allow in the browser's question.", "caution")
_BLURRED = "The picture is blurred until the board is found, so that nobody's cards show."
_WELCOME = "It watches your Sequence board, keeps the score and answers questions about the rules."


def camera_trouble(presenter: PageContext, view: TableView) -> str | None:
    """Why there is no picture. This device's own trouble is none while another device is the camera."""
    return view.camera_status.trouble or (None if view.camera_status.live else presenter.host.camera_trouble)


def score_by_touch(presenter: PageContext) -> None:
    presenter.host.stop_camera()
    if presenter.table.view().camera_status.state is CameraState.FAILED:
        presenter.table.source_ended()
    presenter.dismissed.add(_WELCOME)
    presenter.return_to()


def no_camera(presenter: PageContext, trouble: str) -> Notice:
    again = button("Try again", presenter.host.start_camera, style="primary")
    return Notice("No camera", trouble, "urgent", (again, button("Score by touch", partial(score_by_touch, presenter))))


def welcome(presenter: PageContext, view: TableView, *more: Button) -> Notice | None:
    """For the first launch: what the app is, and the three ways to begin. A board in view needs none of them."""
    if view.history.summaries or view.settings.players or view.started or _WELCOME in presenter.dismissed:
        return None

    host, offered = presenter.host, camera_trouble(presenter, view)  # The trouble's own notice offers the first two.
    buttons = (
        None if offered or host.filming else button("Use the camera", host.start_camera, style="primary"),
        None if offered else button("Score by touch", partial(score_by_touch, presenter), "begin by touch"),
        button("Learn to play", lambda: presenter.open(LessonPage(presenter))),
    )
    return Notice("Sequence Companion", _WELCOME, buttons=(*filter(None, buttons), *more))


def is_good(view: TableView) -> bool:
    return (
        view.camera_status.state is CameraState.SEEING and view.camera_status.whole and (view.started or view.clearing)
    )


class AimingPage(Page):
    """With `opening` it has opened by itself, and gives way to the game once the whole board is in view."""

    def __init__(self, presenter: PageContext, *, opening: bool = False) -> None:
        super().__init__(presenter)
        self._opening, self._moves = opening, self.view.moves
        #: Whether the view is good, and the first advice. With when they became so, and whether that has been said.
        self._state, self._since, self._said = (is_good(self.view), ""), presenter.clock(), False

    def advance(self, now: float) -> float | None:
        view = self.view
        good, advice = state = is_good(view), next(iter(view.camera_status.advice), "")
        if good and not self._state[0]:
            self.presenter.cue(GOOD_VIEW_CHIME)
            self.presenter.say(GOOD_VIEW)
        if state != self._state:
            self._state, self._since, self._said = state, now, False
        if self._opening and (camera_trouble(self.presenter, view) or (good and view.moves != self._moves)):
            self.close()
        elif advice and not self._said:
            if now < self._since + ADVICE_WAIT:
                return self._since + ADVICE_WAIT
            self._said = True
            self.presenter.say(advice)
        elif self._opening and good and not advice:
            if now < self._since + LINGER:
                return self._since + LINGER
            self.close()
        return None

    def screen(self) -> Screen:
        view, presenter, host = self.view, self.presenter, self.presenter.host
        front, tool = presenter.preferences.front_camera, partial(button, style="tool")
        stands = (
            replace(drawing, selected=host.filming and way == front, key=key, do=partial(self._stand, way))
            for key, drawing, way in (("leaning", drawings.leaning(), False), ("upright", drawings.upright(), True))
        )
        searching = view.camera_status.state in (CameraState.SEARCHING, CameraState.LOST)
        tools = (
            tool("Players", lambda: presenter.open(PlayersPage.for_this_game(presenter)), icon="people"),
            tool("Corners", (lambda: presenter.open(CornersPage(presenter))) if searching else None, icon="corners"),
            *(replace(each, style="tool") for each in host.camera_buttons()),
            tool("No camera", partial(score_by_touch, presenter), icon="touch")
            if host.filming
            else tool("Turn camera on", host.start_camera, icon="camera"),
        )
        done = button("Start" if self._opening else "Done", self.close, style="primary" if is_good(view) else "plain")
        return Screen(
            "aiming",
            "Aim the camera",
            stage=Picture("Waiting for a picture" if host.filming or view.camera_status.live else "No picture"),
            head=(self._status(view),),
            body=blocks(
                welcome(presenter, view) if self._opening else None,
                Text(_BLURRED, "small", "quiet") if searching else None,
                *(Text(advice) for advice in view.camera_status.advice[1:]),
                *(
                    Text(notice.text, "small", "caution")
                    for notice in host.notices()
                    if notice.text not in presenter.dismissed
                ),
                *(Text(advice, "small", "caution") for advice in host.camera_advice()),
                Text("How is your tablet standing?", "label"),
                Drawings(tuple(stands)),
            ),
            foot=(Buttons(tools, len(tools)), row(done)),
            layout="column",
        )

    def _status(self, view: TableView) -> Notice:
        status = view.camera_status
        advice = status.advice[0] if status.advice else ""
        if trouble := status.trouble or self.presenter.host.camera_trouble:
            return no_camera(self.presenter, trouble)
        if self.presenter.host.asking_for_camera:
            return ASKING
        if status.state is CameraState.OFF and not self.presenter.host.filming:
            return Notice("No camera is on", "The game is scored by touch.")
        if status.state in (CameraState.SEEING, CameraState.ENDED) and not status.live:
            return Notice("Not a live camera", "To follow your own table, use this device's camera.")
        if is_good(view):
            return Notice("The whole board is in view", advice or "Leave the tablet there, and play.", "good")
        if status.state is CameraState.SEEING and not status.whole:
            return Notice("Part of the board is missing", advice or "Move the tablet further back.", "caution")
        return Notice("Looking for the board", advice or "Point the camera at the board.", "caution")

    def _stand(self, front: bool) -> None:
        self.presenter.prefer(front_camera=front)
        self.presenter.host.start_camera()
