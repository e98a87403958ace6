"""A box's chips, and how they lie on the board."""

from dataclasses import dataclass, replace
from enum import Enum

import cv2
import numpy as np

from calibration.pose import Floats, Pixels
from vision.drawn.cards import draw_suit, draw_wheel
from vision.drawn.discs import DISCS, LOOKALIKES, SHAPES, Material
from vision.drawn.paint import (
    Canvas,
    Paint,
    Rng,
    clouds,
    cut_out,
    fill,
    hsv,
    middle,
    mix,
    mottled,
    oval,
    paste,
    placing,
    plain,
    shade,
    shadow_of,
    stroke,
    turned,
)

_RADIUS = 44  # pixels of a face before it is shrunk to size
_ROOM = 56  # half the sprite's side: the face, or its soft shadow


class ChipStyle(Enum):
    SOLID = "solid"
    WHITE_FACED = "white-faced"
    #: White-faced chips, some flipped to their solid backs.
    MIXED = "mixed"
    #: Solid with a pale star. Kept out of training, to measure a style that the networks never met.
    STARRED = "starred"
    #: Poker chips, counters or buttons in the sides' colours.
    BORROWED = "borrowed"
    #: White-faced with fine, dull lines. Only their pattern tells the blue ones from silver coins.
    ETCHED = "etched"


def chip_paint(rng: Rng, colour: str, depth: float) -> Paint:
    """`depth` runs from 0, royal blue or bright green, to 1, navy or nearly black."""
    u = rng.uniform
    if colour == "B":
        return hsv(u(202, 228) + 10 * depth, u(0.7, 1) - 0.12 * depth, 0.85 - 0.6 * depth)
    if colour == "G":
        return hsv(u(120, 168), u(0.65, 1), 0.72 - 0.53 * depth)
    return hsv(u(-14, 6), u(0.7, 0.98), 0.95 - 0.42 * depth)


def _ink(rng: Rng, colour: str, depth: float) -> Paint:
    """The lines of a white-faced chip. Navy ones photograph nearly grey, so makers keep the green ones bright."""
    paint = chip_paint(rng, colour, depth * (0.6 if colour == "G" else 1))
    return mix(paint, (48, 38, 38), max(0, rng.uniform(-0.6, 0.85)) * depth) if colour == "B" else paint


def _dull_ink(rng: Rng, colour: str) -> Paint:
    u = rng.uniform
    if colour == "B":
        return hsv(u(215, 255), u(0.18, 0.6), u(0.15, 0.42))
    return hsv(u(135, 170), u(0.55, 1), u(0.3, 0.65)) if colour == "G" else hsv(u(-14, 6), u(0.55, 0.9), u(0.42, 0.8))


def _etch(face: Pixels, rng: Rng, ink: Paint, white: Paint) -> None:
    """Fine rings round a wheel of windows, each with a suit in it."""
    u, centre = rng.uniform, np.array(middle(face))
    wheel, line, count = _RADIUS * u(0.6, 0.8), mix(white, ink, u(0, 0.3)), int(rng.choice([4, 4, 5]))
    face[:] = line
    for ring in np.linspace(_RADIUS * u(0.9, 1), wheel, rng.integers(1, 3), endpoint=False):
        stroke(face, oval(centre, ring), mix(ink, line, u(0, 0.5)), u(1, 2.5), closed=True)
    fill(face, oval(centre, wheel), ink)
    window, spoke, suit = wheel * np.array([u(0.22, 0.34), u(0.15, 0.24)]), u(1, 6), wheel * u(0.01, 0.1)
    for index, angle in enumerate(np.linspace(0, 2 * np.pi, count, endpoint=False)):
        at = centre + turned((0, -0.65 * wheel), angle)
        fill(face, turned(oval((0, 0), *window), angle) + at, white)
        draw_suit(face, "HSDC"[index % 4], at, suit, ink, angle)
        stroke(face, turned([(0, 0), (0, -wheel)], angle + np.pi / count) + centre, mix(line, ink, 0.2), spoke)
    fill(face, oval(centre, wheel * u(0.2, 0.36)), line)
    fill(face, oval(centre, wheel * u(0.06, 0.2)), ink)


