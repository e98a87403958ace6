"""What people play when a chip is lost: poker chips, draughts, buttons and coins."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.pose import Floats, Pixels
from vision.drawn.paint import (
    Paint,
    Rng,
    any_paint,
    clouds,
    fill,
    hsv,
    middle,
    mix,
    mottled,
    oval,
    shade,
    stroke,
    turned,
    write,
)

Range = tuple[float, float]
#: Marks a face, which is plain in the given paint, within a radius of its middle.
Design = Callable[[Pixels, Rng, float, Paint], None]

_WHITE = (255, 255, 255)


def _relief(rng: Rng, paint: Paint) -> Paint:
    """The paint of a ridge that catches the light, or of a groove."""
    return shade(paint, rng.uniform(0.6, 1)) if rng.random() < 0.5 else mix(paint, _WHITE, rng.uniform(0, 0.16))


def _round(rng: Rng, centre: Floats, radius: float, count: int) -> list[Floats]:
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False) + rng.uniform(0, 7)
    return [centre + turned((0, radius), angle) for angle in angles]


def poker_chip(face: Pixels, rng: Rng, radius: float, paint: Paint) -> None:
    """Spots round the edge, and perhaps dice between them, a dashed ring and a label."""
    centre, count = np.array(middle(face)), int(rng.choice([4, 6, 6, 8, 8, 12]))
    mark = hsv(rng.uniform(0, 360), rng.uniform(0, 0.1), rng.uniform(0.75, 1))
    if min(paint) > 170:
        mark = shade(any_paint(rng), 0.7)
    inner, width, dice = rng.uniform(0.7, 0.88), rng.uniform(0.25, 1.3) / count, rng.random() < 0.4
    bar = np.array([(-width, inner), (width, inner), (width, 1.1), (-width, 1.1)])
    spot = bar if rng.random() < 0.65 else oval((0, rng.uniform(0.82, 0.95)), rng.uniform(0.07, 0.15))
    for angle in np.linspace(0, 2 * np.pi, count, endpoint=False):
        fill(face, turned(spot * radius, angle) + centre, mark)
        if dice:
            fill(face, oval(turned((0, 0.85 * radius), angle + np.pi / count) + centre, 0.05 * radius), mark)
    stroke(face, oval(centre, radius * rng.uniform(0.5, 0.68)), _relief(rng, paint), 2, closed=True)
    if rng.random() < 0.35:
        for dash in oval(centre, radius * rng.uniform(0.55, 0.66)).reshape(-1, 2, 2):
            stroke(face, dash, mark, 2)
    if rng.random() < 0.2:
        fill(face, oval(centre, radius * rng.uniform(0.3, 0.55)), mark)
        write(face, str(rng.choice([1, 5, 25, 50])), middle(face), radius * 0.35, shade(paint, 0.6), 0.15)


def counter(face: Pixels, rng: Rng, radius: float, paint: Paint) -> None:
    """A draught with its ridges, or a plain tiddlywink."""
    for ring in rng.uniform(0.2, 0.92, rng.integers(5)):
        stroke(face, oval(middle(face), radius * ring), _relief(rng, paint), rng.uniform(1, 5), closed=True)


def button(face: Pixels, rng: Rng, radius: float, paint: Paint) -> None:
    stroke(face, oval(middle(face), radius * rng.uniform(0.65, 0.88)), _relief(rng, paint), 4, closed=True)
    hole = shade(_WHITE, rng.uniform(0.05, 0.7))
    for at in _round(rng, np.array(middle(face)), radius * rng.uniform(0.18, 0.3), int(rng.choice([2, 4]))):
        fill(face, oval(at, radius * 0.09), hole)


def coin(face: Pixels, rng: Rng, radius: float, paint: Paint) -> None:
    """A raised rim, lettering and a head or a number, all of which may be worn away."""
    centre, wear = np.array(middle(face)), rng.random() ** 2
    dark, light = mix(shade(paint, 0.55), paint, wear), mix(paint, _WHITE, 0.3 * (1 - wear))
    stroke(face, oval(centre, radius * rng.uniform(0.85, 0.95)), dark if rng.random() < 0.7 else light, 3, closed=True)
    for at in _round(rng, centre, radius * 0.72, 22)[: rng.integers(23)]:
        stroke(face, at + rng.normal(0, 0.05 * radius, (3, 2)), dark, 1)
    if rng.random() < 0.6:
        head = centre + oval((0, 0), 0.38 * radius, 0.5 * radius)[::2] * rng.uniform(0.75, 1.15, (16, 1))
        fill(face, head + 2, dark)
        fill(face, head, mix(paint, light, rng.random()))
    else:
        write(face, str(rng.choice([1, 2, 5, 10, 20])), middle(face), radius * 0.6, dark, 0.15)
    tarnish = clouds(rng, face.shape[1::-1], (7, 7)) * rng.uniform(0, 0.1) * (1 - wear)
    shine = cv2.resize(rng.normal(0, 0.2 * rng.random(), (2, 2)), face.shape[1::-1])
    face[:] = mottled(face, (tarnish + shine).astype(np.float32))


#: The radius and the thickness of each design, as shares of a chip's.
SHAPES: dict[Design, tuple[Range, Range]] = {
    poker_chip: ((0.88, 1.25), (0.8, 1.4)),
    counter: ((0.7, 1.15), (0.6, 1.8)),
    button: ((0.6, 1.05), (0.6, 1.2)),
    coin: ((0.6, 1.05), (0.4, 0.9)),
}


@dataclass(frozen=True)
class Material:
    hue: Range  # degrees
    saturation: Range
    value: Range
    designs: tuple[Design, ...] = (poker_chip, poker_chip, counter, counter, button)

    def paint(self, rng: Rng) -> Paint:
        return hsv(rng.uniform(*self.hue), rng.uniform(*self.saturation), rng.uniform(*self.value))


#: The discs that are no side's chip, by name.
DISCS = {
    "black": Material((0, 360), (0, 0.28), (0.04, 0.24)),
    # Black plastic often photographs bluish. Without a poker chip's spots it would be a navy chip.
    "slate": Material((195, 240), (0.15, 0.52), (0.12, 0.33), (poker_chip,)),
    "white": Material((20, 70), (0, 0.16), (0.82, 1)),
    "grey": Material((0, 360), (0, 0.08), (0.28, 0.7)),
    "orange": Material((19, 38), (0.75, 1), (0.8, 1)),
    "yellow": Material((42, 62), (0.55, 1), (0.75, 1)),
    "purple": Material((268, 305), (0.45, 0.9), (0.35, 0.8)),
    "pink": Material((312, 340), (0.28, 0.55), (0.85, 1)),
    "brown": Material((18, 38), (0.4, 0.8), (0.25, 0.8), (poker_chip, counter, counter, button)),
    "copper": Material((15, 30), (0.42, 0.78), (0.35, 0.85), (coin,)),
    "silver": Material((20, 240), (0, 0.09), (0.42, 0.85), (coin,)),
    "brass": Material((38, 54), (0.35, 0.75), (0.5, 0.88), (coin,)),
}
#: Discs from another game that do pass for a side's chips.
LOOKALIKES = {
    "B": Material((189, 228), (0.65, 1), (0.45, 0.92)),
    "G": Material((105, 165), (0.55, 1), (0.3, 0.78)),
    "R": Material((-12, 7), (0.7, 1), (0.55, 0.98)),
}
