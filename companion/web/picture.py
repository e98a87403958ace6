"""The picture by which players aim the camera. It is made here, so that what the page gets holds nobody's cards."""

import cv2
import numpy as np

from calibration.pose import Pixels
from vision.annotate import board_only, draw_grid
from vision.frames import Frame
from vision.pictures import shrink
from vision.reading import HIDDEN, Sight

#: Pixels on the long side: sharp enough to check the grid, and quick to send.
LONGEST = 960
#: Pixels on the long side of a blurred picture. A card in a hand covers about four: a shape, but no rank or suit.
BLURRED = 40
JPEG_QUALITY = 75


def aiming_picture(frame: Frame, sight: Sight, *, cards_dealt: bool) -> bytes:
    """The board's part of the frame, with the grid. With no board, the whole frame, blurred if `cards_dealt`."""
    if sight.pose is None:
        pixels = shrink(frame.pixels, LONGEST)
        if cards_dealt:
            pixels = _blurred(pixels)
    else:
        pixels, pose = board_only(frame.pixels, sight.pose, LONGEST)
        if all(state == HIDDEN for row in sight.rows or () for state in row):
            pixels = _blurred(pixels)  # After a bump, the old pose may frame something else.
        draw_grid(pixels, pose)
    return cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY))[1].tobytes()


def _blurred(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    return np.asarray(cv2.resize(shrink(pixels, BLURRED), (width, height), interpolation=cv2.INTER_CUBIC), np.uint8)
