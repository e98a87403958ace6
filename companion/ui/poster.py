"""A picture to share, and the widget that shows it first."""

from kivy.graphics import ClearBuffers, ClearColor, Fbo
from PIL import Image, ImageOps

from companion.presenter.blocks import Poster
from companion.ui import icons, sprites, theme
from companion.ui.typesetter import fitting_size
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.boxes import Painted

#: Pixels: the picture's width, its margin, and the heights of the title, a line, a side and the caption.
_WIDTH, _MARGIN, _TITLE, _LINE, _SIDE, _CAPTION = 1080, 28, 130, 50, 84, 80
_LEAST_TYPE = 14


def draw_poster(poster: Poster) -> Image.Image:
    """Call it on the window's thread."""
    inner = _WIDTH - 2 * _MARGIN
    head = _TITLE + _LINE * len(poster.lines)
    height = head + _SIDE * len(poster.sides) + _MARGIN + inner + _CAPTION
    board = BoardView(poster.board, lambda *_: None)
    board.pos, board.size = (_MARGIN, _CAPTION), (inner, inner)
    canvas = Fbo(size=(_WIDTH, height))
    with canvas:
        ClearColor(*theme.NIGHT)
        ClearBuffers()
        _write(poster.title, height - _TITLE / 2, inner, _TITLE - 20, 72, theme.GOLD)
        for place, line in enumerate(poster.lines):
            _write(line, height - _TITLE - (place + 0.4) * _LINE, inner, _LINE, 34, theme.CREAM)
        for place, side in enumerate(poster.sides):
            middle = height - head - (place + 0.5) * _SIDE
            sprites.stamp(sprites.chip(side.colour, 60), (_MARGIN + 44, middle))
            _write(side.label, middle, inner - 320, _SIDE - 8, 44, theme.SIDES[side.colour].bright)
            for star in range(side.target):
                ink = theme.GOLD if star < side.score else theme.RAISED
                centre = _WIDTH - _MARGIN - 64 * (side.target - star - 0.3), middle
                sprites.stamp(sprites.icon(icons.STAR, 60), centre, ink)
        board.paint()
        _write(poster.caption, _CAPTION / 2, inner, _CAPTION - 8, 30, theme.MIST)
    canvas.draw()
    picture = Image.frombytes("RGBA", canvas.size, canvas.pixels)
    return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGB")


class PosterView(Painted):
    def __init__(self, block: Poster) -> None:
        super().__init__()
        self._picture = draw_poster(block)

    def natural_height(self, width: float) -> float:
        return width * self._picture.height / self._picture.width

    def paint(self) -> None:
        shown = ImageOps.contain(self._picture, (max(round(self.width), 9), max(round(self.height), 9)))
        sprites.stamp(sprites.tile(shown.width + 6, shown.height + 6, 3), self.center, theme.MIST)
        sprites.stamp(sprites.texture_of(shown), self.center)


def _write(text: str, middle: float, width: int, height: int, size: int, ink: theme.Rgba) -> None:
    words = sprites.paragraph(text, fitting_size(text, width, height, _LEAST_TYPE, size), width)
    sprites.stamp(words, (_WIDTH / 2, middle), ink)
