"""Small pictures that the app draws for itself: chips, cards, rings, icons and lettering.

Each is drawn large with Pillow and scaled down, which gives smooth edges on any graphics driver.
"""

import math
from functools import lru_cache

from kivy.graphics import BorderImage, Color, PopMatrix, PushMatrix, Rectangle, Rotate
from kivy.graphics.texture import Texture
from PIL import Image, ImageDraw, ImageFilter

from companion.game import Colour
from companion.presenter.blocks import Shape
from companion.ui import theme
from companion.ui.fonts import left_to_right
from companion.ui.icons import Icon, Point
from companion.ui.theme import Rgba
from companion.ui.typesetter import Typesetter

_OVERSAMPLE = 4
#: A chip's sprite is this much wider than the chip, to hold its shadow.
CHIP_SPREAD = 1.2


def stamp(texture: Texture, centre: Point, tint: Rgba = theme.WHITE) -> None:
    """Draws a sprite on the canvas that is open, on whole pixels."""
    Color(*tint)
    corner = round(centre[0] - texture.width / 2), round(centre[1] - texture.height / 2)
    Rectangle(texture=texture, pos=corner, size=texture.size)


def rounded(corner: Point, size: Point, radius: int) -> BorderImage:
    """Draws a rounded rectangle of any size, in the colour that is set."""
    texture = tile(2 * radius + 2, 2 * radius + 2, radius)
    return BorderImage(texture=texture, border=[radius] * 4, pos=corner, size=size)


def capsule(start: Point, end: Point, width: float, colour: Rgba) -> None:
    """Draws a line with round ends."""
    texture = _dot(max(1, round(width / 2)))
    reach = texture.width // 2 - 1
    PushMatrix()
    Rotate(angle=math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])), origin=start)
    Color(*colour)
    corner, size = (start[0] - reach, start[1] - reach), (math.dist(start, end) + 2 * reach, 2 * reach)
    BorderImage(texture=texture, border=[reach] * 4, pos=corner, size=size)
    PopMatrix()


def texture_of(image: Image.Image) -> Texture:
    data = image.convert("RGBA").transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()

    def fill(texture: Texture) -> None:
        texture.blit_buffer(data, colorfmt="rgba")

    texture = Texture.create(size=image.size, colorfmt="rgba")
    # Android may drop the graphics context while the app is paused.
    texture.add_reload_observer(fill)
    fill(texture)
    return texture


def _as_bytes(colour: Rgba) -> tuple[int, ...]:
    return tuple(round(part * 255) for part in colour)


def _blank(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (max(1, width) * _OVERSAMPLE, max(1, height) * _OVERSAMPLE))
    return image, ImageDraw.Draw(image)


def _finished(image: Image.Image) -> Texture:
    return texture_of(image.reduce(_OVERSAMPLE))


