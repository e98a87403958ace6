"""Brushes shared by everything that is drawn. A sprite is BGRA with its colours premultiplied by alpha."""

import colorsys
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.pose import Floats, Pixels, project

Rng = np.random.Generator
Paint = tuple[float, float, float]
Canvas = NDArray[Any]

_SHIFT = 4  # bits of sub-pixel position given to OpenCV's drawing functions
_CIRCLE = np.exp(2j * np.pi * np.arange(32) / 32).view(np.float64).reshape(-1, 2)


def hsv(hue: float, saturation: float, value: float) -> Paint:
    """A BGR paint from a hue in degrees and two fractions."""
    red, green, blue = colorsys.hsv_to_rgb(hue % 360 / 360, saturation, value)
    return blue * 255, green * 255, red * 255


def any_paint(rng: Rng) -> Paint:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 1), rng.uniform(0.08, 1))


def mix(first: Paint, second: Paint, share: float) -> Paint:
    blue, green, red = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return blue, green, red


def skin_paint(rng: Rng) -> Paint:
    tone = rng.random() ** 1.5
    return hsv(rng.uniform(2, 30), rng.uniform(0.12, 0.42) + 0.22 * tone, 0.97 - 0.68 * tone)


def shade(paint: Paint, factor: float) -> Paint:
    return mix((0, 0, 0), paint, factor)


def plain(width: float, height: float, paint: Paint) -> Pixels:
    return np.asarray(cv2.repeat(np.clip([[paint]], 0, 255).astype(np.uint8), int(height), int(width)), np.uint8)


def _fixed(points: ArrayLike) -> NDArray[np.int32]:
    return np.asarray(np.rint(np.asarray(points) * (1 << _SHIFT)), np.int32)


def fill(canvas: Canvas, points: ArrayLike, paint: Sequence[float]) -> None:
    cv2.fillPoly(canvas, [_fixed(points)], paint, cv2.LINE_AA, _SHIFT)


def stroke(canvas: Canvas, points: ArrayLike, paint: Sequence[float], width: float, closed: bool = False) -> None:
    cv2.polylines(canvas, [_fixed(points)], closed, paint, max(1, round(width)), cv2.LINE_AA, _SHIFT)


def oval(centre: ArrayLike, across: float, down: float | None = None) -> Floats:
    return np.asarray(_CIRCLE * (across, down or across) + np.asarray(centre))


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> Floats:
    ring = oval((0, 0), radius)
    inner = [(right - radius, bottom - radius), (left + radius, bottom - radius), (left + radius, top + radius)]
    return np.asarray(ring + np.repeat([*inner, (right - radius, top + radius)], len(ring) // 4, axis=0))


def turned(points: ArrayLike, angle: float) -> Floats:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(np.asarray(points) @ np.array([[cos, sin], [-sin, cos]]))


def write(canvas: Canvas, text: str, centre: tuple[float, float], height: float, paint: Paint, bold: float) -> None:
    """Centres text on a point. `bold` is the stroke's width as a share of the height."""
    scale, thickness = height / 22, max(1, round(height * bold))
    (width, tall), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, thickness)
    origin = round(centre[0] - width / 2), round(centre[1] + tall / 2)
    cv2.putText(canvas, text, origin, cv2.FONT_HERSHEY_SIMPLEX, scale, paint, thickness, cv2.LINE_AA)


def clouds(rng: Rng, size: tuple[int, int], cells: tuple[int, int]) -> NDArray[np.float32]:
    """Smooth noise of about unit spread, with `cells` features across and down."""
    coarse = rng.standard_normal((cells[1], cells[0]), dtype=np.float32)
    return np.asarray(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC), np.float32)


def mottled(canvas: Pixels, noise: NDArray[np.float32]) -> Pixels:
    gain = cv2.convertScaleAbs(np.maximum(noise + 1, 0), alpha=128)
    return np.asarray(cv2.multiply(canvas, cv2.merge([gain] * 3), scale=1 / 128), np.uint8)


def cut_out(canvas: Pixels, mask: Canvas) -> Pixels:
    """The sprite of the part of a picture under a mask."""
    colours = cv2.multiply(canvas, cv2.merge([mask] * 3), scale=1 / 255)
    return np.asarray(cv2.merge([*cv2.split(colours), mask]), np.uint8)


def shadow_of(sprite: Pixels, darkness: float, softness: float) -> Pixels:
    shadow = np.zeros_like(sprite)
    shadow[..., 3] = cv2.GaussianBlur(cv2.convertScaleAbs(sprite[..., 3], alpha=darkness), (0, 0), softness)
    return shadow


def placing(anchor: ArrayLike, at: ArrayLike, scale: float, angle: float = 0) -> Floats:
    """The homography that scales and turns a sprite about its `anchor` and puts that point `at` another."""
    matrix = np.eye(3)
    matrix[:2, :2] = turned(np.eye(2), angle).T * scale
    matrix[:2, 2] = np.asarray(at) - matrix[:2, :2] @ np.asarray(anchor)
    return matrix


def middle(sprite: Canvas) -> tuple[float, float]:
    return (sprite.shape[1] - 1) / 2, (sprite.shape[0] - 1) / 2


def lay(canvas: Canvas, sprite: Pixels) -> None:
    """Lays a sprite over a picture or a sprite of the same size."""
    channels = canvas.shape[2]
    clear = cv2.merge([cv2.bitwise_not(cv2.extractChannel(sprite, 3))] * channels)
    colours = sprite if channels == 4 else cv2.cvtColor(sprite, cv2.COLOR_BGRA2BGR)
    canvas[:] = cv2.add(cv2.multiply(canvas, clear, scale=1 / 255), colours)


def paste(canvas: Canvas, sprite: Pixels, homography: Floats, mask: Canvas | None = None, lines: int = 1) -> None:
    """Lays a sprite on a canvas through a homography, and marks what it covers in `mask`.

    Each row of pixels is the mean of `lines` rows of samples, against the aliasing of a low view.
    """
    height, width = sprite.shape[:2]
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], dtype=np.float64)
    low, high = np.zeros(2, int), np.array(canvas.shape[1::-1])
    if (corners @ homography[2, :2] + homography[2, 2] > 0).all():  # else it reaches behind the camera
        seen = project(homography, corners)
        low, high = np.clip([seen.min(axis=0) - 1, seen.max(axis=0) + 2], low, high).astype(int)
    if (high <= low).any():
        return
    area, (across, down) = np.s_[low[1] : high[1], low[0] : high[0]], map(int, high - low)
    sampling = np.array([(1, 0, -low[0]), (0, lines, (lines - 1) / 2 - low[1] * lines), (0, 0, 1)])
    warped = cv2.warpPerspective(sprite, sampling @ homography, (across, down * lines))
    if lines > 1:
        warped = cv2.resize(warped, (across, down), interpolation=cv2.INTER_AREA)
    lay(canvas[area], np.asarray(warped, np.uint8))
    if mask is not None:
        np.maximum(mask[area], warped[..., 3], out=mask[area])
