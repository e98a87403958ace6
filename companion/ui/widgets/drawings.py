"""Pictures that explain: chips, stars, the presenter's drawings, and a QR code."""

from functools import partial

from kivy.graphics import Color, Rectangle
from kivy.utils import get_color_from_hex
from PIL import Image

from companion.game import Colour
from companion.presenter.blocks import Code, Drawing, Drawings
from companion.ui import icons, sprites, theme
from companion.ui.theme import px, units
from companion.ui.widgets.boxes import Box, Painted, paint_panel, sized
from companion.ui.widgets.buttons import Pressable
from companion.ui.widgets.taps import Act
from companion.ui.widgets.text import Words

#: The height of a drawing that stands in a column, and of its caption and margins.
_SMALL_DRAWING, _CAPTION = 116, 44


class ChipIcon(Painted):
    def __init__(self, colour: Colour, size: float = 36) -> None:
        super().__init__()
        self._colour = colour
        sized(self, size, size)

    def paint(self) -> None:
        sprites.stamp(sprites.chip(self._colour, round(self.width)), self.center)


class Stars(Painted):
    """A star for each Sequence that a side needs, lit for those that it has."""

    def __init__(self, earned: int, needed: int, size: float = 26) -> None:
        super().__init__()
        self.earned, self._needed = earned, needed
        sized(self, size * needed, size)

    def paint(self) -> None:
        for index in range(self._needed):
            centre = self.x + (index + 0.5) * self.height, self.center_y
            tint = theme.GOLD if index < self.earned else theme.faded(theme.WHITE, 0.18)
            sprites.stamp(sprites.icon(icons.STAR, round(self.height * 0.95)), centre, tint)


class _Shapes(Painted):
    def __init__(self, block: Drawing) -> None:
        super().__init__()
        self._block = block

    def paint(self) -> None:
        block = self._block
        scale = min(self.width / block.width, self.height / block.height, px(220) / 100)
        size = round(block.width * scale), round(block.height * scale)
        sprites.stamp(sprites.shapes(block.shapes, *size, scale), self.center)
        for shape in block.shapes:
            if shape.form == "text":
                x, y = shape.points[0]
                centre = self.center_x - size[0] / 2 + x * scale, self.center_y + size[1] / 2 - y * scale
                sprites.stamp(sprites.lettering(shape.text, shape.size * scale), centre, get_color_from_hex(shape.ink))


class DrawingView(Pressable, Box):
    def __init__(self, block: Drawing, act: Act) -> None:
        super().__init__(across=False, gap=4, padding=8)
        self.label, self.action = block.caption, partial(act, block.key) if block.key else None
        ink = theme.GOLD if block.selected else theme.CREAM
        self.hold([_Shapes(block), Words(block.caption, theme.CAPTION + 1, ink, bold=True, centred=True)])
        paint_panel(self, theme.RAISED if block.selected else theme.PANEL, theme.GOLD if block.selected else None)


class DrawingsView(Box):
    def __init__(self, block: Drawings, act: Act) -> None:
        super().__init__(*(DrawingView(drawing, act) for drawing in block.drawings), across=True)
        self._block = block

    def natural_height(self, width: float) -> float:
        drawings = self._block.drawings
        each = width / len(drawings) - px(24)
        return min(px(300), max(each * it.height / it.width for it in drawings)) + px(_CAPTION)

    def in_a_column(self, width: float) -> "DrawingsView":
        return sized(self, height=min(units(self.natural_height(width)) + 18, _SMALL_DRAWING + _CAPTION))


class _Modules(Painted):
    def __init__(self, block: Code) -> None:
        super().__init__()
        self._modules = block.modules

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


class CodeView(Box):
    def __init__(self, block: Code) -> None:
        label = Words(block.label, bold=True, centred=True)
        super().__init__(_Modules(block), label, across=False, padding=12, fill=theme.PANEL)

    def natural_height(self, width: float) -> float:
        return min(width, px(380))

    def in_a_column(self, width: float) -> "CodeView":
        return sized(self, height=units(self.natural_height(width)))
