"""Why a space can't be read."""

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.pose import GRID, SIDE, BoardPose, Floats, Pixels
from vision.chips import EVERY_SPACE, in_frame, look_at, readable
from vision.patches import Indices
from vision.reading import HIDDEN, STATES, Cause

_SAMPLES = 8  # along a space
_BURNT = 240  # grey level from which the camera has run out of range
_BURNT_SHARE = 0.75  # of a space; a card in full light has its print and the ground round it below that level
_FADED = 0.17  # of a space's white; where its print is no darker than this, it is all but gone
_BRIGHTER = 1.12  # times the clear cards' white; a sheet of paper on the board is no brighter than they are
_FEW = 0.4  # of the spaces; if no more show print, a sheen lies over the whole board
_HAND = 0.5  # probability
_GONE = 0.7  # probability of "hidden"
_SPREAD = 3  # spaces among nine; a chip that lies between spaces spoils only two


def _levels(pixels: Pixels, pose: BoardPose) -> Floats:
    """For each space, row by row, the grey levels of points spread over it, from dark to bright."""
    axis = (np.arange(_SAMPLES) + 0.5) / _SAMPLES - 0.5
    points = pose.to_pixels(GRID.reshape(-1, 1, 2) + np.dstack(np.meshgrid(axis, axis)).reshape(-1, 2))
    samples = cv2.remap(pixels, points.astype(np.float32), None, cv2.INTER_LINEAR)
    return np.sort(cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY), axis=1).astype(np.float64)


def dazzled(pixels: Pixels, pose: BoardPose) -> NDArray[np.bool_]:
    """Which spaces, row by row, glare or a sheen has washed out. Their chips may still be readable."""
    levels, seen = _levels(pixels, pose), in_frame(pose)
    if not seen.any():
        return seen
    dark, middle, white = (levels[:, int(share * _SAMPLES**2)] for share in (0.07, 0.5, 0.85))
    contrast = 1 - dark / np.maximum(white, 1)
    faded, burnt = contrast < _FADED, (levels >= _BURNT).mean(axis=1) > _BURNT_SHARE
    # Cards at a sheen's edge are brightened too, so the dimmer of those that show print stand for plain white.
    printed = seen & ~faded & (middle > white / 2)
    plain_white = np.percentile(white[printed], 20) if printed.sum() > seen.sum() * _FEW else 0
    washed = faded & (middle > max(_BRIGHTER * plain_white, white[seen].max() / _BRIGHTER))
    return np.asarray(seen & (burnt | washed))


def _neighbours(flags: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """For each space, how many of the nine that it is the middle of are flagged."""
    grid = flags.reshape(SIDE, SIDE).astype(np.uint8)
    return np.asarray(
        cv2.boxFilter(grid, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT), np.uint8
    ).ravel()


def causes_of(pixels: Pixels, pose: BoardPose, spaces: Indices) -> list[Cause]:
    """What is in the way of each of some unread spaces, which are numbered row by row from 0.

    It runs the chip network on them and their neighbours.
    """
    if not len(spaces):
        return []
    hand, gone = np.zeros((2, SIDE * SIDE), bool)
    legible, glare = readable(pose), dazzled(pixels, pose)
    near = np.flatnonzero(_neighbours(np.isin(EVERY_SPACE, spaces)).astype(bool) & legible)
    if len(near):
        looks = look_at(pixels, pose, near)
        hand[near], gone[near] = looks.handled >= _HAND, looks.odds[:, STATES.index(HIDDEN)] >= _GONE
    lit = glare | ((_neighbours(glare) >= _SPREAD) & ~(hand & gone))
    tests = {
        Cause.OUT_OF_VIEW: ~in_frame(pose),
        Cause.TOO_SMALL: ~legible,
        Cause.GLARE: lit,
        Cause.COVERED: hand | (_neighbours(gone & ~lit) >= _SPREAD),
    }
    return [next((cause for cause, holds in tests.items() if holds[space]), Cause.UNCLEAR) for space in spaces]
