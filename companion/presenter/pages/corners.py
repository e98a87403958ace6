"""For a board that isn't found: the players point out its corner spaces."""

from collections.abc import Sequence

from companion.presenter.blocks import Notice, Picture, Point, Screen, Text, blocks, button, row
from companion.presenter.page import Page
from companion.table import CameraState, Refused, Table

CORNERS = 4
#: Seconds for which the board is looked for at the four points, with room for a slow tablet.
PATIENCE = 5.0


def hint_corners(table: Table, shares: Sequence[Point]) -> None:
    """Takes the corner spaces' centres in ring order, as shares of the frame's width and height."""
    if (latest := table.latest) is None:
        raise Refused("There is no picture to point at.")
    height, width = latest[0].pixels.shape[:2]
    table.hint_corners([(x * width, y * height) for x, y in shares])


class CornersPage(Page):
    _points: tuple[Point, ...] = ()
    #: When the four points will have failed, and whether the last four did.
    _give_up_at: float | None = None
    _failed = False

    def advance(self, now: float) -> float | None:
        if self.view.camera_status.state is CameraState.SEEING:
            self.close()  # The players will now pick up their cards.
        if self._give_up_at is not None and now >= self._give_up_at:
            self._points, self._give_up_at, self._failed = (), None, True
        return self._give_up_at

    def leave(self) -> None:
        self.presenter.picturing.whole = False

    def screen(self) -> Screen:
        title = "Point out the corners"
        if not self.presenter.picturing.whole:
            warning = Text("This shows the whole picture, so put your cards face down.", "lead")
            return Screen(
                "cards down", title, body=(warning, row(button("Show the picture", self._show, style="primary")))
            )
        step = f"Tap the middle of each corner space, going round the board: {len(self._points)} of {CORNERS}."
        looking = self._give_up_at is not None
        failure = Notice(text="No board was found there. Try again, or stand the tablet higher.", tone="caution")
        return Screen(
            "corners",
            title,
            stage=Picture("Waiting for a picture", self._points, key="" if looking else "picture", do=self._add),
            body=blocks(failure if self._failed else None, Text("Looking there…" if looking else step, "lead")),
            foot=(row(button("Undo", self._undo if self._points else None, icon="undo")),),
        )

    def _show(self) -> None:
        self.presenter.picturing.whole = True

    def _add(self, point: Point) -> None:
        points = (*self._points, point)
        if len(points) == CORNERS:
            hint_corners(self.table, points)
            self._give_up_at, self._failed = self.presenter.clock() + PATIENCE, False
        self._points = points

    def _undo(self) -> None:
        self._points, self._give_up_at = self._points[:-1], None
