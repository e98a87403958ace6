"""A tiny picture of every space, cheap enough for each frame, that tells which spaces have changed."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.network import Singles
from calibration.pose import SIDE, BoardPose, Pixels

Flags = NDArray[np.bool_]

_BLOCKS = 4  # along a space: a chip fills at least two of them whole
_SAMPLES = 3  # pixels along a block, averaged against noise
_CHANGE = 0.085  # of a space's brightest block; a white-faced chip on a court card changes some block by more
_NOISE = 7.0  # grey levels by which sensor and codec alone can move a block
_MOST_GAIN = 1.3  # the largest change of exposure that is put down to the camera


class Glancer:
    def __init__(self, pose: BoardPose) -> None:
        count = SIDE * _BLOCKS * _SAMPLES
        axis = (np.arange(count) + 0.5) * SIDE / count - 0.5
        points = np.clip(pose.to_pixels(np.dstack(np.meshgrid(axis, axis))), -9, np.array(pose.size) + 9)
        self._where = np.rint(points).astype(np.int16)

    def glance(self, pixels: Pixels) -> "Glance":
        samples = cv2.remap(pixels, self._where, None, cv2.INTER_NEAREST)
        blocks = cv2.resize(samples, (SIDE * _BLOCKS, SIDE * _BLOCKS), interpolation=cv2.INTER_AREA)
        by_space = blocks.reshape(SIDE, _BLOCKS, SIDE, _BLOCKS, 3).transpose(4, 1, 3, 0, 2)
        return Glance(by_space.reshape(3, _BLOCKS**2, SIDE * SIDE).astype(np.float32))


@dataclass(frozen=True, eq=False)
class Glance:
    #: Indexed [colour, block, space], with spaces row by row.
    blocks: Singles

    def copy(self) -> "Glance":
        return Glance(self.blocks.copy())

    def adopt(self, other: "Glance", spaces: Flags) -> None:
        np.copyto(self.blocks, other.blocks, where=spaces)

    def differs_from(self, earlier: "Glance") -> Flags:
        """Which spaces look different, allowing for the camera's own changes of exposure and white balance."""
        ratios = (self.blocks.sum(axis=1) + 1) / (earlier.blocks.sum(axis=1) + 1)
        gain = np.partition(ratios, SIDE * SIDE // 2)[:, SIDE * SIDE // 2].clip(1 / _MOST_GAIN, _MOST_GAIN)
        change = np.abs(self.blocks - earlier.blocks * gain[:, None, None]).max(axis=(0, 1))
        return np.asarray(change > np.maximum(_CHANGE * self.blocks.max(axis=(0, 1)), _NOISE))
