"""What may be shown of the camera's picture. Players hold their cards round the board, so that is only the board."""

import cv2
import numpy as np

from calibration.pose import Pixels
from companion.table import Table
from vision.annotate import board_only, draw_grid
from vision.frames import Frame
from vision.sight import Sight

#: Pixels on the long side: sharp enough to check the grid, and quick to send.
LONGEST = 960
#: Pixels on the long side of a blurred picture. A card in a hand covers about four: a shape, but no rank or suit.
BLURRED = 40


class Picturing:
    def __init__(self, table: Table) -> None:
        self._table = table
        #: While set, the whole frame is shown sharp. The players have said that their cards are down.
        self.whole = False

    def pixels(self) -> Pixels | None:
        if (latest := self._table.latest) is None:
            return None
        frame, sight = latest
        return _within(frame.pixels, LONGEST) if self.whole else aiming_picture(frame, sight)


def aiming_picture(frame: Frame, sight: Sight) -> Pixels:
    """The board's part of the frame, with the grid. With no board, the whole frame, blurred: cards may be dealt."""
    if sight.pose is None:
        return _blurred(_within(frame.pixels, LONGEST))
    pixels, pose = board_only(frame.pixels, sight.pose, LONGEST)
    if not sight.located:
        pixels = _blurred(pixels)  # After a bump, the old pose may frame something else.
    draw_grid(pixels, pose)
    return pixels


def _within(pixels: Pixels, longest: int) -> Pixels:
    height, width = pixels.shape[:2]
    scale = min(1.0, longest / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def _blurred(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    return np.asarray(cv2.resize(_within(pixels, BLURRED), (width, height), interpolation=cv2.INTER_CUBIC), np.uint8)