def _white(image: Image.Image) -> Texture:
    """White even where it is clear, so that a stretched or turned sprite gets no dark fringe."""
    sprite = Image.new("RGBA", (image.width // _OVERSAMPLE, image.height // _OVERSAMPLE), "white")
    sprite.putalpha(image.getchannel("A").reduce(_OVERSAMPLE))
    return texture_of(sprite)


@lru_cache(maxsize=64)
def chip(colour: Colour, diameter: int) -> Texture:
    style = theme.SIDES[colour]
    side = round(diameter * CHIP_SPREAD)
    image, draw = _blank(side, side)
    middle, radius = image.width / 2, diameter * _OVERSAMPLE / 2

    def shape(sides: int, share: float, fill: Rgba, drop: float = 0) -> None:
        """`share` is of the chip's width."""
        x, y, reach = middle, middle + radius * drop, max(1, radius * share)
        if sides == 4:
            reach *= 0.9
            draw.rounded_rectangle((x - reach, y - reach, x + reach, y + reach), reach * 0.25, _as_bytes(fill))
        elif sides:
            draw.regular_polygon((x, y, reach * (1.35 if sides == 3 else 1.1)), sides, fill=_as_bytes(fill))
        else:
            draw.circle((x, y), reach, _as_bytes(fill))

    shape(style.outline, 1, theme.faded(theme.BLACK, 0.5), drop=0.08)
    image = image.filter(ImageFilter.GaussianBlur(radius * 0.05))
    draw = ImageDraw.Draw(image)
    shape(style.outline, 1, style.rim)
    shape(style.outline, 0.88, style.chip)
    shape(style.mark, 0.32, style.ink)
    return _finished(image)


@lru_cache(maxsize=64)
def tile(width: int, height: int, radius: int, stroke: int = 0) -> Texture:
    """A white rounded rectangle to tint: filled, or an outline `stroke` pixels wide."""
    image, draw = _blank(width, height)
    box = 0, 0, image.width - 1, image.height - 1
    draw.rounded_rectangle(box, radius * _OVERSAMPLE, None if stroke else "white", "white", stroke * _OVERSAMPLE)
    return _white(image)


def disc(diameter: float, stroke: float = 0) -> Texture:
    """A white disc to tint, or a ring."""
    return tile(round(diameter), round(diameter), math.ceil(diameter / 2), math.ceil(stroke))


@lru_cache(maxsize=16)
def _dot(radius: int) -> Texture:
    """A disc with a clear margin, which keeps the edges of a slanted line smooth."""
    image, draw = _blank(2 * radius + 6, 2 * radius + 6)
    draw.circle((image.width / 2, image.height / 2), (radius + 1) * _OVERSAMPLE, "white")
    return _white(image)


@lru_cache(maxsize=16)
def shapes(drawn: tuple[Shape, ...], width: int, height: int, scale: float) -> Texture:
    """The presenter's shapes but for their texts, at `scale` pixels to each of their units."""
    image, scale = _blank(width, height)[0], scale * _OVERSAMPLE
    for shape in drawn:
        # Pillow's pen replaces what is under it, so a see-through shape needs a layer of its own.
        layer = image if len(shape.ink) == len("#rrggbb") else Image.new("RGBA", image.size)
        draw, points = ImageDraw.Draw(layer), [(x * scale, y * scale) for x, y in shape.points]
        if shape.form == "polygon":
            draw.polygon(points, shape.ink)
        elif shape.form == "circle":
            draw.circle(points[0], shape.size * scale, shape.ink)
        elif shape.form == "line":
            draw.line(points, shape.ink, round(shape.size * scale))
            for point in points:
                draw.circle(point, max(0.5, shape.size * scale / 2 - 0.5), shape.ink)
        if layer is not image:
            image.alpha_composite(layer)
    return _finished(image)


@lru_cache(maxsize=128)
def icon(shape: Icon, size: int) -> Texture:
    image, draw = _blank(size, size)
    scale = image.width / 24
    for path in shape.fills:
        draw.polygon([(x * scale, y * scale) for x, y in path], fill="white")
    for path in shape.strokes:
        points = [(x * scale, y * scale) for x, y in path]
        draw.line(points, fill="white", width=round(2.1 * scale))
        for point in points:
            draw.circle(point, scale, fill="white")
    return _white(image)


@lru_cache(maxsize=512)
def _label(text: str, size: int, bold: bool, width: int | None = None) -> Typesetter:
    """Kept whole, since a label's texture calls on the label to fill it."""
    label = Typesetter(
        text=left_to_right(text) or " ", font_size=max(1, size), bold=bold, text_size=(width, None), halign="center"
    )
    label.refresh()
    label.texture.bind()
    return label


def lettering(text: str, size: float, bold: bool = True) -> Texture:
    """One line of white text to tint."""
    return _label(text, round(size), bold).texture


def paragraph(text: str, size: float, width: float, bold: bool = True) -> Texture:
    """White text to tint, in centred lines where one would be wider than `width`."""
    line = lettering(text, size, bold)
    return line if line.width <= width else _label(text, round(size), bold, round(max(width, size))).texture
