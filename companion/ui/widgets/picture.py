"""The camera's picture, as far as the presenter lets it be shown."""

import math

from kivy.graphics import Color, Ellipse, Rectangle
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent

from calibration.pose import Pixels
from companion.presenter.blocks import Picture
from companion.ui import icons, sprites, theme
from companion.ui.icons import Point
from companion.ui.theme import px
from companion.ui.widgets.boxes import Painted
from companion.ui.widgets.taps import Act, is_slip

#: How much the lens over a sliding finger enlarges, and its diameter.
_ZOOM, _LENS = 3, 150


class PictureView(Painted):
    """A tap counts where the finger lifts. One that slides gets a magnifying lens, to find a corner exactly."""

    def __init__(self, block: Picture, act: Act) -> None:
        super().__init__()
        self.block, self._act = block, act
        self.pixels: Pixels | None = None
        self._texture: Texture | None = None
        self._finger: Point | None = None

    def show(self, block: Picture) -> None:
        self.block = block
        self.repaint()

    def show_pixels(self, pixels: Pixels | None) -> None:
        if pixels is self.pixels:
            return
        self.pixels = pixels
        if pixels is not None:
            size = pixels.shape[1::-1]
            if self._texture is None or self._texture.size != size:
                self._texture = Texture.create(size=size, colorfmt="rgb")
                self._texture.flip_vertical()
            # OpenGL ES takes no BGR, and Kivy's own conversion is slower than this.
            self._texture.blit_buffer(pixels[..., ::-1].tobytes(), colorfmt="rgb")
        self.repaint()

    def natural_height(self, width: float) -> float:
        return width * 0.62

    @property
    def _drawn_size(self) -> Point:
        width, height = self._texture.size if self._texture else (1, 1)
        scale = max(1e-3, min((self.width - px(12)) / width, (self.height - px(12)) / height))
        return width * scale, height * scale

    def to_screen(self, share: Point) -> Point:
        """From shares of the picture's width and height, counted from its top left."""
        width, height = self._drawn_size
        return self.center_x + (share[0] - 0.5) * width, self.center_y - (share[1] - 0.5) * height

    def _to_share(self, point: Point) -> Point:
        width, height = self._drawn_size
        across, down = (point[0] - self.center_x) / width + 0.5, (self.center_y - point[1]) / height + 0.5
        return min(max(across, 0), 1), min(max(down, 0), 1)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.block.key or touch.is_mouse_scrolling or not self.collide_point(*touch.pos):
            return False
        touch.grab(self)
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self and (self._finger or math.dist(touch.pos, touch.opos) > px(theme.GAP)):
            self._finger = touch.pos
            self.repaint()

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            self._finger = None
            self.repaint()
            if not is_slip(touch, touch.uid):
                self._act(self.block.key, list(self._to_share(touch.pos)))

    def paint(self) -> None:
        # The presenter blacks out all that is round the board.
        Color(*theme.PANEL if self.pixels is None else theme.BLACK)
        sprites.rounded(self.pos, self.size, px(theme.RADIUS))
        if self.pixels is None:
            words = sprites.paragraph(self.block.placeholder, px(theme.BODY), self.width - px(32), bold=False)
            x, y = self.center
            sprites.stamp(sprites.icon(icons.CAMERA, px(40)), (x, y + words.height / 2 + px(4)), theme.MIST)
            sprites.stamp(words, (x, y - px(24)), theme.MIST)
            return
        Color(*theme.WHITE)
        Rectangle(texture=self._texture, pos=self.to_screen((0, 1)), size=self._drawn_size)
        for place in map(self.to_screen, self.block.rings):
            sprites.stamp(sprites.disc(px(44)), place, theme.faded(theme.NIGHT, 0.35))
            sprites.stamp(sprites.disc(px(44), px(4)), place, theme.GOLD)
            sprites.stamp(sprites.disc(px(6)), place, theme.CREAM)
        if self._finger:
            self._paint_lens(self._finger)

    def _paint_lens(self, finger: Point) -> None:
        radius, (x, y) = px(_LENS) / 2, self._to_share(finger)
        above = finger[1] + radius * 1.7
        centre = (
            min(max(finger[0], self.x + radius), self.right - radius),
            above if above + radius < self.top else finger[1] - radius * 1.7,
        )
        across, down = (radius / _ZOOM / side for side in self._drawn_size)
        Color(*theme.WHITE)
        lens = Ellipse(texture=self._texture, pos=(centre[0] - radius, centre[1] - radius), size=(2 * radius,) * 2)
        lens.tex_coords = x - across, y + down, x + across, y + down, x + across, y - down, x - across, y - down
        sprites.stamp(sprites.disc(2 * radius + px(4), px(5)), centre, theme.GOLD)
        sprites.stamp(sprites.icon(icons.PLUS, px(30)), centre, theme.ALERT)
