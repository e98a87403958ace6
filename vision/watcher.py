"""Watches a board from frame to frame, and says what has settled on it."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from calibration.pose import SIDE
from vision.chips import as_rows, judge_spaces
from vision.following import FLINCH, Follower, View
from vision.frames import LOOK_EVERY, Frame
from vision.reading import HIDDEN, Rows
from vision.settling import Settler
from vision.sight import Sight
from vision.troubles import Troubles

_LONGEST_GAP = 2.0  # seconds between frames, beyond which anything may have happened unseen
_STILL_AFTER = 6.0  # seconds without motion or a change, by which the tracker has waited for all that it waits for
_STILL_EVERY = 0.15  # seconds between looks from then on: every other frame. A hand takes several to reach a space

_NOTHING_SEEN = (HIDDEN * SIDE,) * SIDE


class Watcher:
    """Give it every frame in order, from one thread."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Forgets the board's place and look, as a change of camera requires."""
        self._follower = Follower()
        self._settler: Settler | None = None
        self._shape: tuple[int, ...] | None = None
        self._last = Sight(-np.inf)
        self._seen_at = self._changed_at = -np.inf
        self._troubles = Troubles()
        self._states = b""
        self._rows: Rows | None = None

    def hint_corners(self, corners: ArrayLike) -> None:
        """Takes a player's word for the four corner spaces: their centres in pixels, in ring order from any one."""
        self._follower.hint(corners)

    def look(self, frame: Frame) -> Sight:
        if self._shape not in (None, frame.pixels.shape) or frame.time < self._last.time:
            self.reset()
        if frame.time - self._last.time < (_STILL_EVERY if self._last.still else LOOK_EVERY):
            return replace(self._last, time=frame.time, repeated=True)
        self._shape = frame.pixels.shape
        view = self._follower.follow(frame, busy=self._last.busy)
        self._last = self._read(frame, view) if view else self._blind(frame.time)
        return self._last

    def _blind(self, time: float) -> Sight:
        follower = self._follower
        if follower.pose is None:
            return Sight(time, advice=(follower.reason,) if follower.reason else ())
        if time - self._seen_at < FLINCH:
            return replace(self._last, time=time, repeated=True)
        return Sight(time, follower.pose, _NOTHING_SEEN if self._rows else None, busy=True, whole=self._last.whole)

    def _read(self, frame: Frame, view: View) -> Sight:
        time = frame.time
        settler = self._settler = self._settler or Settler(view, time)
        if view.jumped or time - self._seen_at > _LONGEST_GAP:
            settler.interrupt(time)
        self._seen_at = time
        settler.look(view, time, partial(judge_spaces, frame.pixels, view.pose))
        busy, states = settler.busy(time), settler.states

        causes = self._troubles.review(frame, view, settler.unread(time), busy=busy)
        if states.tobytes() != self._states:
            self._states, rows, self._changed_at = states.tobytes(), as_rows(states), time
            self._rows = rows if self._rows or rows != _NOTHING_SEEN else None
        arms, advice = settler.arms(view, time), self._troubles.advice
        still = not busy and time - max(settler.stirred_at, self._changed_at) >= _STILL_AFTER
        return Sight(time, view.pose, self._rows, arms, causes, settler.tints, busy, advice, view.whole, still)
