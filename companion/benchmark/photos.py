"""Accuracy on labelled pictures once they are turned, shrunk, tinted and darkened."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from calibration.pose import Pixels
from calibration.scaling import scaled
from companion.benchmark.tally import Figures, ReadingCounts
from vision.pictures import load_picture


def _turned(degrees: float, pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    size = np.abs(matrix[:, :2]) @ (width, height)
    matrix[:, 2] += (size - (width, height)) / 2
    return np.asarray(cv2.warpAffine(pixels, matrix, (round(size[0]), round(size[1]))), np.uint8)


def _lit(gains: tuple[float, float, float], pixels: Pixels) -> Pixels:
    return np.asarray(cv2.transform(pixels, np.diag(gains)), np.uint8)


CHANGES: Mapping[str, Callable[[Pixels], Pixels]] = {
    "unchanged": lambda pixels: pixels,
    "mirrored": lambda pixels: np.ascontiguousarray(pixels[:, ::-1]),
    **{f"turned {degrees}": partial(_turned, degrees) for degrees in (37, 90, 180, 250)},
    "shrunk to 70%": lambda pixels: scaled(pixels, 0.7)[0],
    "shrunk to 50%": lambda pixels: scaled(pixels, 0.5)[0],
    "shrunk to 35%": lambda pixels: scaled(pixels, 0.35)[0],
    "tinted warm": partial(_lit, (0.6, 0.85, 1)),
    "tinted cool": partial(_lit, (1, 0.88, 0.7)),
    "darkened to 50%": partial(_lit, (0.5, 0.5, 0.5)),
    "darkened to 25%": partial(_lit, (0.25, 0.25, 0.25)),
}


def photos(folder: Path) -> Iterator[Figures]:
    """`folder` has a labels.json that maps each picture's name to an object with its "board"."""
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    pictures = [(load_picture(folder / name).pixels, label["board"]) for name, label in labels.items()]
    for name, change in CHANGES.items():
        tally = ReadingCounts()
        for pixels, board in pictures:
            tally.add(change(pixels), board)
        yield {"measure": name, **asdict(tally)}
