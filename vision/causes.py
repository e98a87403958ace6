"""Why a space can't be read."""

import numpy as np

from calibration.pose import SIDE, BoardPose, Pixels
from vision.chips import EVERY_SPACE, in_frame, judge_spaces, readable
from vision.glare import Glare, count_round
from vision.patches import Indices
from vision.reading import HIDDEN, STATES, Cause

_HAND = 0.5  # probability
_GONE = 0.7  # probability of "hidden"
_SPREAD = 3  # spaces among nine; a chip that lies between spaces spoils only two


def causes_of(pixels: Pixels, pose: BoardPose, spaces: Indices) -> list[Cause]:
    """What is in the way of each of some unread spaces, which are numbered row by row from 0.

    It runs the chip network on them and their neighbours.
    """
    if not len(spaces):
        return []
    hand, gone = np.zeros((2, SIDE * SIDE), bool)
    framed, legible = in_frame(pose), readable(pose)
    glare = Glare(pixels, pose, framed).dazzled
    near = np.flatnonzero(count_round(np.isin(EVERY_SPACE, spaces)).astype(bool) & legible)
    if len(near):
        likelihoods = judge_spaces(pixels, pose, near)
        hand[near], gone[near] = likelihoods.handled >= _HAND, likelihoods.odds[:, STATES.index(HIDDEN)] >= _GONE
    lit = glare | ((count_round(glare) >= _SPREAD) & ~(hand & gone))
    tests = {
        Cause.OUT_OF_VIEW: ~framed,
        Cause.TOO_SMALL: ~legible,
        Cause.GLARE: lit,
        Cause.COVERED: hand | (count_round(gone & ~lit) >= _SPREAD),
    }
    return [next((cause for cause, holds in tests.items() if holds[space]), Cause.UNCLEAR) for space in spaces]