def _face(rng: Rng, paint: Paint, style: ChipStyle) -> Pixels:
    centre = np.array([_ROOM - 0.5] * 2)
    face = plain(2 * _ROOM, 2 * _ROOM, paint)
    white = hsv(rng.uniform(0, 360), rng.uniform(0, 0.05), rng.uniform(0.74, 1))
    if style is ChipStyle.WHITE_FACED:
        ink, radius = mix(paint, white, rng.uniform(0, 0.2)), _RADIUS * rng.uniform(0.88, 1.04)
        draw_wheel(face, rng, centre, radius, *((ink, white) if rng.random() < 0.75 else (white, ink)))
    elif style is ChipStyle.ETCHED:
        _etch(face, rng, paint, white)
    elif style is ChipStyle.STARRED:
        star = [turned((0, _RADIUS * (0.6, 0.25)[point % 2]), point * np.pi / 5) for point in range(10)]
        fill(face, star + centre, mix(paint, white, 0.5))
    else:
        relief = shade(paint, rng.uniform(0.7, 1)) if rng.random() < 0.5 else mix(paint, white, rng.uniform(0, 0.16))
        draw_wheel(face, rng, centre, _RADIUS * 0.95, paint, relief)
        if rng.random() < 0.15:  # the side that marks a Sequence
            stroke(face, oval(centre, _RADIUS * rng.uniform(0.5, 0.9)), white, rng.uniform(2, 7), closed=True)
    return mottled(face, clouds(rng, (2 * _ROOM, 2 * _ROOM), (3, 3)) * np.float32(rng.uniform(0, 0.1)))


@dataclass(frozen=True, eq=False)
class _Chip:
    face: Pixels
    shadow: Pixels
    rim: Paint
    radius: float  # board pixels
    thickness: float = 1  # as a share of a box chip's

    def swept(self, at: Floats, lean: Floats) -> Floats:
        """The outline of its disc as it moves by `lean`."""
        ring = oval((0, 0), self.radius - 0.5)
        return np.asarray(at + ring + (ring @ lean > 0)[:, None] * lean * self.thickness)


def _chip(rng: Rng, paint: Paint, style: ChipStyle, radius: float, rim_light: float) -> _Chip:
    face = _face(rng, paint, style)
    rim = shade(paint, rng.uniform(0.5, 0.95))
    if style is ChipStyle.ETCHED:
        rim = mix(rim, (200, 200, 200), rng.uniform(0, 0.6))
    elif style is ChipStyle.WHITE_FACED and rng.random() < 0.5:
        rim = mix(rim, (200, 200, 200), rng.uniform(0, 0.3))
    return _finished(rng, face, paint, shade(rim, rim_light), radius)


def _discs(rng: Rng, material: Material, radius: float, rim_light: float) -> list[_Chip]:
    """A few of one kind, each turned and lit in its own way."""
    paint, design = material.paint(rng), material.designs[rng.integers(len(material.designs))]
    size, thickness = (rng.uniform(*shares) for shares in SHAPES[design])
    face, rim = plain(2 * _ROOM, 2 * _ROOM, paint), shade(paint, rng.uniform(0.5, 0.95) * rim_light)
    design(face, rng, _RADIUS, paint)
    lights = (clouds(rng, (2 * _ROOM, 2 * _ROOM), (3, 3)) * np.float32(rng.uniform(0, 0.1)) for _ in range(3))
    discs = (_finished(rng, mottled(face, light), paint, rim, radius * size) for light in lights)
    return [replace(disc, thickness=thickness) for disc in discs]


