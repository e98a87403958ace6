"""How a camera sees the table: its viewpoint, the light, the lens and the sensor."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.network import Singles
from calibration.pose import Floats, Pixels, project
from vision.drawn.conditions import Conditions
from vision.drawn.paint import Rng, clouds, fill, placing, turned

Size = tuple[int, int]

_COARSE = 8  # light varies slowly, so it is worked out on a grid this many pixels apart


@dataclass(frozen=True, eq=False)
class Viewpoint:
    #: The homography from board pixels to the frame.
    view: Floats
    #: Where the lens is, in board pixels: x, y and the height above the table.
    eye: Floats

    @property
    def flattening(self) -> Floats:
        """The 3 x 4 matrix that sends a point above the table to the point on the table that it hides."""
        x, y, height = self.eye
        return np.array([(1, 0, -x / height, 0), (0, 1, -y / height, 0), (0, 0, -1 / height, 1)])

    def lean(self, at: Floats, height: float) -> Floats:
        """How far from a point on the table something `height` above it appears."""
        return np.asarray((at - self.eye[:2]) * height / (self.eye[2] - height))

    def moved(self, motion: Floats) -> "Viewpoint":
        """The viewpoint after the board has been moved rigidly on the table."""
        eye = project(np.linalg.inv(motion).astype(np.float64), self.eye[:2])
        return Viewpoint(self.view @ motion, np.append(eye, self.eye[2]))


def aim(rng: Rng, conditions: Conditions, outline: Floats, size: Size) -> Viewpoint:
    """A viewpoint from which `outline` spans the wanted share of the frame."""
    span, lengths = float(np.ptp(outline, axis=0).max()), rng.uniform(1.05, 2.2)
    tilt, turn = np.radians([conditions.tilt, conditions.turn])
    distance = span * (conditions.distance or lengths)
    table = placing(outline.mean(axis=0), (0, 0), 1, turn)
    view = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]]) @ table
    view = np.diag([-1.0 if conditions.mirrored else 1, 1, 1]) @ placing((0, 0), (0, 0), 1, rng.normal(0, 0.04)) @ view
    seen = project(view, outline)
    extent = np.ptp(seen, axis=0)
    scale = float((np.array(size) / extent).min()) * conditions.fill
    centre = np.array(size) / 2 + (np.array(size) - extent * scale) * rng.uniform(-0.35, 0.35, 2)
    foot = outline.mean(axis=0) + turned((0, distance * np.sin(tilt)), -turn)
    framing = placing(seen.min(axis=0) + extent / 2, centre, scale)
    return Viewpoint(framing @ view, np.append(foot, distance * np.cos(tilt)))


def _undistorted(points: Floats, lens: float, size: Size) -> Floats:
    centre = np.array(size) / 2
    reach = ((points - centre) ** 2).sum(axis=-1, keepdims=True) / (centre**2).sum()
    return np.asarray(centre + (points - centre) * (1 + lens * reach))


def distort_points(points: Floats, lens: float, size: Size) -> Floats:
    moved = points
    for _ in range(40):
        inside = np.clip(moved, -np.array(size) * 0.2, np.array(size) * 1.2)  # the model holds only near the frame
        moved = (moved + points - (_undistorted(inside, lens, size) - inside)) / 2
    return moved


def _coarse_grid(size: Size) -> Floats:
    counts = [length // _COARSE for length in size]
    axes = [(np.arange(count) + 0.5) * length / count - 0.5 for count, length in zip(counts, size, strict=True)]
    return np.asarray(np.dstack(np.meshgrid(*axes)), np.float64)


def distort(pixels: Pixels, lens: float) -> Pixels:
    if not lens:
        return pixels
    size = pixels.shape[1], pixels.shape[0]
    across, down = cv2.split(cv2.resize(_undistorted(_coarse_grid(size), lens, size).astype(np.float32), size))
    return np.asarray(cv2.remap(pixels, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), np.uint8)


def _sheen(rng: Rng, strength: float, size: Size, board: Floats) -> Singles:
    """The mirror image of a window or lamp, smeared over the far rows and speckled by the board's linen finish."""
    low, extent = board.min(axis=0), np.ptp(board, axis=0)
    centre = low + extent * (rng.uniform(0.2, 0.8), rng.uniform(-0.3, 0.5))
    spread = extent * (rng.uniform(0.1, 0.45), rng.uniform(0.4, 1.5))
    reach = ((turned(_coarse_grid(size) - centre, rng.normal(0, 0.15)) / spread) ** 2).sum(axis=-1)
    level = cv2.resize((strength / (1 + reach / 2) ** 3).astype(np.float32), size)
    speckle = clouds(rng, size, (int(size[0] / rng.uniform(1.2, 4)), int(size[1] / rng.uniform(1, 2))))
    return np.asarray(level * np.maximum(1 + speckle * np.float32(rng.uniform(0, 0.14)), 0), np.float32)


def banding(height: int, depth: float, count: float, phase: float) -> Floats:
    """What each row of pixels keeps of a flickering lamp's light, with `count` bands down the frame."""
    return np.asarray(1 - depth * (1 + np.sin(2 * np.pi * count * np.arange(height) / height + phase)) / 2)


