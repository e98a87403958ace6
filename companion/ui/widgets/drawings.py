"""Pictures that explain: chips, cards, where the tablet stands, who sits where, and a QR code."""

import math
from collections.abc import Sequence

from kivy.graphics import Color, Rectangle, SmoothLine
from PIL import Image, ImageDraw

from companion.game import Colour
from companion.ui import icons, sprites, theme
from companion.ui.icons import Point
from companion.ui.theme import Rgba, px
from companion.ui.widgets.boxes import Drawing, sized


class ChipIcon(Drawing):
    def __init__(self, colour: Colour, size: float = 36) -> None:
        super().__init__()
        self._colour = colour
        sized(self, size, size)

    def paint(self) -> None:
        sprites.stamp(sprites.chip(self._colour, round(self.width)), self.center)


class Stars(Drawing):
    """A star for each Sequence that a side needs, lit for those that it has."""

    def __init__(self, earned: int, needed: int, size: float = 26) -> None:
        super().__init__()
        self._earned, self._needed = earned, needed
        sized(self, size * needed, size)

    def paint(self) -> None:
        for index in range(self._needed):
            centre = self.x + (index + 0.5) * self.height, self.center_y
            tint = theme.GOLD if index < self._earned else theme.faded(theme.WHITE, 0.18)
            sprites.stamp(sprites.icon(icons.STAR, round(self.height * 0.95)), centre, tint)


class Seating(Drawing):
    """A table from above, with each seat's chip and label, clockwise from the seat nearest the viewer."""

    def __init__(self, seats: Sequence[tuple[Colour, str]]) -> None:
        super().__init__()
        self._seats = seats

    def paint(self) -> None:
        chip = round(min(px(44), self.height / 6.5))
        reach = min(self.width / 2 - chip, self.height * 0.85), self.height / 2 - chip * 0.6
        top = round(2 * reach[0] - chip * 1.5), round(2 * reach[1] - chip * 1.5)
        if min(top) < chip:
            return
        sprites.stamp(sprites.oval(*top), self.center, theme.RAISED)
        board = round(top[1] * 0.5), round(top[1] * 0.36)
        sprites.stamp(sprites.tile(*board, px(5)), self.center, theme.NIGHT)
        sprites.stamp(sprites.icon(icons.AGAIN, round(board[1] * 0.7)), self.center, theme.GOLD)
        for index, (colour, label) in enumerate(self._seats):
            angle = -math.pi / 2 - 2 * math.pi * index / len(self._seats)
            across, up = math.cos(angle), math.sin(angle)
            sprites.stamp(
                sprites.chip(colour, chip), (self.center_x + reach[0] * across, self.center_y + reach[1] * up)
            )
            inner = self.center_x + (reach[0] - chip * 1.2) * across, self.center_y + (reach[1] - chip * 1.15) * up
            sprites.stamp(sprites.lettering(label, px(theme.SMALL)), inner, theme.CREAM)


class Stand(Drawing):
    """From the side: the tablet leans on the game's box, and its camera looks down over the whole board."""

    _SHEET = 300, 150

    def paint(self) -> None:
        scale = min(self.width / self._SHEET[0], self.height / self._SHEET[1])
        if scale * self._SHEET[1] < px(50):
            return
        sprites.stamp(sprites.texture_of(self._picture(scale * 3).reduce(3)), self.center)
        left, top = self.center_x - 150 * scale, self.center_y + 75 * scale
        words = sprites.lettering("BOX", 13 * scale)
        sprites.stamp(words, (left + 50 * scale, top - 110 * scale), theme.CREAM)

    def _picture(self, scale: float) -> Image.Image:
        image = Image.new("RGBA", (round(self._SHEET[0] * scale), round(self._SHEET[1] * scale)))
        draw = ImageDraw.Draw(image)

        def shape(colour: Rgba, *points: Point) -> None:
            draw.polygon([(x * scale, y * scale) for x, y in points], sprites.as_bytes(colour))

        def slab(colour: Rgba, left: float, top: float, right: float, bottom: float) -> None:
            box = left * scale, top * scale, right * scale, bottom * scale
            draw.rounded_rectangle(box, min(3, (bottom - top) / 2) * scale, sprites.as_bytes(colour))

        shape(theme.faded(theme.GOLD, 0.2), (82, 20), (288, 126), (118, 126))
        slab(theme.WOOD, 0, 132, 300, 142)
        slab(theme.SIDES[Colour.BLUE].deep, 12, 88, 88, 132)
        shape(theme.RAISED, (30, 88), (62, 88), (70, 50))
        shape(theme.MIST, (54, 86), (74, 10), (82, 12), (62, 88))
        draw.circle((81 * scale, 20 * scale), 4 * scale, sprites.as_bytes(theme.GOLD))
        slab(theme.CREAM, 120, 126, 286, 132)
        for left, colour in ((140, Colour.BLUE), (178, Colour.GREEN), (200, Colour.BLUE), (248, Colour.GREEN)):
            slab(theme.SIDES[colour].chip, left, 120.5, left + 16, 126)
        return image


class QrCode(Drawing):
    def __init__(self, modules: Sequence[Sequence[bool]]) -> None:
        super().__init__()
        self._modules = modules

    def paint(self) -> None:
        count = len(self._modules)
        image = Image.frombytes("L", (count, count), bytes(0 if dark else 255 for row in self._modules for dark in row))
        texture = sprites.texture_of(image)
        texture.mag_filter = "nearest"
        # Modules of unequal width are harder to scan.
        side = max(1, int(min(self.size)) // count) * count
        Color(*theme.WHITE)
        corner = round(self.center_x - side / 2), round(self.center_y - side / 2)
        Rectangle(texture=texture, pos=corner, size=(side, side))


def stroke(points: Sequence[Point], width: float, colour: Rgba, closed: bool = False) -> None:
    """Draws a smooth line, `width` pixels wide, on the canvas that is open."""
    Color(*colour)
    # SmoothLine's width is half the line's, and its outermost pixel fades out.
    SmoothLine(points=[float(part) for point in points for part in point], width=width / 2 + 0.9, close=closed)
