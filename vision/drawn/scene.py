"""A board with chips on a table, before any light falls on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.pose import Floats, Pixels, project
from vision.drawn.boards import RESOLUTION, SHEET, PrintedBoard
from vision.drawn.camera import Size, aim, lean
from vision.drawn.chips import ChipSet
from vision.drawn.clutter import draw_surface
from vision.drawn.conditions import Conditions
from vision.drawn.paint import Rng, middle, paste, placing

Spot = tuple[int, int]  # row, column


@dataclass(frozen=True, eq=False)
class LaidChip:
    colour: str
    at: Floats  # board pixels
    variant: int


class Scene:
    def __init__(self, rng: Rng, board: PrintedBoard, conditions: Conditions, size: Size) -> None:
        self.board, self.conditions, self.size = board, conditions, size
        self.chips: dict[Spot, LaidChip] = {}
        corners = board.centres[[0, 0, -1, -1], [0, -1, -1, 0]]
        self.outline = corners + np.sign(corners - corners.mean(axis=0)) * board.pitch * 0.6
        #: The homography from board pixels to the frame.
        self.view = aim(rng, conditions, self.outline, size)
        radius = board.card[0] / 2 * rng.uniform(0.82, 1.08)
        self.chip_set = ChipSet.sample(rng, conditions.chip_style, conditions.chip_depth, radius, lean(conditions))
        self._surface = draw_surface(rng)
        self._tiling = placing((0, 0), (0, 0), rng.uniform(2, 5), rng.uniform(0, np.pi))
        self._bare = board.sprite.copy()
        for colour in "BGR":
            heap = np.array(
                [rng.choice([1.1 * RESOLUTION, SHEET[0] - 1.1 * RESOLUTION]), rng.uniform(0.1, 0.9) * SHEET[1]]
            )
            for variant in range(rng.integers(0, 9)):
                self.chip_set.put(self._bare, colour, heap + rng.uniform(-0.5, 0.5, 2) * RESOLUTION, variant)

    def chip_for(self, rng: Rng, colour: str, spot: Spot) -> LaidChip:
        miss = rng.uniform(-1, 1, 2) * self.conditions.off_centre * self.board.pitch
        return LaidChip(colour, self.board.centres[spot] + miss, int(rng.integers(6)))

    def lay_out(self, rng: Rng, board: Sequence[str]) -> None:
        for row, states in enumerate(board):
            for column, state in enumerate(states):
                if state in self.chip_set.sprites:
                    self.chips[row, column] = self.chip_for(rng, state, (row, column))

    def draw(self) -> Pixels:
        sheet = self._bare.copy()
        for chip in self.chips.values():
            self.chip_set.put(sheet, chip.colour, chip.at, chip.variant)
        frame = cv2.warpPerspective(self._surface, self.view @ self._tiling, self.size, borderMode=cv2.BORDER_WRAP)
        # Far rows shrink more than near ones, so the sheet is softened along the line of sight against aliasing.
        steps = project(self.view, np.array(middle(sheet)) + np.array([(0, 0), (1, 0), (0, 1)]))
        across, down = np.maximum(0.45 / np.linalg.norm(steps[1:] - steps[0], axis=1) - 0.2, 0.1)
        paste(frame, np.asarray(cv2.GaussianBlur(sheet, (0, 0), sigmaX=across, sigmaY=down), np.uint8), self.view)
        return np.asarray(frame, np.uint8)
