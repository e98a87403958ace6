"""Pictures for people: the board's part of a frame, and what was read drawn over it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.pose import ASPECT, CORNERS, SIDE, BoardPose, Pixels
from vision.reading import HIDDEN

Bgr = tuple[int, int, int]
#: A line of spaces to mark: its chips' state, and the (column, row) of each space.
Line = tuple[str, Sequence[tuple[int, int]]]

#: Spaces kept beyond the outer centres: the print and a chip that overhangs, but nobody's hand of cards.
MARGIN = 0.65
#: The radius of the ring round a chip, in columns: just outside the chip.
RING_RADIUS = 0.46

CHIP_COLOURS: dict[str, Bgr] = {"B": (255, 130, 30), "G": (70, 200, 40), "R": (50, 50, 240)}
WHITE: Bgr = (255, 255, 255)
BLACK: Bgr = (0, 0, 0)
AMBER: Bgr = (0, 200, 255)

_FONT = cv2.FONT_HERSHEY_SIMPLEX
_EDGES = np.arange(SIDE + 1) - 0.5


def _rim() -> NDArray[np.float64]:
    """Board points round all that may be shown."""
    steps = np.linspace(-MARGIN, SIDE - 1 + MARGIN, SIDE)
    low, high = np.full(SIDE, steps[0]), np.full(SIDE, steps[-1])
    return np.column_stack([np.r_[steps, high, steps[::-1], low], np.r_[low, steps, high, steps[::-1]]])


def masked(pixels: Pixels, pose: BoardPose) -> Pixels:
    """The whole frame, black but for the board."""
    inside = np.zeros(pixels.shape[:2], np.uint8)
    cv2.fillPoly(inside, [_path(pose, _rim())], (255,))
    return np.asarray(cv2.copyTo(pixels, inside), np.uint8)


def board_only(
    pixels: Pixels, pose: BoardPose, longest: int | None = None, blank: Bgr = BLACK
) -> tuple[Pixels, BoardPose]:
    """Crops a frame to the board and blanks the rest, where players' cards may be.

    Returns the crop, at most `longest` pixels long, and the board's pose in that crop.
    """
    rim = _rim()
    outline, limit = pose.to_pixels(rim), np.array(pixels.shape[1::-1])
    left, top = np.clip(outline.min(axis=0), 0, limit - 1).astype(int)
    right, bottom = np.clip(outline.max(axis=0) + 1, (left + 1, top + 1), limit).astype(int)
    crop = pixels[top:bottom, left:right]
    scale = min(1.0, longest / max(crop.shape[:2])) if longest else 1.0
    size = max(1, round(crop.shape[1] * scale)), max(1, round(crop.shape[0] * scale))
    if scale < 1:
        crop = np.asarray(cv2.resize(crop, size, interpolation=cv2.INTER_LINEAR), dtype=np.uint8)
    to_crop = np.array([[scale, 0, -left * scale], [0, scale, -top * scale], [0, 0, 1]])
    moved = replace(pose, homography=to_crop @ pose.homography, size=size)
    inside = np.zeros(crop.shape[:2], np.uint8)
    cv2.fillPoly(inside, [_path(moved, rim)], (255,))
    shown = np.empty(crop.shape, np.uint8)
    cv2.rectangle(shown, (0, 0), size, blank, cv2.FILLED)
    cv2.copyTo(crop, inside, shown)
    return shown, moved


def annotate(pixels: Pixels, pose: BoardPose, board: Sequence[str], lines: Iterable[Line] = ()) -> Pixels:
    """A copy of the picture with the grid, the corners' names, a lettered ring on each chip, and `lines`."""
    canvas = pixels.copy()
    draw_grid(canvas, pose)
    pitch = _pitch(pose)
    stroke = max(1, round(pitch / 20))
    for state, spaces in lines:
        _outlined(canvas, _path(pose, spaces), CHIP_COLOURS[state], 2 * stroke)
    for row, states in enumerate(board):
        for column, state in enumerate(states):
            if state in CHIP_COLOURS:
                _outlined(canvas, _path(pose, _ring(column, row)), CHIP_COLOURS[state], stroke)
                _label(canvas, state, pose.to_pixels((column, row)), 0.3 * pitch, WHITE)
            elif state == HIDDEN:
                _label(canvas, state, pose.to_pixels((column, row)), 0.4 * pitch, AMBER)
    for name, corner in CORNERS.items():
        _label(canvas, name, pose.to_pixels(corner), 0.3 * pitch, AMBER)
    return canvas


def captioned(pixels: Pixels, text: str) -> Pixels:
    """A copy of the picture with a line of ASCII text near its top."""
    canvas = pixels.copy()
    height = canvas.shape[1] / 30
    _label(canvas, text, (canvas.shape[1] / 2, 1.5 * height), height, AMBER)
    return canvas


def draw_grid(canvas: Pixels, pose: BoardPose, colour: Bgr = AMBER) -> None:
    """Draws the lines between the spaces, in place. They follow a fold."""
    crossings = _path(pose, np.stack(np.meshgrid(_EDGES, _EDGES), axis=-1))
    lines = [*crossings, *np.ascontiguousarray(crossings.swapaxes(0, 1))]
    cv2.polylines(canvas, lines, False, colour, max(1, round(_pitch(pose) / 50)), cv2.LINE_AA)


def _pitch(pose: BoardPose) -> float:
    """The usual distance between columns, in pixels."""
    return float(np.median(np.linalg.norm(np.diff(pose.centres, axis=1), axis=-1)))


def _path(pose: BoardPose, points: ArrayLike) -> NDArray[np.int32]:
    return np.rint(pose.to_pixels(points)).astype(np.int32)


def _ring(column: int, row: int) -> ArrayLike:
    angles = np.linspace(0, 2 * np.pi, 25)
    return np.column_stack([column + RING_RADIUS * np.cos(angles), row + RING_RADIUS / ASPECT * np.sin(angles)])


def _outlined(canvas: Pixels, path: NDArray[np.int32], colour: Bgr, stroke: int) -> None:
    """A white edge keeps a line visible on a chip of its own colour."""
    cv2.polylines(canvas, [path], False, WHITE, stroke + 2, cv2.LINE_AA)
    cv2.polylines(canvas, [path], False, colour, stroke, cv2.LINE_AA)


def _label(canvas: Pixels, text: str, centre: ArrayLike, height: float, colour: Bgr) -> None:
    """Text on a black plate."""
    stroke = max(1, round(height / 9))
    scale = cv2.getFontScaleFromHeight(_FONT, max(8, round(height)), stroke)
    (width, rise), _ = cv2.getTextSize(text, _FONT, scale, stroke)
    x, y = (int(value) for value in np.asarray(centre) + np.array([-width / 2, rise / 2]))
    cv2.rectangle(canvas, (x - 2, y - rise - 1), (x + width + 1, y + 3), BLACK, cv2.FILLED)
    cv2.putText(canvas, text, (x, y), _FONT, scale, colour, stroke, cv2.LINE_AA)
