"""Playing cards as an edition might print them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from calibration.pose import Floats, Pixels
from vision.drawn.paint import Canvas, Paint, Rng, fill, hsv, mix, oval, plain, shade, stroke, turned, write

WIDTH, HEIGHT = 100, 150  # pixels of a card before it is shrunk on to the board

_SIX = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 0.0, 1.0)]
_EIGHT = [(x, y) for x in (-1.0, 1.0) for y in (-1, -1 / 3, 1 / 3, 1)]
_FOUR = [(x, y) for x, y in _SIX if y]
_PIPS: dict[str, list[tuple[float, float]]] = {
    "A": [(0, 0)],
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _FOUR,
    "5": [*_FOUR, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}
# Some editions run the middle column past the outer ones, which makes a cluster as round as a chip.
_CLUSTERED = {
    str(6 + len(middle)): [*((x, y * 0.7) for x, y in _SIX), *((0, y) for y in middle)]
    for middle in ((-1.0, 1.0), (-1.0, 0.0, 1.0), (-1.1, -0.37, 0.37, 1.1))
}


@cache
def _suit_shapes(suit: str) -> list[Floats]:
    t = np.linspace(0, 2 * np.pi, 28)
    heart = np.column_stack([np.sin(t) ** 3 * 0.9, (5 * np.cos(2 * t) + 2 * np.cos(3 * t) - 13 * np.cos(t)) / 15 - 0.2])
    stem = np.array([(0, 0), (0.3, 1), (-0.3, 1)])
    return {
        "H": [heart],
        "D": [np.array([(0, -1.05), (0.78, 0), (0, 1.05), (-0.78, 0)])],
        "S": [heart * (1, -0.85) - (0, 0.15), stem],
        "C": [oval((0, -0.52), 0.42), oval((-0.5, 0.2), 0.42), oval((0.5, 0.2), 0.42), stem],
    }[suit]


def draw_suit(canvas: Canvas, suit: str, at: Floats, radius: float, paint: Paint, angle: float = 0) -> None:
    for shape in _suit_shapes(suit):
        fill(canvas, turned(shape, angle) * radius + at, paint)


def draw_wheel(canvas: Canvas, rng: Rng, centre: Floats, radius: float, ink: Paint, paper: Paint) -> None:
    """The poker-chip motif of a printed corner and of a white-faced chip: rings, spokes and suits."""
    fill(canvas, oval(centre, radius), ink)
    rim = rng.uniform(0.72, 0.9)
    for ring in (rim, rng.uniform(0.88, 0.97))[: rng.integers(1, 3)]:
        stroke(canvas, oval(centre, radius * ring), paper, radius * rng.uniform(0.02, 0.1), closed=True)
    spokes, start = int(rng.choice([4, 4, 4, 5, 6, 8])), rng.uniform(0, np.pi)
    petal, spoke = rng.uniform(0.15, 0.24) * (4 / spokes) ** 0.5, rng.uniform(0.02, 0.12)
    windows = rng.random() < 0.3
    for index in range(spokes):
        angle = start + index * 2 * np.pi / spokes
        at = centre + turned((0, -radius * rim * 0.66), angle)
        if windows:
            fill(canvas, turned(oval((0, 0), radius * petal * 1.45, radius * petal * 1.1), angle) + at, paper)
        draw_suit(canvas, "HSDC"[index % 4], at, radius * petal * (1 - 0.3 * windows), ink if windows else paper, angle)
        line = turned([(0, radius * 0.28), (0, radius * rim)], angle + np.pi / spokes) + centre
        stroke(canvas, line, paper, radius * spoke)
    hub = radius * rng.uniform(0.18, 0.32)
    fill(canvas, oval(centre, hub), paper)
    fill(canvas, oval(centre, hub * rng.uniform(0.2, 0.85)), mix(ink, paper, rng.uniform(0, 0.6)))
    for angle in np.linspace(0, 2 * np.pi, rng.choice([0, 0, 8, 16]), endpoint=False):
        stroke(canvas, turned([(0, radius * rim), (0, radius)], angle) + centre, paper, radius * 0.08)


@dataclass(frozen=True)
class CardStyle:
    paper: Paint
    black: Paint
    red: Paint
    robes: tuple[Paint, ...]
    pip: float  # radius in pixels
    spread: tuple[float, float]  # pixels from the card's centre to its outer pips
    index: float  # height of the rank in pixels
    court: tuple[int, int]  # half the width and height of a court card's picture
    ornate_ace: bool
    roundel: bool
    four_indices: bool
    #: Whether the court cards are finely engraved, so that from afar their robes blend into the colour of a coin.
    engraved: bool

    @classmethod
    def sample(cls, rng: Rng, engraved: bool = False) -> "CardStyle":
        u = rng.uniform
        paper = hsv(u(0, 360), u(0, 0.04), u(0.9, 1))
        black = hsv(u(200, 290), u(0, 0.5), u(0.03, 0.25))
        red = hsv(u(-14, 8), u(0.62, 0.95), u(0.62, 0.95))
        yellow, blue = hsv(u(38, 56), u(0.55, 0.95), u(0.7, 1)), hsv(u(195, 235), u(0.5, 0.95), u(0.4, 0.85))
        green = hsv(u(80, 170), u(0.4, 0.8), u(0.4, 0.7))
        robes = (red, yellow, blue, black, paper, green if rng.random() < 0.4 else red)
        spread, court = (u(14, 25), u(25, 50)), (int(u(29, 39)), int(u(52, 64)))
        return cls(
            paper,
            black,
            red,
            robes,
            min(u(9, 16), spread[1] * 0.42),
            spread,
            u(10, 19),
            court,
            u() < 0.7,
            u() < 0.7,
            u() < 0.15,
            engraved,
        )


def _engrave(half: Pixels, rng: Rng, style: CardStyle, robe: Callable[[], Paint]) -> None:
    """Covers a robe with small outlined ornaments, dulls it, and gives it a rounded or slanting outline."""
    u, (down, width) = rng.uniform, half.shape[:2]
    line = mix(style.black, style.paper, u(0, 0.4))
    for _ in range(rng.integers(20, 110)):
        ornament = u((0, down * 0.2), (width, down)) + rng.normal(0, u(2, 6), (3, 2))
        fill(half, ornament, robe())
        stroke(half, ornament[: rng.integers(2, 4)], line, 1)
    if rng.random() < 0.4:
        sash = oval((0, 0), width * u(0.15, 0.5), down * u(0.1, 0.3))[::4] * u(0.6, 1.3, (8, 1))
        fill(half, sash + np.array([width / 2, down]), shade(robe(), u(0.6, 1)))
    dull = u(0, 0.35)
    half[:] = (half * (1 - dull) + half[down // 2 :].mean(axis=(0, 1)) * dull) * u(0.8, 1)
    body = np.zeros((down, width), np.uint8)
    outline = oval((0, 0), width * u(0.42, 0.62), down * u(0.5, 1.05)) * u(0.88, 1.12, (32, 1))
    fill(body, turned(outline, u(-0.5, 0.5)) + np.array([width / 2, down]), (255,))
    half[body < 128] = style.paper
    for _ in range(rng.integers(12)):
        stroke(half, u((0, 0), (width, down / 2)) + rng.normal(0, 5, (2, 2)), line, 1)


def _court(rng: Rng, style: CardStyle) -> Pixels:
    """A two-headed figure: patches and stripes of robe under a face."""
    across, down = style.court
    half = plain(2 * across, down, style.paper)
    odds = rng.dirichlet([3, 3, 2.2, 2, 1.2, 1.2])

    def robe() -> Paint:
        return style.robes[rng.choice(len(odds), p=odds)]

    shoulder = down * rng.uniform(0.3, 0.6)
    fill(half, [(0, down), (2, shoulder), (across, down * 0.3), (2 * across - 2, shoulder), (2 * across, down)], robe())
    for _ in range(rng.integers(8, 18)):
        at = rng.uniform((0, down * 0.45), (2 * across, down * 1.1))
        patch = at + rng.normal(0, rng.uniform(5, 14), (rng.integers(3, 5), 2))
        fill(half, patch, robe())
        stroke(half, patch, robe(), rng.uniform(1, 3), closed=True)
    for _ in range(rng.integers(0, 4)):
        sash = oval((across + rng.normal(0, 8), down * rng.choice([0.3, 1])), *rng.uniform(8, across, 2))
        stroke(half, sash, robe(), rng.uniform(2, 7), closed=True)
    if style.engraved:
        _engrave(half, rng, style, robe)
    face = np.array([across + rng.uniform(-7, 7), down * 0.3])
    fill(half, oval(face, 15, 14), mix(robe(), style.paper, 0.5 * style.engraved))
    fill(half, oval(face, 9, 11), style.paper)
    stroke(half, face + rng.normal(0, 4, (4, 2)), style.black, 1)
    fill(half, face + np.array([(-12, -8), (-16, -20), (16, -20), (12, -8)]), robe())
    stroke(half, [(5, 2), (7, down)], robe(), 1 if style.engraved else 3)
    figure = np.vstack([half, half[::-1, ::-1]])
    cv2.rectangle(figure, (0, 0), (2 * across - 1, 2 * down - 1), style.robes[rng.integers(2, 4)], 1)
    return figure


def _draw_corner(card: Pixels, rng: Rng, style: CardStyle, centre: Floats) -> None:
    radius = rng.uniform(32, 44)
    if style.roundel:
        draw_wheel(card, rng, centre, radius, style.black, style.paper)
        return
    for ring in (1, rng.uniform(0.6, 0.85)):
        stroke(card, oval(centre, radius * ring), style.black, rng.uniform(1, 3), closed=True)
    write(card, "FREE", (centre[0], centre[1]), 12, style.black, 0.15)


def draw_card(rng: Rng, style: CardStyle, code: str) -> Pixels:
    card = plain(WIDTH, HEIGHT, style.paper)
    centre = np.array([WIDTH - 1, HEIGHT - 1]) / 2
    if code == "**":
        _draw_corner(card, rng, style, centre)
        return card
    rank, suit = code[:-1], code[-1]
    ink = style.red if suit in "HD" else style.black
    write(card, rank, (11, 6 + style.index / 2), style.index * (0.75 if rank == "10" else 1), ink, 0.12)
    draw_suit(card, suit, np.array([10, style.index + 16]), style.index * 0.36, ink)
    card = np.minimum(card, card[::-1, ::-1])
    if style.four_indices:
        card = np.minimum(card, card[::-1])
    if rank not in _PIPS:
        across, down = style.court
        card[HEIGHT // 2 - down : HEIGHT // 2 + down, WIDTH // 2 - across : WIDTH // 2 + across] = _court(rng, style)
        for side in (-1, 1):
            draw_suit(card, suit, centre + side * np.array([across - 10, down - 13]), 8, ink)
    elif code == "AS" and style.ornate_ace:
        radius = rng.uniform(22, 36)
        draw_suit(card, suit, centre, radius, ink)
        for _ in range(rng.integers(2, 6)):
            stroke(card, oval(centre + rng.normal(0, 4, 2), *rng.uniform(3, radius / 2, 2)), style.paper, 1, True)
    else:
        for pip in _CLUSTERED[rank] if rank in _CLUSTERED and rng.random() < 0.3 else _PIPS[rank]:
            draw_suit(card, suit, centre + np.multiply(pip, style.spread), style.pip, ink, np.pi * (pip[1] > 0))
    return card
