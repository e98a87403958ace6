"""Tells a picture without colour, in which chips can't be told apart."""

import numpy as np

from calibration.pose import Pixels

#: Levels of 255 between a pixel's channels, up to which it is grey. Compression alone leaves two or three.
GREY_SPREAD = 4
#: Levels of 255, as a standard deviation, up to which a picture is blank, as behind a covered lens.
BLANK_SPREAD = 8
#: Pixels along the long side that are searched for colour. The first few settle nearly every frame.
_SAMPLES = (16, 200)

NEEDS_COLOUR = "The picture is grey, and chips need colour to be told apart. Use a colour picture."


def is_grey(pixels: Pixels) -> bool:
    """Whether the picture shows something, and all of it without colour. A blank one is not grey."""
    for samples in _SAMPLES:
        step = max(1, max(pixels.shape) // samples)
        sample = pixels[::step, ::step].astype(np.int16)
        if np.abs(sample - sample[..., 1:2]).max() > GREY_SPREAD:
            return False
    return bool(sample.std() > BLANK_SPREAD)
