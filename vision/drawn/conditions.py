"""The circumstances of one drawn picture."""

import math
from dataclasses import dataclass, replace

from vision.drawn.boards import GROUNDS
from vision.drawn.chips import ChipStyle
from vision.drawn.discs import DISCS
from vision.drawn.paint import Rng

_BOARD_LENGTH = 47  # centimetres along the long side of the grid


@dataclass(frozen=True)
class Conditions:
    """The defaults are an easy view."""

    tilt: float = 30  # degrees from overhead
    turn: float = 90  # degrees that the board is turned on the table
    fill: float = 0.9  # the share of the frame that the board spans; above 1 it is cropped
    mirrored: bool = False
    lens: float = 0  # barrel distortion at the frame's corner, as a share of its distance from the centre
    blur: float = 0.5  # pixels, as a Gaussian's sigma
    quality: int = 90  # JPEG quality
    noise: float = 2  # grey levels
    warmth: float = 0  # -1 blue shade, 0 white, 1 a dim filament bulb
    brightness: float = 0.9  # a card's white as a share of full scale
    glare: float = 0  # 1 whites out the middle of the spot
    shadow: float = 0  # the share of light that a shadow takes
    folds: float = 0  # columns by which a fold or wrinkle moves the print
    ground: str = "green"
    chip_style: ChipStyle = ChipStyle.SOLID
    chip_depth: float = 0.3  # 0 bright, 1 navy and nearly black
    discs: tuple[str, ...] = tuple(DISCS)  # what an "O" on a board may be
    off_centre: float = 0.2  # spaces by which a chip may miss the centre
    crowding: float = 0.25  # the share of spaces with a chip
    arms: int = 0
    clutter: int = 0  # lids, cards and mugs on or near the board
    distance: float | None = None  # board lengths from the lens to the board's centre; None for any from 1 to 2.2
    chip_thickness: float = 0.17  # radii
    raised_arms: bool = False  # whether arms reach down from above the board, and so hide what lies behind them
    sheen: float = 0  # light that the gloss mirrors from a window or lamp opposite; 1 alone reaches full scale
    bands: float = 0  # the share of light that a flickering lamp's dark bands lack
    blotches: float = 0  # grey levels of the coarse, coloured noise of a dim room
    hinge: float = 0  # degrees by which each half of the board rises from its fold


def standing(height: float, back: float = 55, conditions: Conditions | None = None) -> Conditions:
    """The view from a lens `height` centimetres above the table and `back` from the board's centre."""
    tilt, distance = math.degrees(math.atan2(back, height)), math.hypot(back, height) / _BOARD_LENGTH
    return replace(conditions or Conditions(), tilt=tilt, distance=distance, chip_thickness=0.2, raised_arms=True)


def within_limits(rng: Rng) -> Conditions:
    """Any view inside the limits that the manual states."""
    u = rng.uniform
    return Conditions(
        tilt=u(0, 66),
        turn=u(0, 360),
        fill=u(0.8, 0.98),
        mirrored=u() < 0.2,
        lens=u(-0.02, 0.05),
        blur=u(0.3, 1),
        quality=int(u(60, 96)),
        noise=u(0.5, 4),
        warmth=u(-0.5, 0.8),
        brightness=u(0.4, 1.05),
        glare=max(0, u(-0.4, 0.4)),
        shadow=max(0, u(-0.4, 0.45)),
        folds=max(0, u(-0.1, 0.15)),
        ground=str(rng.choice(list(GROUNDS))),
        chip_style=list(ChipStyle)[rng.choice(4, p=[0.5, 0.25, 0.15, 0.1])],
        chip_depth=u(0, 0.9),
        off_centre=u(0.05, 0.3),
        crowding=u(0, 0.8),
    )


def from_a_stand(rng: Rng) -> Conditions:
    """Any view from a lens 13 to 36 cm up, with the board roughly square to it and no light opposite."""
    u = rng.uniform
    turn = rng.integers(4) * 90 + u(-15, 15)
    return standing(u(13, 36), u(48, 58), replace(within_limits(rng), turn=turn, glare=0, bands=max(0, u(-0.2, 0.2))))
