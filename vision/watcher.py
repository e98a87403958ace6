"""Watches a board from frame to frame, and says what has settled on it."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from calibration.pose import SIDE, BoardPose
from vision.advice import view_advice
from vision.chips import as_rows, look_at, readable
from vision.following import Follower
from vision.frames import Frame
from vision.glance import Glance
from vision.reading import HIDDEN, Rows, Sight
from vision.settling import Settler

_FIRST_READING = 2.0  # seconds that the first reading waits for hands to leave
_ADVISE_EVERY = 5.0  # seconds; the light and the angle seldom change
_LONGEST_GAP = 2.0  # seconds between frames beyond which anything may have happened unseen
_NOTHING_SEEN = (HIDDEN * SIDE,) * SIDE


class Watcher:
    """Give it every frame in order, from one thread."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Forgets the board's place and look, as a change of camera requires."""
        self._follower = Follower()
        self._settler: Settler | None = None
        self._pose: BoardPose | None = None
        self._shape: tuple[int, ...] | None = None
        self._time = -np.inf
        self._first_reading_by = -np.inf
        self._advice: tuple[str, ...] = ()
        self._advised_at = -np.inf
        self._states = b""
        self._rows: Rows = _NOTHING_SEEN

    def hint_corners(self, corners: ArrayLike) -> None:
        """Takes a player's word for the four corner spaces: their centres in pixels, in ring order from any one."""
        self._follower.hint(corners)

    def look(self, frame: Frame) -> Sight:
        time = frame.time
        if self._shape not in (None, frame.pixels.shape) or time < self._time:
            self.reset()
        if time - self._time > _LONGEST_GAP:
            self._pose = None
        self._shape, self._time = frame.pixels.shape, time

        follower, settler = self._follower, self._settler
        glance = follower.glance(frame.pixels)
        if glance and settler and self._pose and not follower.in_doubt:
            settler.notice(glance, time)
            if not settler.due(time).any() and settler.sees_anything:
                return self._sight(settler, time)
        if not follower.confirm(frame, glance) or follower.pose is None:
            return self._blind(time)
        return self._read(frame, follower.pose)

    def _blind(self, time: float) -> Sight:
        pose = self._follower.pose
        if pose is None:
            self._pose = None
            return Sight(time, advice=(self._follower.reason,) if self._follower.reason else ())
        return Sight(time, pose, _NOTHING_SEEN if time >= self._first_reading_by else None, busy=True)

    def _read(self, frame: Frame, pose: BoardPose) -> Sight:
        glance, time = self._follower.glance(frame.pixels), frame.time
        assert glance is not None  # the follower has just confirmed a pose
        settler = self._settler_for(pose, glance, time)
        settler.notice(glance, time)
        settler.read(settler.due(time), glance, time, partial(look_at, frame.pixels, pose))
        if time - self._advised_at >= _ADVISE_EVERY and not settler.busy(time):
            self._advice, self._advised_at = view_advice(frame.pixels, pose), time
        return self._sight(settler, time)

    def _settler_for(self, pose: BoardPose, glance: Glance, time: float) -> Settler:
        if self._settler is None:
            self._settler, self._first_reading_by = Settler(glance, time), time + _FIRST_READING
        if pose is not self._pose:
            self._settler.start_over(glance, readable(pose), time)
            self._pose, self._advised_at = pose, -np.inf
        return self._settler

    def _sight(self, settler: Settler, time: float) -> Sight:
        busy, states = settler.busy(time), settler.states
        if time < self._first_reading_by:
            if busy:
                return Sight(time, self._pose, busy=True)
            self._first_reading_by = time
        if states.tobytes() != self._states:
            self._states, self._rows = states.tobytes(), as_rows(states)
        unsure = frozenset(divmod(int(space), SIDE) for space in settler.unsure(time).nonzero()[0])
        return Sight(time, self._pose, self._rows, settler.since.reshape(SIDE, SIDE).copy(), unsure, busy, self._advice)
