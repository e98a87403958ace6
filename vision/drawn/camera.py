"""How a camera sees the table: its viewpoint, the light, the lens and the sensor."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.pose import Floats, Pixels, project
from vision.drawn.conditions import Conditions
from vision.drawn.paint import Rng, clouds, fill, placing, turned

Size = tuple[int, int]

_COARSE = 8  # light varies slowly, so it is worked out on a grid this many pixels apart


def aim(rng: Rng, conditions: Conditions, outline: Floats, size: Size) -> Floats:
    """The homography from board pixels to a frame in which `outline` spans the wanted share."""
    span = float(np.ptp(outline, axis=0).max())
    tilt, distance = np.radians(conditions.tilt), span * rng.uniform(1.05, 2.2)
    table = placing(outline.mean(axis=0), (0, 0), 1, np.radians(conditions.turn))
    view = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]]) @ table
    view = np.diag([-1.0 if conditions.mirrored else 1, 1, 1]) @ placing((0, 0), (0, 0), 1, rng.normal(0, 0.04)) @ view
    seen = project(view, outline)
    extent = np.ptp(seen, axis=0)
    scale = float((np.array(size) / extent).min()) * conditions.fill
    centre = np.array(size) / 2 + (np.array(size) - extent * scale) * rng.uniform(-0.35, 0.35, 2)
    return np.asarray(placing(seen.min(axis=0) + extent / 2, centre, scale) @ view)


def lean(conditions: Conditions) -> Floats:
    """Where a chip's face appears beside its base, in radii along the board's axes."""
    thickness = 0.17
    return turned((0, -thickness * min(np.tan(np.radians(conditions.tilt)), 2.4)), -np.radians(conditions.turn))


def _undistorted(points: Floats, lens: float, size: Size) -> Floats:
    centre = np.array(size) / 2
    reach = ((points - centre) ** 2).sum(axis=-1, keepdims=True) / (centre**2).sum()
    return np.asarray(centre + (points - centre) * (1 + lens * reach))


def distort_points(points: Floats, lens: float, size: Size) -> Floats:
    moved = points
    for _ in range(8):
        inside = np.clip(moved, -np.array(size) * 0.2, np.array(size) * 1.2)  # the model holds only near the frame
        moved = points - (_undistorted(inside, lens, size) - inside)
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


@dataclass(frozen=True, eq=False)
class Light:
    #: What each pixel is multiplied by, with 128 for 1.
    gain: Pixels
    #: What glare and haze add to each pixel.
    veil: Pixels

    @classmethod
    def sample(cls, rng: Rng, conditions: Conditions, size: Size, board: Floats) -> "Light":
        """`board` has pixels on the board, for the glare and the shadow to fall on."""
        grid, span = _coarse_grid(size), float(np.ptp(board, axis=0).mean())
        cells = grid.shape[1], grid.shape[0]
        level = np.clip(1 + clouds(rng, cells, (3, 3)) * rng.uniform(0.02, 0.12), 0.6, 1.15)
        shadow = np.zeros(grid.shape[:2], np.uint8)
        fill(shadow, (rng.choice(board) + rng.normal(0, span / 2.5, (4, 2))) / _COARSE, (255,))
        level *= 1 - conditions.shadow * cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.4, 5)) / 255
        warmth = conditions.warmth
        tint = np.array([1 - 0.5 * warmth, 1 - 0.18 * warmth, 1]) * rng.uniform(0.95, 1.05, 3)
        tint /= tint.max()
        spot = turned(grid - rng.choice(board), rng.uniform(0, np.pi)) / (span * rng.uniform(0.04, 0.22, 2))
        glare = conditions.glare * np.exp(-(spot**2).sum(axis=-1))
        haze = rng.uniform(0, 0.1) * conditions.brightness
        gain = (level * conditions.brightness - haze)[..., None] * tint * 128
        veil = (glare[..., None] * (tint + 1) / 2 + haze * tint) * 255
        gain, veil = (cv2.resize(np.clip(part, 0, 255).astype(np.uint8), size) for part in (gain, veil))
        return cls(gain, veil)

    def shine(self, pixels: Pixels) -> Pixels:
        return np.asarray(cv2.add(cv2.multiply(pixels, self.gain, scale=1 / 128), self.veil), np.uint8)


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


def develop(rng: Rng, pixels: Pixels, conditions: Conditions) -> Pixels:
    """What the lens's softness, the sensor and the camera's processing do to a lit scene."""
    across, down = conditions.blur * rng.uniform(0.7, 1.3, 2)
    soft = np.asarray(cv2.GaussianBlur(pixels, (0, 0), sigmaX=across, sigmaY=down), np.uint8)
    picture = add_noise(rng, soft, conditions.noise)
    if rng.random() < 0.3:
        amount = rng.uniform(0.2, 1)
        sharper = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (5, 5), 1.2), -amount, 0)
        picture = np.asarray(sharper, np.uint8)
    vividness = rng.uniform(0.75, 1.2)
    coloured = cv2.transform(picture, np.eye(3) * vividness + (1 - vividness) / 3)
    _, jpeg = cv2.imencode(".jpg", coloured, [cv2.IMWRITE_JPEG_QUALITY, conditions.quality])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)
