"""Keeps hold of the board's pose from frame to frame, and finds it again after a bump."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.locate import AREAS, board_between, follow_board, search_board
from calibration.pose import BoardPose, NoBoard, Pixels
from vision.frames import Frame
from vision.glance import Glance, Glancer

_UNMOVED = 0.5  # share of spaces that look as they did when the pose was checked, above which it needs no check
_ANCHORED = 0.2  # the same share, above which the board hasn't moved though arms cover too much of it to check
_SAME_POSE = 0.08  # spaces; a fresh pose nearer than this is the old one with another error
_CHECK_EVERY = 0.3  # seconds between checks of a pose in doubt, and between searches of a changing picture
_IDLE_SEARCH = 3.0  # seconds between searches of a picture that doesn't change
_LOST_AFTER = 1.2  # seconds without a good pose before the players are told
_NEW_VIEW = 3.0  # mean grey levels by which a picture differs from the last searched one to be worth a search


class Follower:
    def __init__(self) -> None:
        self.pose: BoardPose | None = None
        #: Why there is no board, while there is none.
        self.reason = ""
        self._glancer: Glancer | None = None
        self._checked: Glance | None = None
        self._hint: ArrayLike | None = None
        self._doubted_since: float | None = None
        self._tried_at = -np.inf
        self._searches = 0
        self._searches_of_view = 0
        self._view = np.zeros((18, 32, 3), np.uint8)

    @property
    def in_doubt(self) -> bool:
        return self._doubted_since is not None

    def hint(self, corners: ArrayLike) -> None:
        self._hint, self.pose, self._tried_at, self._searches_of_view = corners, None, -np.inf, 0

    def glance(self, pixels: Pixels) -> Glance | None:
        return self._glancer.glance(pixels) if self.pose and self._glancer else None

    def confirm(self, frame: Frame, glance: Glance | None) -> bool:
        """Whether `pose` holds for this frame. It may be replaced on the way, or lost."""
        unmoved = 1 - glance.differs_from(self._checked).mean() if glance and self._checked else 0
        if unmoved < _UNMOVED and frame.time - self._tried_at >= _CHECK_EVERY:
            self._tried_at = frame.time
            pose = self.pose and follow_board(frame.pixels, self.pose)
            if pose is None and unmoved < _ANCHORED:
                pose = self._search(frame)
            if pose:
                self._take(pose, frame.pixels)
                unmoved = 1
        if unmoved >= _ANCHORED:
            self._doubted_since = None
        elif self._doubted_since is None:
            self._doubted_since = frame.time
        elif frame.time - self._doubted_since >= _LOST_AFTER:
            self.pose = None
        return not self.in_doubt

    def _take(self, pose: BoardPose, pixels: Pixels) -> None:
        if self.pose is None or self._glancer is None or pose.distance_from(self.pose) > _SAME_POSE:
            self.pose, self._glancer = pose, Glancer(pose)
        self._checked = self._glancer.glance(pixels)
        self._searches = self._searches_of_view = 0

    def _worth_searching(self, pixels: Pixels) -> bool:
        view = cv2.resize(cv2.resize(pixels, (128, 72)), (32, 18), interpolation=cv2.INTER_AREA)
        if cv2.absdiff(view, self._view).mean() > _NEW_VIEW:
            self._view, self._searches_of_view = np.asarray(view, np.uint8), 0
        self._searches_of_view += 1
        return (
            self._searches_of_view <= 2 * len(AREAS) or self._searches_of_view % int(_IDLE_SEARCH / _CHECK_EVERY) == 0
        )

    def _search(self, frame: Frame) -> BoardPose | None:
        if not self._worth_searching(frame.pixels):
            return None
        if self._hint is not None and (pose := board_between(frame.pixels, self._hint)):
            return pose
        # Only the first search tries every scale. Later ones take turns, the likeliest scale every other time.
        turn, self._searches = self._searches, self._searches + 1
        areas = [AREAS[1 + turn // 2 % (len(AREAS) - 1) if turn % 2 else 0]] if self.reason or self.pose else AREAS
        found = search_board(frame.pixels, areas)
        if isinstance(found, NoBoard):
            if turn % 2 == 0:
                self.reason = found.reason
            return None
        return found
