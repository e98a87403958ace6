"""Adds up readings of each space until they prove a state: a clear chip is quick, and a poor picture only slow."""

import numpy as np

from calibration.pose import CORNERS, SIDE, Floats
from vision.chips import EVERY_SPACE, SURE
from vision.glance import Flags
from vision.patches import Indices
from vision.reading import HIDDEN, OPEN, STATES

_CERTAIN = 0.97  # probability from which a reading counts in full; two readings of one picture share their errors
_PROOF = 2.0  # full readings that prove a state


def _logit(probability: Floats | float) -> Floats:
    bounded = np.clip(probability, 1e-6, 1 - 1e-6)
    return np.asarray(np.log(bounded / (1 - bounded)))


#: The log odds above which a reading speaks for a state. A white-faced chip looks much like a corner's roundel.
_BAR = np.full((SIDE * SIDE, len(STATES)), _logit(SURE))
_BAR[np.ix_([row * SIDE + column for column, row in CORNERS.values()], [s not in (OPEN, HIDDEN) for s in STATES])] = (
    _logit(_CERTAIN)
)
_FULL = float(_logit(_CERTAIN) - _logit(SURE))


class Evidence:
    def __init__(self) -> None:
        #: For each space and state, from 0 to 1, which is proof.
        self._support = np.zeros(_BAR.shape)

    def add(self, spaces: Flags, odds: Floats) -> None:
        weights = np.clip((_logit(odds) - _BAR[spaces]) / _FULL, -1, 1)
        self._support[spaces] = np.clip(self._support[spaces] + weights / _PROOF, 0, 1)

    def forget(self, spaces: Flags) -> None:
        self._support[spaces] = 0

    def support(self, states: Indices) -> Floats:
        """For each space, the support for its state in `states`."""
        return np.asarray(self._support[EVERY_SPACE, states])