def _finished(rng: Rng, face: Pixels, paint: Paint, rim: Paint, radius: float) -> _Chip:
    mask = np.zeros((2 * _ROOM, 2 * _ROOM), np.uint8)
    fill(mask, oval(middle(mask), _RADIUS), (255,))
    if rng.random() < 0.3:
        glint = oval(middle(mask), _RADIUS * rng.uniform(0.8, 0.98))[: rng.integers(3, 12)]
        stroke(face, glint, mix(paint, (255, 255, 255), rng.uniform(0.2, 0.7)), 3)
    side = round(2 * _ROOM * radius / _RADIUS)
    sprite = np.asarray(cv2.resize(cut_out(face, mask), (side, side), interpolation=cv2.INTER_AREA), np.uint8)
    shadow = shadow_of(sprite, rng.uniform(0.05, 0.5), rng.uniform(1.5, 4) * radius / _RADIUS)
    turn = placing(middle(sprite), middle(sprite), 1, rng.uniform(0, 7))[:2]
    face = np.asarray(cv2.warpAffine(sprite, turn, (side, side), flags=cv2.INTER_CUBIC), np.uint8)
    return _Chip(face, shadow, rim, radius)


@dataclass(frozen=True, eq=False)
class ChipSet:
    #: A few chips of each colour, at the board's resolution. Discs that are not from the box join on first use.
    chips: dict[str, list[_Chip]]
    radius: float
    #: Where a chip's shadow lies beside it, in radii.
    shadow: Floats
    #: How much of the board's sheen a face mirrors, and how much is left where the board mirrors a rim.
    gloss: tuple[float, float]
    rim_light: float
    #: What the discs that are not from the box are drawn from.
    seed: int

    @classmethod
    def sample(cls, rng: Rng, style: ChipStyle, depth: float, radius: float, backlit: bool) -> "ChipSet":
        shadow, own = rng.uniform(-0.16, 0.16, 2), rng.spawn(1)[0]
        rim_light = own.uniform(0.2, 0.8) if backlit else own.uniform(0.35, 1)
        faces = [ChipStyle.WHITE_FACED] * 2 + [ChipStyle.SOLID] if style is ChipStyle.MIXED else [style] * 3
        gloss, chips = (own.uniform(0.2, 0.9), own.uniform(0.05, 0.9)), {}
        for colour in "BGR" * (style is not ChipStyle.BORROWED):
            own_depth = float(np.clip(depth + rng.uniform(-0.25, 0.25), 0, 1))
            paint = _dull_ink(rng, colour) if style is ChipStyle.ETCHED else chip_paint(rng, colour, own_depth)
            ink = _ink(rng, colour, own_depth)
            chips[colour] = [
                _chip(rng, ink if face is ChipStyle.WHITE_FACED else paint, face, radius, rim_light) for face in faces
            ]
        return cls(chips, radius, shadow, gloss, rim_light, int(own.integers(1 << 62)))

    def _chip(self, colour: str, variant: int) -> _Chip:
        if colour not in self.chips:
            rng = np.random.default_rng([self.seed, *colour.encode()])
            self.chips[colour] = _discs(rng, (DISCS | LOOKALIKES)[colour], self.radius, self.rim_light)
        return self.chips[colour][variant % len(self.chips[colour])]

    def sprite(self, colour: str, variant: int) -> Pixels:
        return self._chip(colour, variant).face

    def put(self, canvas: Canvas, colour: str, at: Floats, variant: int, lean: Floats) -> None:
        """`lean` is how far a chip's thickness puts its face from its base."""
        chip = self._chip(colour, variant)
        paste(canvas, chip.shadow, placing(middle(chip.shadow), at + self.shadow * self.radius, 1))
        fill(canvas, chip.swept(at, lean), (*chip.rim, 255))
        paste(canvas, chip.face, placing(middle(chip.face), at + lean * chip.thickness, 1))

    def dull(self, gloss: Canvas, colour: str, at: Floats, lean: Floats) -> None:
        """Marks a chip in a map of gloss. Its rim faces the lens, and so mirrors none of the light opposite."""
        chip, (face, reflection) = self._chip(colour, 0), self.gloss
        fill(gloss, chip.swept(at, -0.7 * lean), (255 * reflection,))
        fill(gloss, chip.swept(at, lean), (0,))
        fill(gloss, oval(at + lean * chip.thickness, chip.radius - 0.5), (255 * face,))
