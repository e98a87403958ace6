"""A board with chips on a table, before any light falls on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.pose import Floats, Pixels, project
from vision.drawn.boards import RESOLUTION, SHEET, PrintedBoard
from vision.drawn.camera import Size, aim
from vision.drawn.chips import ChipSet
from vision.drawn.clutter import draw_surface
from vision.drawn.conditions import Conditions
from vision.drawn.paint import Rng, fill, hsv, middle, paste, placing, turned
from vision.reading import DISC_STATES, OTHER

Spot = tuple[int, int]  # row, column

_LOW = 58  # degrees from overhead beyond which a view needs finer sampling, and shows the end of the table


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
        self.viewpoint = aim(rng, conditions, self.outline, size)
        radius = board.card[0] / 2 * rng.uniform(0.82, 1.08)
        self.chip_set = ChipSet.sample(rng, conditions.chip_style, conditions.chip_depth, radius, conditions.sheen > 0)
        self._surface = draw_surface(rng)
        self._tiling = placing((0, 0), (0, 0), rng.uniform(2, 5), rng.uniform(0, np.pi))
        self._bare = board.sprite.copy()
        for colour in "BGR":
            heap = np.array(
                [rng.choice([1.1 * RESOLUTION, SHEET[0] - 1.1 * RESOLUTION]), rng.uniform(0.1, 0.9) * SHEET[1]]
            )
            for variant in range(rng.integers(0, 9)):
                at = heap + rng.uniform(-0.5, 0.5, 2) * RESOLUTION
                self.chip_set.put(self._bare, colour, at, variant, self._lean(at))
        own = rng.spawn(1)[0]
        self._wall = hsv(own.uniform(0, 360), own.uniform(0, 0.2), own.uniform(0.3, 1))
        self._table_end, self._table_gloss = own.uniform(0.9, 2) * SHEET[1], int(own.uniform(20, 160))

    @property
    def view(self) -> Floats:
        """The homography from board pixels to the frame."""
        return self.viewpoint.view

    def _lean(self, at: Floats) -> Floats:
        return self.viewpoint.lean(at, self.conditions.chip_thickness * self.chip_set.radius)

    def _far_to_near(self) -> list[LaidChip]:
        return sorted(self.chips.values(), key=lambda chip: -np.linalg.norm(chip.at - self.viewpoint.eye[:2]))

    def chip_for(self, rng: Rng, colour: str, spot: Spot) -> LaidChip:
        miss = rng.uniform(-1, 1, 2) * self.conditions.off_centre * self.board.pitch
        return LaidChip(colour, self.board.centres[spot] + miss, int(rng.integers(6)))

    def lay_out(self, rng: Rng, board: Sequence[str]) -> None:
        for row, states in enumerate(board):
            for column, state in enumerate(states):
                if state in DISC_STATES:
                    colour = str(rng.choice(self.conditions.discs)) if state == OTHER else state
                    self.chips[row, column] = self.chip_for(rng, colour, (row, column))

    def _lay_sheet(self, frame: Pixels, sheet: Pixels) -> None:
        lines = 1 if self.conditions.tilt <= _LOW else 3
        # Far rows shrink more than near ones, so the sheet is softened along the line of sight against aliasing.
        steps = project(self.view, np.array(middle(sheet)) + np.array([(0, 0), (1, 0), (0, 1)])) * (1, lines)
        across, down = np.maximum(0.45 / np.linalg.norm(steps[1:] - steps[0], axis=1) - 0.2, 0.1)
        soft = np.asarray(cv2.GaussianBlur(sheet, (0, 0), sigmaX=across, sigmaY=down), np.uint8)
        paste(frame, soft, self.view, lines=lines)

    def _beyond_table(self) -> Floats:
        """The part of the frame above the table's far end."""
        centre = self.outline.mean(axis=0)
        ahead = (centre - self.viewpoint.eye[:2]) / np.linalg.norm(centre - self.viewpoint.eye[:2])
        middle_of_end = centre + ahead * self._table_end
        left, right = project(self.view, [middle_of_end, middle_of_end + turned(ahead, np.pi / 2)])
        along = (right - left) / np.linalg.norm(right - left) * 2 * max(self.size)
        up = np.array([0, -2 * max(self.size)])
        return np.array([left - along, left + along, left + along + up, left - along + up])

    def _room(self) -> Pixels:
        """The table and the wall behind it."""
        small = self.size[0] // 2, self.size[1] // 2
        view = placing((0.5, 0.5), (0, 0), 0.5) @ self.view @ self._tiling
        room = cv2.resize(cv2.warpPerspective(self._surface, view, small, borderMode=cv2.BORDER_WRAP), self.size)
        if self.conditions.tilt > _LOW:
            fill(room, self._beyond_table(), self._wall)
        return np.asarray(room, np.uint8)

    def draw(self) -> Pixels:
        sheet = self._bare.copy()
        for chip in self._far_to_near():
            self.chip_set.put(sheet, chip.colour, chip.at, chip.variant, self._lean(chip.at))
        frame = self._room()
        self._lay_sheet(frame, sheet)
        return frame

    def gloss(self) -> Pixels | None:
        """How much of the sheen each pixel of the frame mirrors, with 255 for all. None without a sheen."""
        if not self.conditions.sheen:
            return None
        sheet = np.maximum(self.board.sprite[..., 3], self._table_gloss)
        for chip in self._far_to_near():
            self.chip_set.dull(sheet, chip.colour, chip.at, self._lean(chip.at))
        width, height = self.size
        fine = np.array([(1, 0, 0), (0, 3, 1), (0, 0, 1)]) @ self.view
        seen = cv2.warpPerspective(sheet, fine, (width, 3 * height), borderValue=(self._table_gloss,))
        return np.asarray(cv2.resize(seen, self.size, interpolation=cv2.INTER_AREA), np.uint8)
