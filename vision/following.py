"""Keeps hold of the board's pose from frame to frame, however the camera moves, and proves it again on a clock."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from calibration.locate import follow_board
from calibration.pose import BoardPose, Pixels
from vision.chips import in_frame, readable
from vision.frames import Frame
from vision.glance import SPACES, Flags, Glance, Glancer, quantile
from vision.searching import Searcher
from vision.steadying import WELL_SUPPORTED, Anchor

# Times are in seconds.
_RETRY = 0.25  # between tries to find a board that can't be followed
_SUSPECT_EVERY = 0.7  # between proofs of a pose that has moved far, shows more spaces, or has lost its landmarks
_PROVE_EVERY = 8.0  # between proofs of any other pose
_ARMS_IN_THE_WAY = 3  # times as long between proofs, since an arm bends the grid that is found under it
FLINCH = 0.3  # for which a jolt or the focus can hide the landmarks of a board that is where it was
_LOST_AFTER = 1.2  # without a good pose before the players are told

_UNMOVED = 0.02  # glance distance of the middling space, below which the camera has not moved and no flow is measured
_STILL = 0.1  # pixels of the small picture; a smaller shift is the measurement's own noise
_FAR = 0.04  # of the frame's width; further from the anchor, the lens and the chips' height begin to show
_SLIPPING = 0.3  # share of the landmarks; so few agree on a grid that has slipped, too
_OTHER_CARD = 0.6  # glance distance between two cards, as a share of their print's contrast; unrelated ones reach 1
_JUMP = 0.5  # spaces; after a larger correction, what was read under the old pose is in doubt
_SAME_POSE = 0.12  # spaces; a fresh pose nearer than this is the old one with another error


@dataclass(frozen=True, eq=False)
class View:
    """The board in one frame."""

    pose: BoardPose
    glance: Glance
    #: Which spaces are inside the picture and large enough, row by row.
    readable: Flags
    whole: bool
    #: If the pose was just corrected, the glance that the old one would have given.
    uncorrected: Glance | None = None
    #: Whether the board was just found somewhere else than it was thought to be.
    jumped: bool = False


class _Hold:
    """One proven pose, carried along with the camera's motion."""

    def __init__(self, frame: Frame, pose: BoardPose) -> None:
        self.anchor = Anchor(frame.pixels, pose)
        self._glancer = Glancer(pose, self.anchor.to_small)
        self._shift, self._support, self._moving = np.eye(3), 1.0, False
        self._proven_centres = pose.centres
        self._move_to(pose)
        self._proven_spaces = self._readable.sum()
        self._proven = self._steadied = self._glancer.glance(self.anchor.shrink(frame.pixels))
        self.view = View(pose, self._steadied, self._readable, self._whole)

    @property
    def slipping(self) -> bool:
        return self._support < _SLIPPING

    @property
    def obstructed(self) -> bool:
        return self._support < WELL_SUPPORTED

    @property
    def reframed(self) -> bool:
        strayed = np.abs(self._centres - self._proven_centres).max() > _FAR * self._pose.size[0]
        return bool(strayed or self._readable.sum() > self._proven_spaces)

    def carry(self, pixels: Pixels) -> View | None:
        small = self.anchor.shrink(pixels)
        glance = None if self._moving else self._glancer.glance(small)
        if glance is None or quantile(glance.distance_from(self._steadied)[SPACES][self._readable], 0.5) > _UNMOVED:
            shift = self.anchor.shift(small, self._shift)
            self._moving = True
            if shift is None:
                return None
            pose, self._support = self.anchor.pose_after(shift.homography), shift.support
            self._moving = np.abs(pose.centres - self._centres).mean() * self.anchor.to_small[0, 0] > _STILL
            if self._moving:
                self._shift = shift.homography
                self._glancer.shift(shift.homography)
                self._move_to(pose)
            if self._moving or glance is None:
                glance = self._glancer.glance(small)
            if self.slipping and self._shows_other_cards(glance):
                self._moving = True
                return None
            self._steadied = glance
        self.view = View(self._pose, glance, self._readable, self._whole)
        return self.view

    def _shows_other_cards(self, glance: Glance) -> bool:
        """A shove by about one space lands a few landmarks on neighbours that look like them."""
        unlike = glance.distance_from(self._proven)[SPACES] / (
            np.hypot(glance.contrast, self._proven.contrast) + _UNMOVED
        )
        return quantile(unlike[self._readable], _SLIPPING) > _OTHER_CARD

    def _move_to(self, pose: BoardPose) -> None:
        self._pose, self._centres, self._readable = pose, pose.centres, readable(pose)
        self._whole = bool(self._readable.all() or in_frame(pose).all())


class Follower:
    def __init__(self) -> None:
        self._searcher = Searcher()
        self._hold: _Hold | None = None
        self._seen_at = self._tried_at = -np.inf
        self._disproofs = 0
        #: Whether something was in the way of the last proof.
        self._provisional = False

    @property
    def pose(self) -> BoardPose | None:
        """Where the board last was, until it is lost."""
        return self._hold.view.pose if self._hold else None

    @property
    def reason(self) -> str:
        """Why there is no board, while there is none."""
        return self._searcher.reason

    def hint(self, corners: ArrayLike) -> None:
        self._searcher.hint(corners)
        self._hold, self._tried_at = None, -np.inf

    def follow(self, frame: Frame, *, busy: bool) -> View | None:
        """None if the board's place in this frame is not known. `busy` says that arms are over it."""
        view = self._hold.carry(frame.pixels) if self._hold else None
        busy = busy and not (self._hold and self._hold.slipping)
        flinching = self._hold and not view and frame.time - self._seen_at < FLINCH
        if not flinching and frame.time - self._tried_at >= self._pause(view, busy=busy):
            self._tried_at = frame.time
            view = self._prove(frame, view, busy=busy)
        if view:
            self._seen_at = frame.time
        elif frame.time - self._seen_at >= _LOST_AFTER:
            self._hold = None
        return view

    def _pause(self, view: View | None, *, busy: bool) -> float:
        if view is None or self._hold is None:
            return _RETRY
        suspect = self._hold.obstructed or self._hold.reframed or self._disproofs or self._provisional
        pause = _SUSPECT_EVERY if suspect else _PROVE_EVERY
        return pause * _ARMS_IN_THE_WAY if busy else pause

    def _prove(self, frame: Frame, carried: View | None, *, busy: bool) -> View | None:
        """Landmarks show only that the picture is the anchor's. The print shows that the anchor's pose is right."""
        pose = self.pose and follow_board(frame.pixels, self.pose)
        if pose is None and not (carried and busy and not self._disproofs):
            pose = self._searcher.search(frame)
        self._disproofs = 0 if pose else self._disproofs + 1
        if pose is None:
            return carried
        if carried and self._hold:
            errors, self._provisional = pose.distances_from(carried.pose), busy or self._hold.obstructed
            # An arm bends the grid that is found round it, so only a change of most spaces is believed meanwhile.
            if (np.median(errors) if self._provisional and not self._hold.reframed else errors.max()) < _SAME_POSE:
                pose = carried.pose
        self._hold = _Hold(frame, pose)
        if carried and pose.distance_from(carried.pose) < _JUMP:
            return replace(self._hold.view, uncorrected=carried.glance)
        return replace(self._hold.view, jumped=True)
