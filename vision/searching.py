"""Searches frame after frame for a board that is not in view yet, or has been lost."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.locate import AREAS, board_between, search_board
from calibration.pose import BoardPose, NoBoard
from vision.frames import Frame

#: One scale is tried at a time, the ordinary and the low view most often.
_TURNS = tuple(AREAS[index] for index in (0, 1, 2, 0, 1, 3))
_NEW_VIEW = 3.0  # mean grey levels by which a picture differs from the last searched one to be worth every scale again
_IDLE = 1.0  # seconds between searches of a picture that doesn't change, which spares the battery


class Searcher:
    def __init__(self) -> None:
        #: Why there is no board, as of the last search that failed.
        self.reason = ""
        self._hint: ArrayLike | None = None
        self._turn = self._searches_of_view = 0
        self._searched_at = -np.inf
        self._view = np.zeros((18, 32, 3), np.uint8)

    def hint(self, corners: ArrayLike) -> None:
        self._hint, self._searches_of_view = corners, 0

    def search(self, frame: Frame) -> BoardPose | None:
        if not self._is_worth_it(frame):
            return None
        first, self._searched_at = self._searched_at == -np.inf, frame.time
        if self._hint is not None and (pose := board_between(frame.pixels, self._hint)):
            return pose
        area = _TURNS[self._turn % len(_TURNS)]
        found = search_board(frame.pixels, AREAS if first else [area])  # a photo has only the one frame
        if not isinstance(found, NoBoard):
            return found
        if area == _TURNS[0] or not self.reason:
            self.reason = found.reason
        self._turn += 1
        return None

    def _is_worth_it(self, frame: Frame) -> bool:
        view = cv2.resize(cv2.resize(frame.pixels, (128, 72)), (32, 18), interpolation=cv2.INTER_AREA)
        if cv2.absdiff(view, self._view).mean() > _NEW_VIEW:
            self._view, self._searches_of_view = np.asarray(view, np.uint8), 0
        self._searches_of_view += 1
        return self._searches_of_view <= len(_TURNS) or frame.time - self._searched_at >= _IDLE
