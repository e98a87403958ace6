"""Holds readings against the truth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from calibration.locate import locate_board
from calibration.pose import Pixels
from vision.chips import read_chips
from vision.drawn.tables import DrawnTable
from vision.reading import HIDDEN, OPEN

Figures = Mapping[str, object]

_PLAIN, _GONE = 0.1, 0.9  # shares of a drawn space under cover, between which either its state or "?" is right
_BURNT = 0.8  # of full scale that glare or a sheen adds, from which "?" is right too


@dataclass
class ReadingCounts:
    pictures: int = 0
    found: int = 0
    exact: int = 0
    #: Pictures in which some space was given a false state.
    misread: int = 0
    wrong_spaces: int = 0
    unsure_spaces: int = 0

    def add(self, pixels: Pixels, labels: Sequence[str]) -> None:
        """`labels` is a board in which b, g, r and "," stand for partly hidden spaces, where "?" is right too."""
        self.pictures += 1
        pose = locate_board(pixels)
        if pose is None:
            return
        pairs = zip("".join(read_chips(pixels, pose).board), "".join(labels), strict=True)
        faults = [said for said, true in pairs if said not in _right_answers(true)]
        unsure = faults.count(HIDDEN)
        self.found += 1
        self.exact += not faults
        self.misread += len(faults) > unsure
        self.wrong_spaces += len(faults) - unsure
        self.unsure_spaces += unsure


def _right_answers(label: str) -> str:
    return label.upper().replace(",", OPEN) + HIDDEN if label in "bgr," else label


def labels_of(table: DrawnTable) -> list[str]:
    def label(state: str, covered: float, dazzle: float) -> str:
        if state == "*" or (covered < _PLAIN and dazzle < _BURNT):
            return state
        return HIDDEN if covered > _GONE else state.lower().replace(OPEN, ",")

    rows = zip(table.board, table.covered, np.maximum(table.sheen, table.glare), strict=True)
    return ["".join(map(label, *row)) for row in rows]
