"""Every colour, type size and measure of the app.

Measures are in units. The window is always at least 960 by 600 of them, one way round or the other, so a unit is
about one dp on a 7-inch tablet and everything grows with the screen.
"""

from dataclasses import dataclass
from enum import Enum, auto

from companion.game import Colour

Rgba = tuple[float, float, float, float]


def _rgb(code: int) -> Rgba:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1.0


def faded(colour: Rgba, alpha: float) -> Rgba:
    return colour[0], colour[1], colour[2], alpha


def mixed(base: Rgba, other: Rgba, share: float) -> Rgba:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(base, other, strict=True))
    return red, green, blue, alpha


NIGHT = _rgb(0x0D1822)
PANEL = _rgb(0x182937)
RAISED = _rgb(0x274053)
FELT = _rgb(0x21394A)
WOOD = _rgb(0x7A5638)
CREAM = _rgb(0xFAF5E9)
MIST = _rgb(0xABBECB)
GOLD = _rgb(0xF6C453)
LIT = _rgb(0xFFE28F)
INK = _rgb(0x17212B)
CARD_RED = _rgb(0xC42B35)
GOOD = _rgb(0x62D99A)
BAD = _rgb(0xFF9188)
ALERT = _rgb(0xFF6A3D)
CAUTION = _rgb(0x4A3B1A)
WHITE = _rgb(0xFFFFFF)
BLACK = _rgb(0x000000)
CLEAR = faded(BLACK, 0)
SCRIM = faded(_rgb(0x04090E), 0.74)


class Mark(Enum):
    """The shape on a chip, by which colour-blind players tell the sides apart."""

    DISC = auto()
    TRIANGLE = auto()
    SQUARE = auto()


@dataclass(frozen=True)
class SideLook:
    chip: Rgba
    #: Reads as text or a thin line on the dark panels.
    bright: Rgba
    #: Carries cream text.
    deep: Rgba
    mark: Mark


SIDES = {
    Colour.BLUE: SideLook(_rgb(0x2468DB), _rgb(0x86B8FF), _rgb(0x1B4796), Mark.DISC),
    Colour.GREEN: SideLook(_rgb(0x16994F), _rgb(0x74E2A2), _rgb(0x11633A), Mark.TRIANGLE),
    Colour.RED: SideLook(_rgb(0xDC3740), _rgb(0xFF9B98), _rgb(0x93252E), Mark.SQUARE),
}


@dataclass(frozen=True)
class ButtonLook:
    fill: Rgba
    ink: Rgba


PRIMARY = ButtonLook(GOLD, INK)
PLAIN = ButtonLook(RAISED, CREAM)
QUIET = ButtonLook(PANEL, CREAM)
GHOST = ButtonLook(faded(WHITE, 0.12), CREAM)
BLACK_SUIT = ButtonLook(CREAM, INK)
RED_SUIT = ButtonLook(CREAM, CARD_RED)

# Type sizes.
HERO, TITLE, HEADING, BODY, SMALL, CAPTION = 52, 32, 24, 19, 16, 14

#: The least height and width of a button: still 48 dp where system bars take a strip of a 7-inch screen.
TOUCH = 54
MARGIN, GAP, PADDING, RADIUS = 12, 8, 16, 14
#: The width of the column beside the board in landscape.
COLUMN = 340
LONG_SIDE, SHORT_SIDE = 960, 600

_pixels_per_unit = 1.0


def fit_window(width: int, height: int) -> None:
    global _pixels_per_unit
    _pixels_per_unit = max(0.1, min(max(width, height) / LONG_SIDE, min(width, height) / SHORT_SIDE))


def px(units: float) -> int:
    """Whole pixels, which keep text and edges sharp."""
    return round(units * _pixels_per_unit)
