"""Shrinks a picture quickly and without aliasing. Each function also returns the homography back to the original."""

import cv2
import numpy as np

from calibration.pose import Floats, Pixels


def _enlarging(across: float, down: float) -> Floats:
    return np.array([(across, 0, (across - 1) / 2), (0, down, (down - 1) / 2), (0, 0, 1)])


def halved(pixels: Pixels, times: int) -> tuple[Pixels, Floats]:
    done = 0
    while done < times and min(pixels.shape[:2]) >= 2:
        height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
        even = pixels[: 2 * height, : 2 * width]
        pixels = np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
        done += 1
    return pixels, _enlarging(2**done, 2**done)


def scaled(pixels: Pixels, across: float, down: float | None = None) -> tuple[Pixels, Floats]:
    down = down or across
    small, back = halved(pixels, max(0, int(-np.log2(max(across, down)) + 0.2)))
    height, width = small.shape[:2]
    size = max(1, round(pixels.shape[1] * across)), max(1, round(pixels.shape[0] * down))
    while small.shape[1] >= 1.74 * size[0] and small.shape[1] > 1:
        small = np.asarray(cv2.resize(small, (small.shape[1] // 2, height)), np.uint8)
    return np.asarray(cv2.resize(small, size), np.uint8), back @ _enlarging(width / size[0], height / size[1])
