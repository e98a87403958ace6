"""Where glare or a sheen has washed the board out, and what can still be told there."""

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.pose import GRID, BoardPose, Floats, Pixels

Flags = NDArray[np.bool_]

_SAMPLES = 12  # along a space; a rim is hit by several
_BURNT = 240  # grey level from which the camera has run out of range
_BURNT_SHARE = 0.75  # of a space; a card in full light has its print and the ground round it below that level
_FADED = 0.17  # of a space's white; where its print is no darker than this, it is all but gone
_BRIGHTER = 1.12  # times the clear cards' white; a sheet of paper on the board is no brighter than they are
_FEW = 0.4  # of the spaces; if no more show print, a sheen lies over the whole board
_RIM = 0.45  # of the white round it; glare in the lens would lift a rim far above this, as it does the print
_NO_RIM = 0.75  # of that white
_WITNESS_REACH = 2  # spaces over which a sheen stays alike
_RINGED = 0.75  # of the ground round a chip that is washed out too; the rest may be under its rim or a neighbour

_SQUARE = np.dstack(np.meshgrid(*[np.linspace(-0.5, 0.5, _SAMPLES)] * 2)).reshape(-1, 2)
_POINTS = GRID.reshape(-1, 1, 2) + _SQUARE
_GROUND = np.abs(_SQUARE).max(axis=1) == 0.5
_APART = np.abs(GRID.reshape(-1, 1, 2) - GRID.reshape(-1, 2)).max(axis=2)


def count_round(flags: Flags, reach: int = 1) -> NDArray[np.intp]:
    """For each space, row by row, how many flagged spaces are within `reach` of it, itself included."""
    return np.asarray((_APART[flags] <= reach).sum(axis=0), np.intp)


class Glare:
    """`seen` and all results hold a flag for each space, row by row."""

    def __init__(self, pixels: Pixels, pose: BoardPose, seen: Flags) -> None:
        samples = cv2.remap(pixels, pose.to_pixels(_POINTS).astype(np.float32), None, cv2.INTER_LINEAR)
        grey = cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY).astype(np.float64)
        self._ground, self._levels = grey[:, _GROUND], np.sort(grey, axis=1)
        self._white = np.maximum(self._level(0.85), 1)
        #: The spaces that are washed out.
        self.dazzled = self._dazzled(seen) if seen.any() else seen

    def _level(self, share: float) -> Floats:
        """The grey level that a share of each space is darker than."""
        return np.asarray(self._levels[:, int(share * _SAMPLES**2)])

    def _dazzled(self, seen: Flags) -> Flags:
        middle, white = self._level(0.5), self._white
        faded = self._level(0.1) > (1 - _FADED) * white
        # Cards at a sheen's edge are brightened too, so the dimmer of those that show print stand for plain white.
        printed = seen & ~faded & (middle > white / 2)
        plain_white = np.percentile(white[printed], 20) if printed.sum() > seen.sum() * _FEW else 0
        washed = faded & (middle > max(_BRIGHTER * plain_white, white[seen].max() / _BRIGHTER))
        return np.asarray(seen & (washed | (self._level(1 - _BURNT_SHARE) >= _BURNT)))

    @property
    def blank(self) -> Flags:
        """The washed-out spaces with nothing as dark as a rim."""
        return np.asarray(self.dazzled & (self._level(0.02) > _NO_RIM * self._white))

    def rims_near(self, spaces: Flags) -> Flags:
        """The spaces near `spaces` where something stays dark though all round it is washed out as brightly."""
        washed = self._ground > (1 - _FADED) * self._white[spaces].max()
        amid = (washed.mean(axis=1) >= _RINGED) & (count_round(spaces, _WITNESS_REACH) > 0)
        return np.asarray(amid & (self._level(0.02) < _RIM * self._white))

    def shown_empty(self, chips: Flags) -> Flags:
        """The blank spaces where a chip would show, since those of `chips` nearby show their rims."""
        return np.asarray(self.blank & (count_round(chips, _WITNESS_REACH) > 0))
