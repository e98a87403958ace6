"""Tells what moves over the board and what lies on it from flicker, grain and shadows, by glances alone."""

import cv2
import numpy as np

from calibration.network import Singles
from calibration.pose import Floats
from vision.glance import SPACES, WIDE, Flags, Glance, quantile

# Distances are those of `Glance.distance_from`.
_FAINT = 0.045  # worth a reading: a white-faced chip on a court card makes more
_PLAIN = 0.11  # a hand or a chip; the edge of a shadow makes less
_NOISE_MARGIN = 1.35  # times a cell's usual noise, which its many blocks keep nearly constant
_COMMON_MARGIN = 3.0  # times a difference that all the spaces share, as from blur, which busy print makes larger
_NOISIEST = 3.0  # times the quiet spaces' noise that a dark or distant cell may have
_QUIET = 0.4  # share of the spaces that no arm reaches, whose differences are the noise
_LEARNING = 0.15  # share of the noise level that each glance renews

_SOFT = 0.85  # of the usual contrast, below which the lens is out of focus
_REFOCUS = 1.2  # seconds; a picture that stays soft for longer is the best that there will be
_RESTLESS = 2.0  # seconds of unbroken motion, which is a cell's noise: a hand pauses sooner
_SCENERY = 5.0  # seconds after which something that lies still is part of the table


def nearby(cells: Floats) -> Floats:
    """For each space, the greatest value in its cell and the eight round it."""
    return np.asarray(cv2.dilate(cells.reshape(WIDE, WIDE), np.ones((3, 3), np.uint8)), np.float64).ravel()[SPACES]


def count_beside(cells: Flags) -> Floats:
    """For each space, how many of the eight cells round it are flagged."""
    grid = cells.reshape(WIDE, WIDE).astype(np.float64)
    counts = np.asarray(cv2.boxFilter(grid, -1, (3, 3), normalize=False), np.float64)
    return np.asarray((counts - grid).ravel()[SPACES])


def as_cells(spaces: Flags) -> Flags:
    cells = np.zeros(WIDE * WIDE, bool)
    cells[SPACES] = spaces
    return cells


class Motion:
    """All arrays hold a value for each cell of a glance."""

    def __init__(self, glance: Glance, time: float) -> None:
        #: How each cell looks with nothing in the way.
        self._background, self._last = glance.copy(), glance
        self._contrast, self._sharp_at = glance.contrast, time
        self._noise = np.zeros(WIDE * WIDE, np.float32)
        self._still_at = np.full(WIDE * WIDE, -np.inf)
        self.moved_at = np.full(WIDE * WIDE, time, float)
        #: The cells that differ from their background a little, and those that plainly do.
        self.altered = self.intruded = np.zeros(WIDE * WIDE, bool)
        #: The spaces, row by row, that show no print and no chip. Under glare, those look alike whatever lies there.
        self.blank = np.zeros(len(SPACES), bool)
        #: Whether the picture is, for the moment, too blurred to read.
        self.soft = False

    def rebase(self, old: Glance, new: Glance) -> None:
        """The pose was corrected. Cells that showed their background under the `old` one show it under the `new`."""
        self._background.adopt(new, old.distance_from(self._background) <= np.minimum(self._faint, _PLAIN))
        self._last = Glance(self._last.blocks + new.blocks - old.blocks)

    def notice(self, glance: Glance, readable: Flags, time: float) -> None:
        step, gap = glance.distance_from(self._last), glance.distance_from(self._background)
        self._last, contrast = glance, glance.contrast
        self.blank = contrast < _FAINT
        self._check_focus(contrast, readable, time)
        moved = step > self._plain(step, readable)
        self.moved_at[moved], self._still_at[~moved] = time, time
        self.intruded = gap > self._plain(gap, readable)
        self.altered = self.intruded | (gap > self._faint)
        if not self.soft:
            # A cell is held to the noise of the quiet ones, or an arm that keeps moving would become its noise.
            usual = np.minimum(step, _NOISIEST * quantile(step[SPACES][readable], _QUIET))
            learning = ~moved | (time - self._still_at >= _RESTLESS)
            self._noise += np.float32(_LEARNING if self._noise.any() else 1) * (usual - self._noise) * learning

    def scenery(self, time: float) -> Flags:
        """The cells where something other than the background has long been lying still."""
        return np.asarray(self.altered & (time - self.moved_at >= _SCENERY))

    def accept(self, cells: Flags) -> None:
        """Takes what these cells show now for their background."""
        self._background.adopt(self._last, cells)
        self.altered, self.intruded = self.altered & ~cells, self.intruded & ~cells

    @property
    def _faint(self) -> Singles:
        return np.asarray(np.hypot(_FAINT, _NOISE_MARGIN * self._noise))

    def _plain(self, distances: Singles, readable: Flags) -> Singles:
        """The distance that makes a hand or a chip. What this very frame does to all the spaces alike is neither."""
        common = max(quantile((distances**2 - self._noise**2)[SPACES][readable], _QUIET), 0) ** 0.5
        return np.asarray(np.hypot(max(_PLAIN, _COMMON_MARGIN * common), _NOISE_MARGIN * self._noise))

    def _check_focus(self, contrast: Singles, readable: Flags, time: float) -> None:
        soft = quantile((contrast / (self._contrast + 1e-3))[readable], 0.6) < _SOFT
        self.soft = soft and time - self._sharp_at < _REFOCUS
        if not soft:
            self._sharp_at = time
        if not self.soft:
            self._contrast = self._contrast + _LEARNING * (contrast - self._contrast)
