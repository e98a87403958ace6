"""Averages a chip's pictures while it lies still and unproven, since grain hides a far one's colour in each."""

import numpy as np
from numpy.typing import NDArray

from calibration.network import Singles
from calibration.pose import Pixels
from vision.patches import Indices

_LONGEST = 8  # pictures; older ones fade, so that a change too faint for a glance still shows


class LongExposure:
    def __init__(self) -> None:
        #: For each space, the mean of its patches and their number.
        self._means: dict[int, tuple[Singles, int]] = {}

    def add(self, spaces: Indices, patches: Pixels) -> Pixels:
        """Each patch, averaged with those of its space that came before."""
        blended = patches.copy()
        for index, space in enumerate(spaces.tolist()):
            mean, count = patches[index].astype(np.float32), 1
            if space in self._means:
                earlier, count = self._means[space]
                count = min(count + 1, _LONGEST)
                mean = earlier + (mean - earlier) / count
                blended[index] = np.rint(mean)
            self._means[space] = mean, count
        return blended

    def forget(self, spaces: NDArray[np.bool_]) -> None:
        self._means = {space: mean for space, mean in self._means.items() if not spaces[space]}
