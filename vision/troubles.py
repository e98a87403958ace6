"""Keeps, from frame to frame, the cause of each space that can't be read, and the advice for the players."""

import numpy as np

from calibration.pose import SIDE
from vision.advice import view_advice
from vision.causes import causes_of
from vision.chips import as_rows
from vision.following import View
from vision.frames import Frame
from vision.glance import Flags
from vision.reading import HIDDEN, OPEN, STATES, Cause

_REVIEW_EVERY = 5.0  # seconds; the light and the angle seldom change, and finding a cause takes the network


class Troubles:
    def __init__(self) -> None:
        self.advice: tuple[str, ...] = ()
        self._causes: dict[int, Cause] = {}
        self._reviewed_at = -np.inf
        self._readable = b""
        self._whole: bool | None = None

    def review(self, frame: Frame, view: View, unread: Flags, *, busy: bool) -> dict[tuple[int, int], Cause]:
        """The cause for each unread space, by (row, column)."""
        if view.readable.tobytes() != self._readable:
            self._readable, self._causes = view.readable.tobytes(), {}
        if view.whole != self._whole or (frame.time - self._reviewed_at >= _REVIEW_EVERY and not busy):
            rows = as_rows(np.where(unread, STATES.index(HIDDEN), STATES.index(OPEN)))
            self.advice = view_advice(frame.pixels, view.pose, rows)
            self._whole, self._reviewed_at, self._causes = view.whole, frame.time, {}
        spaces = np.flatnonzero(unread).tolist()
        if new := [space for space in spaces if space not in self._causes]:
            self._causes.update(zip(new, causes_of(frame.pixels, view.pose, np.array(new, np.intp)), strict=True))
        return {divmod(space, SIDE): self._causes[space] for space in spaces}
