"""For a board that isn't found: the players point out its corner spaces."""

from collections.abc import Sequence

from companion.presenter.blocks import Picture, Point, Screen, Text, button, row
from companion.presenter.page import Page
from companion.table import Camera, Refused, Table

CORNERS = 4


def hint_corners(table: Table, shares: Sequence[Point]) -> None:
    """Takes the corner spaces' centres in ring order, as shares of the frame's width and height."""
    if (latest := table.latest) is None:
        raise Refused("There is no picture to point at.")
    height, width = latest[0].pixels.shape[:2]
    table.hint_corners([(x * width, y * height) for x, y in shares])


class CornersPage(Page):
    _points: tuple[Point, ...] = ()

    def advance(self, now: float) -> None:
        if self.view.outlook.camera is Camera.SEEING:
            self.close()  # The players will now pick up their cards.
        elif not self.presenter.picturing.cards_dealt:
            self._show()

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
        return Screen(
            "corners",
            title,
            stage=Picture("Waiting for a picture", self._points, key="picture", do=self._add),
            body=(Text(step, "lead"),),
            foot=(row(button("Undo", self._undo if self._points else None, icon="undo")),),
        )

    def _show(self) -> None:
        self.presenter.picturing.whole = True

    def _add(self, point: Point) -> None:
        points = (*self._points, point)
        if len(points) < CORNERS:
            self._points = points
        else:
            hint_corners(self.table, points)
            self.close()

    def _undo(self) -> None:
        self._points = self._points[:-1]