@dataclass(frozen=True, eq=False)
class Light:
    #: What each pixel is multiplied by, with 128 for 1.
    gain: Pixels
    #: What glare and haze add to each pixel.
    veil: Pixels
    #: The light that full gloss mirrors at each pixel, with 1 for full scale, and the colour of that light.
    sheen: Singles | None
    sheen_tint: Floats

    @classmethod
    def sample(cls, rng: Rng, conditions: Conditions, size: Size, board: Floats) -> "Light":
        """`board` has pixels on the board, for the glare and the shadow to fall on."""
        grid, span = _coarse_grid(size), float(np.ptp(board, axis=0).mean())
        cells = grid.shape[1], grid.shape[0]
        level = np.clip(1 + clouds(rng, cells, (3, 3)) * rng.uniform(0.02, 0.12), 0.6, 1.15)
        shadow = np.zeros(grid.shape[:2], np.uint8)
        fill(shadow, (rng.choice(board) + rng.normal(0, span / 2.5, (4, 2))) / _COARSE, (255,))
        level *= 1 - conditions.shadow * cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.4, 5)) / 255
        own = rng.spawn(1)[0]
        level *= banding(len(level), conditions.bands, own.uniform(1.5, 7), own.uniform(0, 7))[:, None]
        warmth = conditions.warmth
        tint = np.array([1 - 0.5 * warmth, 1 - 0.18 * warmth, 1]) * rng.uniform(0.95, 1.05, 3)
        tint /= tint.max()
        spot = turned(grid - rng.choice(board), rng.uniform(0, np.pi)) / (span * rng.uniform(0.04, 0.22, 2))
        glare = conditions.glare * np.exp(-(spot**2).sum(axis=-1))
        haze = rng.uniform(0, 0.1) * conditions.brightness
        gain = (level * conditions.brightness - haze)[..., None] * tint * 128
        veil = (glare[..., None] * (1 - (1 - tint) * own.uniform(0, 0.7)) + haze * tint) * 255
        gain, veil = (cv2.resize(np.clip(part, 0, 255).astype(np.uint8), size) for part in (gain, veil))
        sheen = _sheen(own, conditions.sheen, size, board) if conditions.sheen else None
        return cls(gain, veil, sheen, tint ** own.uniform(0.5, 2) * (own.uniform(0.72, 1.2) ** np.array([1, 0.4, 0])))

    def shine(self, pixels: Pixels, gloss: Pixels | None = None) -> Pixels:
        """`gloss` is how much of the sheen each pixel mirrors, with 255 for all."""
        lit = cv2.multiply(pixels, self.gain, scale=1 / 128)
        if self.sheen is not None and gloss is not None:
            mirrored = cv2.multiply(self.sheen, gloss, scale=255, dtype=cv2.CV_32F)
            light = cv2.merge([mirrored * np.float32(share) for share in self.sheen_tint])
            # Light adds up before the camera's gamma, which is about a square root.
            lit = cv2.convertScaleAbs(cv2.sqrt(cv2.accumulateSquare(lit, light)))
        return np.asarray(cv2.add(lit, self.veil), np.uint8)


@cache
def _grain() -> NDArray[np.int8]:
    """One stock of noise, with a spread of 16, from which every frame takes a different stretch."""
    return np.clip(np.random.default_rng(0).standard_normal(1 << 22, np.float32) * 16, -127, 127).astype(np.int8)


def add_noise(rng: Rng, pixels: Pixels, level: float) -> Pixels:
    stock = _grain()
    if pixels.size > stock.size // 4 * 3:
        stock = np.tile(stock, pixels.size // stock.size + 2)
    start = rng.integers(stock.size - pixels.size)
    grain = stock[start : start + pixels.size].reshape(pixels.shape)
    return np.asarray(cv2.addWeighted(pixels, 1, grain, level / 16, 0, dtype=cv2.CV_8U), np.uint8)


def add_blotches(rng: Rng, pixels: Pixels, level: float) -> Pixels:
    """What a camera's noise reduction leaves of a dim room's noise: clumps of grain, and larger ones of colour."""
    height, width = pixels.shape[:2]
    for cell, channels, spread in ((rng.uniform(1.5, 2.5), 1, 1.6 * level), (rng.uniform(5, 12), 3, level)):
        flat = np.full((int(height / cell) + 1, int(width / cell) + 1, channels), 128, np.uint8)
        noise = cv2.resize(add_noise(rng, flat, spread * 1.4), (width, height))
        noise = noise if channels == 3 else cv2.cvtColor(noise, cv2.COLOR_GRAY2BGR)
        pixels = np.asarray(cv2.addWeighted(pixels, 1, noise, 1, -128), np.uint8)
    return pixels


def develop(rng: Rng, pixels: Pixels, conditions: Conditions) -> Pixels:
    """What the lens's softness, the sensor and the camera's processing do to a lit scene."""
    across, down = conditions.blur * rng.uniform(0.7, 1.3, 2)
    soft = np.asarray(cv2.GaussianBlur(pixels, (0, 0), sigmaX=across, sigmaY=down), np.uint8)
    picture = add_noise(rng, soft, conditions.noise)
    if conditions.blotches:
        picture = add_blotches(rng, picture, conditions.blotches)
    if rng.random() < 0.3:
        amount = rng.uniform(0.2, 1)
        sharper = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (5, 5), 1.2), -amount, 0)
        picture = np.asarray(sharper, np.uint8)
    vividness = rng.uniform(0.75, 1.2)
    coloured = cv2.transform(picture, np.eye(3) * vividness + (1 - vividness) / 3)
    _, jpeg = cv2.imencode(".jpg", coloured, [cv2.IMWRITE_JPEG_QUALITY, conditions.quality])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)
