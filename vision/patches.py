"""Cuts each space out of a frame as the chip network wants it: upright, one size, with the cards' white made white."""

import cv2
import numpy as np
from numpy.typing import NDArray

from assets import LAYOUT
from calibration.pose import GRID, SIDE, BoardPose, Pixels
from vision.tints import WHITE

Indices = NDArray[np.intp]

PATCH = 48  # pixels along a patch
REACH = np.array([0.85, 0.7])  # columns and rows from a space's centre to its patch's edge: room for a stray chip
#: Every card that the board prints, and the corner, in the order of the network's second input.
CODES = sorted({code for row in LAYOUT for code in row})

_SAMPLES = slice(1, None, 3)
_WHITEST_SHARE = 0.15  # of a patch; even round a court card under a chip, this much is bare card
_DARKEST_WHITE = 24  # grey levels; brightening more than this only shows noise
_ALIASING = 1.6  # frame pixels to a patch pixel above which a patch is cut large and shrunk


def cut_patches(pixels: Pixels, pose: BoardPose, spaces: Indices) -> Pixels:
    """`spaces` are numbered row by row from 0."""
    patches = np.empty((len(spaces), PATCH, PATCH, 3), np.uint8)
    centres = (GRID + pose.bend).reshape(-1, 2)[spaces]
    to_board = np.zeros((len(spaces), 3, 3))
    # A fold or a lens also stretches and shears the space.
    stretch = np.stack([np.gradient(GRID + pose.bend, axis=axis) for axis in (1, 0)], axis=-1).reshape(-1, 2, 2)[spaces]
    to_board[:, :2, :2] = stretch * (2 * REACH / PATCH)
    to_board[:, :2, 2], to_board[:, 2, 2] = centres - stretch @ REACH, 1
    to_frame = pose.homography @ to_board
    ends = to_frame @ np.array([(0, 0, 1), (PATCH, 0, 1), (0, PATCH, 1)]).T
    ends = ends[:, :2] / ends[:, 2:]
    steps = np.linalg.norm(ends[..., 1:] - ends[..., :1], axis=1).max(axis=1) / PATCH
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for patch, matrix, fine in zip(patches, to_frame, np.clip(np.ceil(steps / _ALIASING), 1, 4), strict=True):
        side = PATCH * int(fine)
        sampling = np.array([(1 / fine, 0, 0.5 / fine), (0, 1 / fine, 0.5 / fine), (0, 0, 1)])
        cut = cv2.warpPerspective(pixels, matrix @ sampling, (side, side), flags=flags)
        patch[:] = cut if side == PATCH else cv2.resize(cut, (PATCH, PATCH), interpolation=cv2.INTER_AREA)
    return patches


def _on_board() -> NDArray[np.bool_]:
    """For each space, which of its patch's pixels lie on the grid. The table beside it may be brighter than a card."""
    axis = (np.arange(PATCH) + 0.5) / PATCH * 2 - 1
    inside = np.abs(GRID.reshape(-1, 2, 1) + axis * REACH[:, None] - (SIDE - 1) / 2) < SIDE / 2 - 0.05
    return np.asarray(inside[:, 0, None, :] & inside[:, 1, :, None])


_ON_BOARD = _on_board()
#: Off the grid nothing may outshine a card, or a white table would look like a lid lying over the edge.
_CEILING = np.where(_ON_BOARD, 255, WHITE).astype(np.uint8)[..., None].repeat(3, axis=3)


def whites(patches: Pixels, spaces: Indices) -> NDArray[np.float32]:
    """The colour of bare card in each patch."""
    samples = patches[:, _SAMPLES, _SAMPLES].reshape(len(patches), -1, 3)
    lightness = np.minimum(samples[..., 0], samples[..., 2]).astype(np.int16) + samples[..., 1]
    count = int(samples.shape[1] * _WHITEST_SHARE)
    lightness *= _ON_BOARD[spaces, _SAMPLES, _SAMPLES].reshape(lightness.shape)
    lightest = np.argpartition(lightness, -count, axis=1)[:, -count:]
    return np.asarray(samples[np.arange(len(patches))[:, None], lightest].mean(axis=1), np.float32)


def balanced_patches(pixels: Pixels, pose: BoardPose, spaces: Indices) -> Pixels:
    patches = cut_patches(pixels, pose, spaces)
    gains = WHITE / np.maximum(whites(patches, spaces), _DARKEST_WHITE)
    balanced = [cv2.transform(patch, np.diag(gain)) for patch, gain in zip(patches, gains, strict=True)]
    return np.minimum(np.array(balanced, np.uint8), _CEILING[spaces])
