"""An arm reaching over the table."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.pose import Floats, Pixels
from vision.drawn.boards import RESOLUTION
from vision.drawn.camera import Viewpoint
from vision.drawn.chips import chip_paint
from vision.drawn.paint import (
    Canvas,
    Paint,
    Rng,
    any_paint,
    clouds,
    cut_out,
    fill,
    middle,
    mix,
    mottled,
    oval,
    paste,
    placing,
    plain,
    shade,
    shadow_of,
    skin_paint,
    stroke,
    turned,
)

_UNIT = 26  # pixels of the sprite to a column
_SIZE = (8 * _UNIT, 26 * _UNIT)
_KNUCKLES = np.array([4.0, 4.2]) * _UNIT
_NEAREST = 0.25  # of the distance to the board; what is nearer to the lens is left out


def _sleeve(rng: Rng) -> Pixels:
    """Cloth, as often as not in a chip's colour."""
    paint = chip_paint(rng, "BGR"[rng.integers(3)], rng.random()) if rng.random() < 0.55 else any_paint(rng)
    cloth, trim = plain(*_SIZE, paint), any_paint(rng)
    pattern, step = rng.random(), int(rng.uniform(0.3, 1.6) * _UNIT)
    if pattern < 0.2:
        for y in range(0, _SIZE[1], step):
            stroke(cloth, [(0, y), (_SIZE[0], y)], trim, step * 0.3)
    elif pattern < 0.3:
        for at in rng.uniform((0, 0), _SIZE, (140, 2)):
            fill(cloth, oval(at, step * 0.3), trim)
    folds = clouds(rng, _SIZE, (int(rng.integers(4, 30)), int(rng.integers(8, 90))))
    return mottled(cloth, folds * np.float32(rng.uniform(0.02, 0.16)))


def _draw_hand(rng: Rng, canvas: Pixels, mask: Pixels, skin: Paint) -> Floats:
    """Draws the fingers, palm and forearm. Returns the tip of the first finger."""
    spread, width = rng.uniform(0, 0.26), rng.uniform(0.42, 0.6) * _UNIT
    curled, painted = rng.random() < 0.35, rng.random() < 0.4
    fingers = [
        (-1.0, 1.9, 2.0, -0.45),
        (-0.75, 0.2, 2.5, 0),
        (-0.25, 0, 2.7, 0),
        (0.27, 0.1, 2.5, 0),
        (0.75, 0.4, 2, 0),
    ]
    tips = []
    for index, (x, y, length, splay) in enumerate(fingers):
        root = _KNUCKLES + np.array([x, y]) * _UNIT
        reach = length * rng.uniform(0.85, 1.1) * (0.45 if curled and index > 1 else 1) * _UNIT
        tip = root + turned((0, -reach), (index - 2) * spread + splay + rng.normal(0, 0.05))
        stroke(canvas, [root, tip], shade(skin, rng.uniform(0.6, 0.9)), width + 2)
        stroke(canvas, [root, tip], skin, width * 0.7)
        stroke(mask, [root, tip], (255,), width)
        nail = any_paint(rng) if painted else mix(skin, (225, 215, 245), 0.4)
        if painted and rng.random() < 0.6:
            nail = chip_paint(rng, "BGRR"[rng.integers(4)], rng.random() / 2)
        fill(canvas, oval(tip, width * 0.36, width * 0.5), nail)
        tips.append(tip)
    wrist = rng.uniform(0.7, 0.95)
    outline = [(-1.05, 0), (1, 0.2), (1.25, 1.6), (wrist, 3), (1.3, 22), (-1.3, 22), (-wrist, 3), (-1.35, 1.9)]
    fill(canvas, np.array(outline) * _UNIT + _KNUCKLES, skin)
    fill(mask, np.array(outline) * _UNIT + _KNUCKLES, (255,))
    return np.asarray(tips[1])


