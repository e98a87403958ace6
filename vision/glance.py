"""A tiny picture of every space with the light taken out, cheap enough for each frame, that tells what has changed.

It also holds a ring of cells round the grid, where a hand shows that reaches for an outer space.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.network import Singles
from calibration.pose import SIDE, BoardPose, Floats, Pixels, project

Flags = NDArray[np.bool_]

WIDE = SIDE + 2  # cells along a side
#: The cell of each space, row by row.
SPACES = np.arange(WIDE * WIDE).reshape(WIDE, WIDE)[1:-1, 1:-1].ravel()

_BLOCKS = 5  # along a cell: enough to tell a card's print from bare skin
_SAMPLES = 3  # pixels along a block, averaged against noise
_DEEPEST_SHADOW = 0.4  # of the board's brightness; whatever is darker is a thing, and its noise is not amplified
_RAMP = np.linspace(-1, 1, _BLOCKS)
#: Light that grows evenly across a cell and down it, as at the edge of a shadow or in a band of flicker.
_SLOPES = np.array([np.tile(_RAMP, 3 * _BLOCKS), np.tile(np.repeat(_RAMP, _BLOCKS), 3)], np.float32)
_SLOPES /= np.linalg.norm(_SLOPES, axis=1, keepdims=True)


def quantile(values: NDArray[np.floating], share: float) -> float:
    """NumPy's own takes twenty times as long for so few values."""
    rank = int(share * len(values))
    return float(np.partition(values, rank)[rank]) if len(values) else 0.0


def _size(gaps: Singles) -> Singles:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", gaps, gaps) / gaps.shape[1]))


@dataclass(frozen=True, eq=False)
class Glance:
    #: Indexed [cell, colour and block]. 1 is the cell's own brightness, in the board's average colour.
    blocks: Singles

    def copy(self) -> "Glance":
        return Glance(self.blocks.copy())

    def adopt(self, other: "Glance", cells: Flags) -> None:
        self.blocks[cells] = other.blocks[cells]

    def distance_from(self, other: "Glance") -> Singles:
        """For each cell, the root mean square of the difference, as a share of the cell's brightness."""
        return _size(self.blocks - other.blocks)

    @property
    def contrast(self) -> Singles:
        """How much print each space shows, which a lens out of focus lessens."""
        blocks = self.blocks[SPACES].reshape(len(SPACES), 3, -1)
        return _size((blocks - np.einsum("ijk->ij", blocks)[..., None] / _BLOCKS**2).reshape(len(SPACES), -1))


class Glancer:
    def __init__(self, pose: BoardPose, to_small: Floats) -> None:
        """`to_small` takes the pose's pixels to those of the pictures that will be glanced at."""
        count = WIDE * _BLOCKS * _SAMPLES
        axis = (np.arange(count) + 0.5) * WIDE / count - 1.5
        self._where = project(to_small, pose.to_pixels(np.dstack(np.meshgrid(axis, axis)))).astype(np.float32)
        self._shifted = self._where

    def shift(self, homography: Floats) -> None:
        self._shifted = np.asarray(cv2.perspectiveTransform(self._where, homography), np.float32)

    def glance(self, small: Pixels) -> Glance:
        # A black border would look like a hand in the outer cells whenever the camera sways.
        samples = cv2.remap(small, self._shifted, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        coarse = cv2.resize(samples, (WIDE * _BLOCKS, WIDE * _BLOCKS), interpolation=cv2.INTER_AREA)
        by_cell = coarse.reshape(WIDE, _BLOCKS, WIDE, _BLOCKS, 3).transpose(0, 2, 4, 1, 3)
        blocks = by_cell.astype(np.float32, order="C").reshape(WIDE * WIDE, 3, _BLOCKS**2)
        colours = np.einsum("ijk->ij", blocks) / _BLOCKS**2 + 1
        board = np.partition(colours[SPACES], len(SPACES) // 2, axis=0)[len(SPACES) // 2]
        light = np.maximum((colours / board).mean(axis=1), _DEEPEST_SHADOW)
        flat = (blocks / (light[:, None] * board)[..., None]).reshape(WIDE * WIDE, -1)
        return Glance(flat - flat @ _SLOPES.T @ _SLOPES)
