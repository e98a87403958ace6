"""Pictures that explain, as shapes that any screen can draw: the two ways to stand a tablet, and playing cards."""

import math
from typing import Literal

from companion.game import Card
from companion.presenter.blocks import Drawing, Point, Shape

_WOOD, _CASE, _TABLET, _SCREEN = "#7a5638", "#b5533c", "#abbecb", "#86b8ff"
_GOLD, _VIEW, _PAPER, _INK, _RED = "#f6c453", "#f6c45338", "#faf5e9", "#17212b", "#c42b35"
_BLUE, _GREEN, _SKIN, _HAIR = "#2468db", "#16994f", "#f2cfa6", "#c98a2b"

_ROOM = 300, 150
_TABLE_TOP = 132
_CARD = 100, 140


def leaning() -> Drawing:
    """From the side. A tablet leans onto its stand, which is at its back, so its top tilts towards the board."""
    lens = 85, 56
    shapes = (
        *_table(lens, 36, 296),
        _line(_CASE, 4, (72, 86), (104, 130), (52, 130)),
        _line(_TABLET, 8, (54, 127), (83, 50)),
        _line(_SCREEN, 3, (51, 121), (77, 52)),
        _circle(_GOLD, 4.5, lens),
        *_player(18),
        _text(_GOLD, 17, (150, 38), "back camera"),
    )
    return Drawing("Leaning in its case", *_ROOM, shapes)


def upright() -> Drawing:
    lens = 62, 28
    shapes = (
        *_table(lens, 4, 264),
        _slab(_BLUE, 14, 108, 86, _TABLE_TOP, 2),
        _line(_CASE, 4, (54, 58), (26, 106), (58, 106)),
        _line(_TABLET, 8, (57, 103), (57, 24)),
        _line(_SCREEN, 3, (62, 101), (62, 37)),
        _circle(_GOLD, 4.5, lens),
        _text(_GOLD, 17, (150, 22), "front camera"),
        *_player(282),
    )
    return Drawing("Upright, facing everyone", *_ROOM, shapes)


def card(shown: Card) -> Drawing:
    ink = _RED if shown.suit.is_red else _INK
    shapes = _slab(_PAPER, 0, 0, *_CARD, 10), _text(ink, 50, (50, 42), shown.rank)
    return Drawing(shown.name.capitalize(), *_CARD, (*shapes, _text(ink, 58, (50, 96), shown.suit.symbol)))


def jack(eyes: Literal[1, 2]) -> Drawing:
    """In profile or full face. It has no suit, since the sheet names none."""
    if eyes == 1:
        face = (
            _slab(_HAIR, 42, 44, 76, 96, 12),
            _polygon(_SKIN, (32, 46), (58, 46), (60, 80), (58, 102), (44, 102), (43, 96), (31, 92), (31, 79), (20, 75)),
            *_eye(40, gaze=-1.5),
            _line(_RED, 2.5, (32, 85), (41, 85)),
        )
    else:
        face = (
            _slab(_HAIR, 22, 44, 78, 96, 12),
            _slab(_SKIN, 30, 40, 70, 102, 17),
            *_eye(41),
            *_eye(59),
            _line(_INK, 1.5, (50, 69), (47, 78), (52, 78)),
            _line(_RED, 2.5, (43, 86), (50, 89), (57, 86)),
        )
    shapes = (
        _slab(_PAPER, 0, 0, *_CARD, 10),
        _text(_INK, 24, (13, 17), "J"),
        *face,
        _polygon(_RED, (28, 50), (25, 24), (39, 34), (50, 20), (62, 34), (77, 24), (74, 50)),
        _line(_GOLD, 5, (28, 49), (74, 49)),
        _polygon(_BLUE, (14, 130), (20, 108), (40, 99), (51, 108), (62, 99), (80, 108), (86, 130)),
        _line(_GOLD, 4, (40, 100), (51, 110), (62, 100)),
    )
    return Drawing("One-eyed Jack" if eyes == 1 else "Two-eyed Jack", *_CARD, shapes)


def _table(lens: Point, start: float, end: float) -> tuple[Shape, ...]:
    """The table, the board with some chips, and what the camera sees."""
    near, far, top = 130, 258, _TABLE_TOP - 6
    chips = ((142, _BLUE), (172, _GREEN), (192, _BLUE), (230, _GREEN))
    return (
        _polygon(_VIEW, lens, (far + 2, top), (near - 2, top)),
        _slab(_WOOD, start, _TABLE_TOP, end, _TABLE_TOP + 9, 3),
        _slab(_PAPER, near, top, far, _TABLE_TOP, 1),
        *(_slab(ink, left, top - 5, left + 15, top, 2) for left, ink in chips),
    )


def _player(x: float) -> tuple[Shape, ...]:
    """Whoever sees the screen."""
    return _circle(_TABLET, 11, (x, 72)), _slab(_TABLET, x - 14, 87, x + 14, _TABLE_TOP + 9, 12)


def _eye(x: float, gaze: float = 0) -> tuple[Shape, ...]:
    return _circle(_INK, 7, (x, 65)), _circle("#ffffff", 5.8, (x, 65)), _circle(_INK, 3.2, (x + gaze, 65))


def _slab(ink: str, left: float, top: float, right: float, bottom: float, radius: float) -> Shape:
    """A rounded rectangle."""
    centres = (right - radius, bottom - radius), (left + radius, bottom - radius)
    centres_above = (left + radius, top + radius), (right - radius, top + radius)
    points = (
        (round(x + radius * math.cos(angle), 1), round(y + radius * math.sin(angle), 1))
        for quarter, (x, y) in enumerate((*centres, *centres_above))
        for angle in (math.radians(90 * quarter + 18 * step) for step in range(6))
    )
    return _polygon(ink, *points)


def _polygon(ink: str, *points: Point) -> Shape:
    return Shape("polygon", points, ink)


def _line(ink: str, width: float, *points: Point) -> Shape:
    return Shape("line", points, ink, width)


def _circle(ink: str, radius: float, centre: Point) -> Shape:
    return Shape("circle", (centre,), ink, radius)


def _text(ink: str, height: float, centre: Point, text: str) -> Shape:
    return Shape("text", (centre,), ink, height, text)