@dataclass(frozen=True, eq=False)
class DrawnArm:
    sprite: Pixels
    shadow: Pixels
    fingertip: Floats
    #: Board pixels to a pixel of the sprite.
    scale: float
    shadow_offset: Floats
    #: Radians by which the arm rises from its fingertip. None for one that lies flat on the board.
    slope: float | None

    @classmethod
    def sample(cls, rng: Rng, raised: bool = False) -> "DrawnArm":
        skin = skin_paint(rng)
        canvas, mask = plain(*_SIZE, skin), np.zeros(_SIZE[::-1], np.uint8)
        fingertip = _draw_hand(rng, canvas, mask, skin)
        roundness = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L1, 3) / (0.5 * _UNIT), 1) - 1
        tones = clouds(rng, _SIZE, (12, 36)) * rng.uniform(0.01, 0.07) + roundness * rng.uniform(0, 0.3)
        canvas = mottled(canvas, tones.astype(np.float32))
        if rng.random() < 0.8:
            cuff, half, sleeve = rng.uniform(2.6, 6), rng.uniform(1.1, 1.6), np.zeros_like(mask)
            outline = np.array([(-half, cuff), (half, cuff + rng.uniform(-0.3, 0.3)), (2, 22), (-2, 22)])
            fill(sleeve, outline * _UNIT + _KNUCKLES, (255,))
            canvas, mask = np.where(sleeve[..., None] > 128, _sleeve(rng), canvas), np.maximum(mask, sleeve)
        sprite = cut_out(canvas, mask)
        if rng.random() < 0.5:
            sprite, fingertip = np.ascontiguousarray(sprite[:, ::-1]), np.array([_SIZE[0] - fingertip[0], fingertip[1]])
        shadow = shadow_of(sprite, rng.uniform(0.1, 0.45), rng.uniform(2, 6))
        scale = RESOLUTION / _UNIT * rng.uniform(0.7, 1.3)
        offset = rng.uniform(-0.6, 0.6, 2) * RESOLUTION
        return cls(sprite, shadow, fingertip, scale, offset, rng.uniform(0.1, 0.8) if raised else None)

    def _placing(self, viewpoint: Viewpoint, at: Floats, angle: float, height: float) -> Floats:
        """The homography from the sprite to the frame."""
        if self.slope is None:
            return viewpoint.view @ placing(self.fingertip, at, self.scale, angle)
        tip = np.append(at, height + RESOLUTION / 4)
        sight = (viewpoint.eye - tip) / np.linalg.norm(viewpoint.eye - tip)
        along = np.append(turned((0, np.cos(self.slope)), angle), np.sin(self.slope))
        # An arm is round, so it shows the lens its full width, and some of its length even when it points there.
        along -= 0.6 * (along @ sight) * sight
        axes = [axis / np.linalg.norm(axis) for axis in (np.cross(along, sight), along)]
        plane = np.vstack([np.column_stack([*axes, tip]), (0, 0, 1)])
        return np.asarray(viewpoint.view @ viewpoint.flattening @ plane @ placing(self.fingertip, (0, 0), self.scale))

    def cast_shadow(self, canvas: Canvas, view: Floats, at: Floats, angle: float) -> None:
        homography = view @ placing(self.fingertip, at + self.shadow_offset, self.scale, angle)
        paste(canvas, _before_lens(self.shadow, homography), homography)

    def reach(
        self,
        canvas: Canvas,
        viewpoint: Viewpoint,
        at: Floats,
        angle: float,
        mask: Canvas | None = None,
        height: float = 0,
        chip: Pixels | None = None,
        grip: ArrayLike = (0, 0),
    ) -> None:
        """Draws the arm with its fingertip `height` above a board pixel. At `angle` 0 it comes from beyond row 10.

        It holds the sprite `chip`, `grip` board pixels from the fingertip.
        """
        homography = self._placing(viewpoint, at, angle, height)
        if homography[2] @ (*self.fingertip, 1) < _NEAREST:
            return
        if chip is not None:
            held = self.fingertip + np.asarray(grip) / self.scale
            paste(canvas, chip, homography @ placing(middle(chip), held, 1.08 / self.scale), mask)
        paste(canvas, _before_lens(self.sprite, homography), homography, mask)


def _before_lens(sprite: Pixels, homography: Floats) -> Pixels:
    """An arm's sprite, cut off where it comes too near to the lens."""
    height, width = sprite.shape[:2]
    depths = np.arange(height) * homography[2, 1] + homography[2, 2] + min(0, width * homography[2, 0])
    return sprite[: max(1, int(np.cumprod(depths > _NEAREST).sum()))]
