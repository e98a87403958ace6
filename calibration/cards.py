"""Finds the centres of printed cards in a picture, also under whatever lies on them, and what each seems to print."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.network import Network, softmax
from calibration.pose import Floats, Pixels

#: Corner, court card, then black and red cards with few, some and many pips.
KINDS = 8
STRIDE = 4  # pixels between the network's outputs
_MULTIPLE = 16  # the network halves its input four times
_LIGHT_CELL = 16  # pixels over which brightness is averaged before it is smoothed
_FAINTEST = -0.8  # logit of a centre's score; below it, more peaks are false than true
_MOST = 400  # centres kept, the strongest first: a few boards' worth

_NETWORK = Network("cards")


def kind_of(code: str) -> int:
    if code == "**":
        return 0
    if code[0] in "QK":
        return 1
    pips = 1 if code[0] == "A" else int(code[:-1])
    return 2 + 3 * (code[-1] in "HD") + (pips > 3) + (pips > 6)


@dataclass(frozen=True, eq=False)
class Cards:
    """The cards of one picture, the clearest first."""

    points: Floats
    #: For each card, the probability of each kind.
    kinds: Floats


def even_light(pixels: Pixels) -> Pixels:
    """Divides by the brightness nearby, so that a dim corner looks like a bright one."""
    height, width = pixels.shape[:2]
    cells = max(1, width // _LIGHT_CELL), max(1, height // _LIGHT_CELL)
    coarse = cv2.resize(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), cells, interpolation=cv2.INTER_AREA)
    level = cv2.resize(np.maximum(cv2.GaussianBlur(coarse, (0, 0), 1.2), 12), (width, height))
    return np.asarray(cv2.divide(pixels, cv2.merge([level] * 3), scale=110), np.uint8)


def find_cards(pixels: Pixels) -> Cards:
    """Sees cards that stand about 8 to 40 pixels apart."""
    height, width = pixels.shape[:2]
    padded = cv2.copyMakeBorder(even_light(pixels), 0, -height % _MULTIPLE, 0, -width % _MULTIPLE, cv2.BORDER_CONSTANT)
    maps = _NETWORK.run(picture=np.asarray(cv2.dnn.blobFromImage(padded), np.float32))[0]
    score = maps[0]
    rows, columns = np.nonzero((score > _FAINTEST) & (score >= cv2.dilate(score, np.ones((3, 3), np.uint8))))
    order = np.argsort(-score[rows, columns])[:_MOST]
    peaks = maps[:, rows[order], columns[order]].T
    cells = np.column_stack([columns[order], rows[order]])
    return Cards((cells + peaks[:, 1:3].astype(np.float64)) * STRIDE, softmax(peaks[:, 3:]))
