"""A printed board. Lengths on the table are in columns: one is the distance between two columns of spaces."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from assets import LAYOUT
from calibration.pose import GRID, SIDE, Floats, Pixels
from vision.drawn.cards import CardStyle, draw_card
from vision.drawn.paint import (
    Paint,
    Rng,
    clouds,
    cut_out,
    fill,
    hsv,
    mix,
    mottled,
    plain,
    rounded,
    shade,
    stroke,
    write,
)

Layout = Sequence[Sequence[str]]

RESOLUTION = 56  # pixels to a column
SHEET = (15 * RESOLUTION, 19 * RESOLUTION)  # room for the board and for the spare chips round it
#: Hue, saturation and value of the ground between the cards.
GROUNDS = {
    "grey": (220, 0.03, 0.58),
    "pale": (220, 0.1, 0.78),
    "green": (130, 0.25, 0.48),
    "olive": (75, 0.28, 0.48),
    "purple": (258, 0.25, 0.45),
    "charcoal": (220, 0.1, 0.25),
    "blue": (215, 0.55, 0.55),
    "maroon": (350, 0.6, 0.42),
    "brown": (25, 0.5, 0.42),
}


@dataclass(frozen=True, eq=False)
class PrintedBoard:
    sprite: Pixels
    #: The centre of each space in the sprite, indexed [row, column].
    centres: Floats
    #: The pixels between columns and between rows.
    pitch: Floats
    #: The width and height of a card in pixels.
    card: Floats
    layout: Layout
    style: CardStyle


def shuffled_layout(rng: Rng) -> Layout:
    """The same cards in other places, with the corners where they belong."""
    cards = iter(rng.permutation([code for row in LAYOUT for code in row if code != "**"]))
    return [[code if code == "**" else str(next(cards)) for code in row] for row in LAYOUT]


def _banner(rng: Rng, length: int, depth: int, ground: Paint, paper: Paint) -> Pixels:
    banner = plain(length, depth, ground)
    write(banner, "SEQUENCE", (length / 2, depth / 2), min(depth * 0.6, 30), paper, rng.uniform(0.08, 0.18))
    for share, words in ((0.16, "TWO EYES: WILD"), (0.84, "ONE EYE: REMOVE")):
        x, y = length * share, depth / 2
        stroke(banner, rounded(x - 70, y - 11, x + 70, y + 11, 10), paper, rng.uniform(1, 2), closed=True)
        write(banner, words, (x, y), 9, paper, 0.15)
    return banner


def _draw_ground(rng: Rng, ground: Paint, paper: Paint, low: Floats, high: Floats) -> tuple[Pixels, Pixels]:
    """The bare board round the box from `low` to `high`, and its mask."""
    sheet = plain(*SHEET, ground)
    (left, top), (right, bottom) = low.astype(int), high.astype(int)
    depth = int(RESOLUTION * rng.uniform(0.75, 1.4))
    margin = (rng.random(2) ** 2 * 0.5 - 0.06) * RESOLUTION
    banners = rng.choice(3, p=[0.5, 0.2, 0.3])
    if banners == 0:
        banner = _banner(rng, bottom - top, depth, ground, paper)
        sheet[top:bottom, left - depth : left] = np.rot90(banner, -1)
        sheet[top:bottom, right : right + depth] = np.rot90(banner)
        margin[0] += depth
    elif banners == 1:
        banner = _banner(rng, right - left, depth, ground, paper)
        sheet[top - depth : top, left:right] = np.rot90(banner, 2)
        sheet[bottom : bottom + depth, left:right] = banner
        margin[1] += depth
    edge = rounded(*(low - margin), *(high + margin), rng.uniform(1, 14))  # type: ignore[call-arg]
    if rng.random() < 0.35:
        stroke(sheet, edge, shade(ground, 0.2), rng.uniform(2, 12), closed=True)
    mask = np.zeros(sheet.shape[:2], np.uint8)
    fill(mask, edge, (255,))
    return sheet, mask


def _crease(rng: Rng, sprite: Pixels, centres: Floats, height: float) -> tuple[Pixels, Floats]:
    """Moves the print as a fold and wrinkles would, by about `height` columns."""
    coarse = SHEET[0] // 8, SHEET[1] // 8
    field = np.dstack([clouds(rng, coarse, tuple(rng.integers(3, 11, 2))) for _ in "xy"]) * rng.uniform(0.15, 0.4)
    axis = rng.integers(2)
    tent = 1 - 2 * np.abs(np.linspace(-1, 1, field.shape[axis]))
    field += np.expand_dims(tent, 1 - axis)[..., None] * rng.uniform(-0.8, 0.8, 2)
    shift = cv2.resize(field.astype(np.float32) * np.float32(height * RESOLUTION), SHEET)
    moved = centres
    for _ in range(4):  # the field says where a pixel comes from, so finding where one goes takes a few steps
        x, y = np.rint(moved).astype(int).transpose(2, 0, 1)
        moved = centres - shift[y, x]
    across, down = np.meshgrid(*(np.arange(length, dtype=np.float32) for length in SHEET))
    return np.asarray(
        cv2.remap(sprite, across + shift[..., 0], down + shift[..., 1], cv2.INTER_LINEAR), np.uint8
    ), moved


def print_board(
    rng: Rng, ground_name: str, folds: float, layout: Layout = LAYOUT, engraved: bool = False
) -> PrintedBoard:
    style = CardStyle.sample(rng, engraved)
    hue, saturation, value = GROUNDS[ground_name]
    ground = hsv(hue + rng.normal(0, 12), saturation * rng.uniform(0.5, 1.4), value + rng.uniform(-0.1, 0.07))
    pitch = np.array([RESOLUTION, round(RESOLUTION * rng.uniform(1.36, 1.54))], dtype=np.float64)
    gap = RESOLUTION * rng.uniform(0.07, 0.19)
    width, height = np.rint(pitch - (gap, gap * rng.uniform(0.85, 1.5))).astype(int)
    origins = (GRID * pitch + (np.array(SHEET) - pitch * (SIDE - 1) - (width, height)) // 2).astype(int)
    low, high = origins[0, 0] - gap, origins[-1, -1] + (width + gap, height + gap)
    sheet, mask = _draw_ground(rng, ground, style.paper, low, high)

    shape = np.zeros((height, width), np.uint8)
    fill(shape, rounded(0, 0, width - 1, height - 1, rng.uniform(2, 6)), (255,))
    faces = {}
    for code in sorted({code for row in layout for code in row}):
        face = cv2.resize(draw_card(rng, style, code), (width, height), interpolation=cv2.INTER_AREA)
        faces[code] = np.where(shape[..., None] > 128, face, np.array(ground).astype(np.uint8))
    for (x, y), code in zip(origins.reshape(-1, 2), (code for row in layout for code in row), strict=True):
        sheet[y : y + height, x : x + width] = faces[code][:: rng.choice([-1, 1])]

    x, y = np.array(SHEET) / 2
    for hinge in ([(x, 0), (x, 2 * y)], [(0, y), (2 * x, y)]):
        if rng.random() < 0.5:
            stroke(sheet, hinge, mix(ground, style.paper if rng.random() < 0.5 else style.black, rng.random()), 2)
    centres = origins + np.array([width - 1, height - 1]) / 2
    sheet = mottled(sheet, clouds(rng, SHEET, tuple(rng.integers(4, 28, 2))) * np.float32(0.01 + folds * 0.2))
    sprite = cut_out(sheet, mask)
    if folds:
        sprite, centres = _crease(rng, sprite, centres, folds)
    return PrintedBoard(sprite, centres, pitch, np.array([width, height], dtype=np.float64), layout, style)
