"""Measures how the camera has moved since a frame in which the board's pose was known."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.network import Singles
from calibration.pose import SIDE, BoardPose, Floats, Pixels, project
from calibration.scaling import halved

_SMALL_BOARD = 300  # pixels across the board that a halved frame must keep, so that pips still show
_RING = [(-1.5, -1.5), (SIDE + 0.5, -1.5), (SIDE + 0.5, SIDE + 0.5), (-1.5, SIDE + 0.5)]  # the grid and a cell more
_ROOM = 0.05  # of the frame, kept round that for the camera to move in; the rest is never looked at
_WINDOW = (16, 16)  # pixels round a landmark: about half a card
_LEVELS = 3  # halvings, which let a landmark jump by a few spaces between two frames
_LIGHT = (15, 15)  # pixels over which brightness is evened out
_GRAIN = (3, 3)  # pixels over which an evening's noise is averaged
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03)
_UNLIKE = 14.0  # mean grey levels by which a landmark differs once it is covered, or taken for another
_SLACK = 0.8  # pixels that a landmark may lie from where the others put it
_FEWEST = 12  # landmarks that must agree; fewer do so by chance
WELL_SUPPORTED = 0.5  # share of the landmarks; an arm and its shadow leave more
#: Every other space is enough, unless glare and an arm together hide most of them.
_HALF = np.indices((SIDE, SIDE)).sum(axis=0) % 2 == 0


@dataclass(frozen=True, eq=False)
class Shift:
    #: From the anchor's small picture to this one.
    homography: Floats
    #: The share of the landmarks that agree on it.
    support: float


def _evened(small: Pixels) -> Pixels:
    """Optical flow assumes steady light, which flicker, shadows and the camera's exposure all break."""
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.divide(cv2.blur(grey, _GRAIN), cv2.blur(grey, _LIGHT), scale=128), np.uint8)


def _rigid(sources: Floats, goals: Floats) -> Floats:
    """The best turn, zoom and shift. A homography through one part of the board would fling the rest about."""
    source, goal = sources @ (1, 1j), goals @ (1, 1j)
    spread = source - source.mean()
    turn = (spread.conj() * goal).sum() / (abs(spread) ** 2).sum()
    shift = goal.mean() - turn * source.mean()
    return np.array([(turn.real, -turn.imag, shift.real), (turn.imag, turn.real, shift.imag), (0, 0, 1)])


class Anchor:
    """Every frame is held against this one, not against the last, so that errors don't add up."""

    def __init__(self, pixels: Pixels, pose: BoardPose) -> None:
        self.pose = pose
        span = float(np.ptp(pose.centres, axis=(0, 1)).max())
        self._halvings = max(int(np.log2(max(span / _SMALL_BOARD, 1))), int(max(pose.size) > 1000))
        round_board, room = pose.to_pixels(_RING), _ROOM * max(pose.size)
        left, top = np.clip(round_board.min(axis=0) - room, 0, np.array(pose.size) // 2).astype(int)
        right, bottom = np.clip(round_board.max(axis=0) + room, np.array(pose.size) // 2 + 2, pose.size).astype(int)
        self._area = np.s_[top:bottom, left:right]
        small, to_area = halved(pixels[self._area], self._halvings)
        self._to_frame = np.array([(1, 0, left), (0, 1, top), (0, 0, 1)]) @ to_area
        self.to_small: Floats = np.linalg.inv(self._to_frame).astype(np.float64)
        self._picture = _evened(small)
        centres = project(self.to_small, pose.centres).astype(np.float32)
        inside = ((centres >= 0) & (centres < small.shape[1::-1])).all(axis=2)
        self._landmarks = centres[inside & _HALF], centres[inside]

    def shrink(self, pixels: Pixels) -> Pixels:
        return halved(pixels[self._area], self._halvings)[0]

    def shift(self, small: Pixels, guess: Floats) -> Shift | None:
        """None if the board of the anchor is not near where the homography `guess` puts it."""
        picture, (half, every) = _evened(small), self._landmarks
        return self._flow(half, picture, guess) or self._flow(every, picture, guess)

    def _flow(self, landmarks: Singles, picture: Pixels, guess: Floats) -> Shift | None:
        if len(landmarks) < _FEWEST:
            return None
        found, followed, unlike = cv2.calcOpticalFlowPyrLK(
            self._picture,
            picture,
            landmarks,
            project(guess, landmarks).astype(np.float32),
            winSize=_WINDOW,
            maxLevel=_LEVELS,
            criteria=_STOP,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        good = (followed.ravel() > 0) & (unlike.ravel() < _UNLIKE)
        if good.sum() < _FEWEST:
            return None
        homography, agree = cv2.findHomography(landmarks[good], found[good], cv2.RANSAC, _SLACK, maxIters=100)
        if homography is None or agree.sum() < _FEWEST:
            return None
        support, kept = float(agree.sum() / len(good)), agree.ravel() > 0
        if support < WELL_SUPPORTED:
            homography = _rigid(project(guess, landmarks[good][kept]), found[good][kept].astype(np.float64)) @ guess
        return Shift(np.asarray(homography, np.float64), support)

    def pose_after(self, shift: Floats) -> BoardPose:
        homography = self._to_frame @ shift @ self.to_small @ self.pose.homography
        return BoardPose(homography, self.pose.size, self.pose.bend)
