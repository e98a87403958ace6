"""Every colour, type size and measure of the app.

Measures are in units. A tablet's window is at least 960 by 600 of them, one way round or the other, so a unit is about
one dp on a 7-inch tablet and everything grows with the screen. A phone has fewer of them, so that type stays readable.
"""

from dataclasses import dataclass

from companion.game import Colour
from companion.presenter.blocks import Tone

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
CREAM = _rgb(0xFAF5E9)
MIST = _rgb(0xABBECB)
GOLD = _rgb(0xF6C453)
LIT = _rgb(0xFFE28F)
INK = _rgb(0x17212B)
CARD_RED = _rgb(0xC42B35)
GOOD = _rgb(0x62D99A)
BAD = _rgb(0xFF9188)
ALERT = _rgb(0xFF6A3D)
WHITE = _rgb(0xFFFFFF)
BLACK = _rgb(0x000000)
CLEAR = faded(BLACK, 0)
SCRIM = faded(NIGHT, 0.66)


@dataclass(frozen=True)
class SideStyle:
    chip: Rgba
    #: Reads as text or a thin line on the dark panels.
    bright: Rgba
    #: Carries cream text.
    deep: Rgba
    #: The chip's rim and its mark, which show it on cream cards and on dark panels alike.
    rim: Rgba
    ink: Rgba
    #: The sides of the chip's outline and of the mark on it. 0 is round.
    outline: int
    mark: int


#: For colour-blind players, the chips differ in lightness and in outline as well as in hue.
SIDES = {
    Colour.BLUE: SideStyle(_rgb(0x2F74E8), _rgb(0x86B8FF), _rgb(0x1B4796), _rgb(0x1B4796), CREAM, outline=0, mark=0),
    Colour.GREEN: SideStyle(_rgb(0x66DC8C), _rgb(0x74E2A2), _rgb(0x11633A), _rgb(0x11633A), INK, outline=6, mark=3),
    Colour.RED: SideStyle(_rgb(0xA11420), _rgb(0xFF9B98), _rgb(0x93252E), _rgb(0xFF9B98), CREAM, outline=4, mark=4),
}


#: A panel of each tone, which carries cream text, and a text of that tone on the dark ground.
FILLS: dict[Tone, Rgba] = {
    "plain": RAISED,
    "quiet": PANEL,
    "good": _rgb(0x17504B),
    "caution": _rgb(0x56431A),
    "urgent": _rgb(0x93400F),
    **{side: style.deep for side, style in SIDES.items()},
}
INKS: dict[Tone, Rgba] = {
    "plain": CREAM,
    "quiet": MIST,
    "good": GOOD,
    "caution": GOLD,
    "urgent": BAD,
    **{side: style.bright for side, style in SIDES.items()},
}


@dataclass(frozen=True)
class ButtonStyle:
    fill: Rgba
    ink: Rgba


PRIMARY = ButtonStyle(GOLD, INK)
PLAIN = ButtonStyle(RAISED, CREAM)
QUIET = ButtonStyle(PANEL, CREAM)
GHOST = ButtonStyle(faded(WHITE, 0.12), CREAM)
DANGER = ButtonStyle(SIDES[Colour.RED].deep, CREAM)

# Type sizes.
TITLE, HEADING, BODY, SMALL, CAPTION = 32, 24, 19, 16, 14
#: A name is never cut. Where a phone has no room for a very long one, it shrinks as far as this.
TINY = 9

#: The least height and width of a button: still 48 dp where system bars take a strip of a 7-inch screen.
TOUCH = 54
MARGIN, GAP, RADIUS = 12, 8, 14
LONG_SIDE, SHORT_SIDE = 960, 600
#: On a phone, a unit shrinks no further than this many dp, unless the window would have less than this room.
_LEAST_DP, _PHONE_LONG_SIDE, _PHONE_SHORT_SIDE = 0.88, 620, 410

_pixels_per_unit = 1.0


def fit_window(width: float, height: float, pixels_per_dp: float = 1) -> None:
    global _pixels_per_unit
    short, long = sorted((width, height))
    on_a_phone = min(_LEAST_DP * pixels_per_dp, long / _PHONE_LONG_SIDE, short / _PHONE_SHORT_SIDE)
    _pixels_per_unit = max(0.1, on_a_phone, min(long / LONG_SIDE, short / SHORT_SIDE))


def px(units: float) -> int:
    """Whole pixels, which keep text and edges sharp."""
    return round(units * _pixels_per_unit)


def units(pixels: float) -> float:
    return pixels / _pixels_per_unit
