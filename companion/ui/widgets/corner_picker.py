"""Four handles to drag onto the board's corner spaces, with a magnifier for the one under the finger."""

import numpy as np
from kivy.graphics import Color, Ellipse
from kivy.input import MotionEvent

from companion.ui import icons, sprites, theme
from companion.ui.icons import Point
from companion.ui.theme import px
from companion.ui.widgets.drawings import stroke
from companion.ui.widgets.picture import Picture, Shot

#: Where the handles start, as shares of the picture: about where a board lies before a propped tablet.
START = ((0.28, 0.22), (0.72, 0.22), (0.84, 0.8), (0.16, 0.8))
_ZOOM = 3
_LENS, _HANDLE = 150, 44


class CornerPicker(Picture):
    """`handles` are shares of the picture's width and height, in ring order. Dragging changes them in place."""

    def __init__(self, handles: list[Point]) -> None:
        super().__init__()
        self.handles = handles
        self.held: int | None = None
        self._grip = np.zeros(2)

    @property
    def points(self) -> list[Point]:
        """The handles in pixels of the picture."""
        height, width = self.shot.pixels.shape[:2] if self.shot else (1, 1)
        return [(x * width, y * height) for x, y in self.handles]

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self.shot is None or not self.collide_point(*touch.pos):
            return False
        offsets = self.to_screen(self.points) - touch.pos
        self.held = int(np.argmin(np.hypot(*offsets.T)))
        # A handle that is gripped near its rim doesn't jump; one far from the finger comes to it.
        near = np.hypot(*offsets[self.held]) < px(theme.TOUCH)
        self._grip = offsets[self.held] if near else np.zeros(2)
        touch.grab(self)
        self._drag(touch)
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            self._drag(touch)

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            self.held = None
            self.repaint()

    def _drag(self, touch: MotionEvent) -> None:
        if self.shot is not None and self.held is not None:
            x, y = np.clip(self.to_picture(self._grip + touch.pos) / self.shot.pixels.shape[1::-1], 0, 1)
            self.handles[self.held] = float(x), float(y)
            self.repaint()

    def paint_over(self, shot: Shot) -> None:
        places = [(x, y) for x, y in self.to_screen(self.points).tolist()]
        stroke(places, px(3), theme.GOLD, closed=True)
        for place in places:
            sprites.stamp(sprites.disc(px(_HANDLE)), place, theme.faded(theme.NIGHT, 0.35))
            sprites.stamp(sprites.disc(px(_HANDLE), px(4)), place, theme.GOLD)
            sprites.stamp(sprites.disc(px(6)), place, theme.CREAM)
        if self.held is not None:
            self._paint_lens(shot, places[self.held], self.handles[self.held])

    def _paint_lens(self, shot: Shot, place: Point, handle: Point) -> None:
        radius = px(_LENS) / 2
        above = place[1] + radius * 1.7
        centre = (
            min(max(place[0], self.x + radius), self.right - radius),
            above if above + radius < self.top else place[1] - radius * 1.7,
        )
        across, down = (self.to_picture((radius / _ZOOM, 0)) - self.to_picture((0, 0)))[0] / shot.pixels.shape[1::-1]
        left, right, top, bottom = handle[0] - across, handle[0] + across, handle[1] - down, handle[1] + down
        Color(*theme.WHITE)
        lens = Ellipse(texture=self._texture, pos=(centre[0] - radius, centre[1] - radius), size=(2 * radius,) * 2)
        lens.tex_coords = left, bottom, right, bottom, right, top, left, top
        sprites.stamp(sprites.disc(2 * radius + px(4), px(5)), centre, theme.GOLD)
        sprites.stamp(sprites.icon(icons.PLUS, px(30)), centre, theme.ALERT)
