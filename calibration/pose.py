"""Where each space of the board lies in a frame."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float64]

SIDE = 10
#: The distance between rows over the distance between columns: the cards stand upright when row 1 is on top.
ASPECT = 1.45
CORNERS = {"A1": (0, 0), "J1": (9, 0), "J10": (9, 9), "A10": (0, 9)}
#: The (column, row) of every space, indexed [row, column].
GRID = np.stack(np.meshgrid(np.arange(SIDE), np.arange(SIDE)), axis=-1).astype(np.float64)


def project(homography: Floats, points: ArrayLike) -> Floats:
    """Sends an array of (x, y) points, of any shape, through a homography."""
    mapped = np.asarray(points, dtype=np.float64) @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


@dataclass(frozen=True, eq=False)
class BoardPose:
    """Maps board points to pixels. A board point is (column, row), from 0, with A1's centre at (0, 0)."""

    homography: Floats
    #: The (width, height) of the frame that this pose belongs to.
    size: tuple[int, int]
    #: How far a fold, a wrinkle or the lens moves each space off the flat grid, in spaces, indexed [row, column].
    bend: Floats = field(default_factory=lambda: np.zeros((SIDE, SIDE, 2)))

    @classmethod
    def through(cls, centres: Floats, size: tuple[int, int]) -> "BoardPose":
        """The pose that puts every space exactly at its pixel in `centres`, indexed [row, column]."""
        homography = np.asarray(cv2.findHomography(GRID.reshape(-1, 2), centres.reshape(-1, 2))[0], np.float64)
        return cls(homography, size, project(np.linalg.inv(homography).astype(np.float64), centres) - GRID)

    def to_pixels(self, points: ArrayLike) -> Floats:
        board = np.asarray(points, dtype=np.float64)
        inside = np.clip(board, 0, SIDE - 1)
        low = np.minimum(inside.astype(int), SIDE - 2)
        column, row = low[..., 0], low[..., 1]
        across, down = (inside - low)[..., :1], (inside - low)[..., 1:]
        upper = self.bend[row, column] * (1 - across) + self.bend[row, column + 1] * across
        lower = self.bend[row + 1, column] * (1 - across) + self.bend[row + 1, column + 1] * across
        return project(self.homography, board + upper * (1 - down) + lower * down)

    @property
    def centres(self) -> Floats:
        """The pixel at the centre of every space, indexed [row, column]."""
        return project(self.homography, GRID + self.bend)

    @property
    def pitches(self) -> Floats:
        """The pixels that one column's width takes at every space, along its row and along its column."""
        across, down = (
            project(self.homography, GRID + half) - project(self.homography, GRID - half) for half in np.eye(2) / 2
        )
        area = np.abs(across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0])
        return np.dstack([area / np.linalg.norm(down, axis=2), area / np.linalg.norm(across, axis=2) / ASPECT])

    def distances_from(self, other: "BoardPose") -> Floats:
        """How far each space lies from its place in another pose, in spaces."""
        places = project(np.linalg.inv(other.homography).astype(np.float64), self.centres)
        return np.asarray(np.abs(places - GRID - other.bend).max(axis=2))

    def distance_from(self, other: "BoardPose") -> float:
        return float(self.distances_from(other).max())

    @property
    def corners(self) -> dict[str, tuple[float, float]]:
        centres = self.centres
        return {name: (float(centres[r, c, 0]), float(centres[r, c, 1])) for name, (c, r) in CORNERS.items()}

    @property
    def outline(self) -> Floats:
        """The four pixels that bound the printed spaces, from A1 round by J1."""
        return self.to_pixels([(-0.55, -0.55), (9.55, -0.55), (9.55, 9.55), (-0.55, 9.55)])

    @property
    def mirrored(self) -> bool:
        return bool(cv2.contourArea(self.outline.astype(np.float32), oriented=True) < 0)

    @property
    def quarter_turns(self) -> int:
        """Clockwise quarter turns from row 1 on top to the way the board lies before the camera, unmirrored."""
        x, y = self.to_pixels((4.5, 0)) - self.to_pixels((4.5, 9))
        return round(float(np.arctan2(-x if self.mirrored else x, -y)) / (np.pi / 2)) % 4


@dataclass(frozen=True)
class NoBoard:
    """Why no board was found, with what to try, in words for the players."""

    reason: str
    #: Whether a grid of cards is in view all the same.
    grid: bool = False
