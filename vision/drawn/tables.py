"""One drawn picture of a table, with the truth about it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from assets import LAYOUT
from calibration.network import Singles
from calibration.pose import CORNERS, SIDE, BoardPose, Floats, Pixels, project
from vision.drawn.boards import RESOLUTION, SHEET, Layout, PrintedBoard, print_board
from vision.drawn.camera import Light, Size, develop, distort, distort_points
from vision.drawn.clutter import draw_fan, draw_lid, draw_oddment
from vision.drawn.conditions import Conditions
from vision.drawn.hands import DrawnArm
from vision.drawn.paint import Rng, cut_out, fill, lay, middle, oval, paste, placing, shadow_of
from vision.drawn.scene import Scene
from vision.reading import OPEN, Reading, Rows

#: Points spread evenly over a square from -1 to 1.
_SQUARE = np.dstack(np.meshgrid(*[np.linspace(-0.9, 0.9, 9)] * 2)).reshape(-1, 2)
_DISC = np.vstack([oval((0, 0), 0.85)[::2], oval((0, 0), 0.45)[::4]])
_REACH = (0.8, 0.65)  # columns and rows from a space's centre within which a hand counts as near


@dataclass(frozen=True, eq=False)
class DrawnTable:
    """The arrays are indexed [row, column] and hold shares from 0 to 1."""

    pixels: Pixels
    rows: Rows
    pose: BoardPose
    layout: Layout
    #: How much of each space's chip, or of its card if it has none, is covered or outside the frame.
    covered: Floats
    #: How much of each space's surroundings on the grid is under a hand or a chip that it holds.
    handled: Floats
    #: How much of full scale the glare adds.
    glare: Floats
    #: How far each chip lies from its space's centre, as (columns, rows).
    misses: Floats
    #: How much of full scale the sheen adds to the bare board. It may exceed 1.
    sheen: Floats

    @property
    def board(self) -> list[str]:
        return Reading(self.rows, np.ones((SIDE, SIDE))).board

    @property
    def corners(self) -> dict[str, tuple[float, float]]:
        return self.pose.corners


def _random_rows(rng: Rng, crowding: float) -> list[str]:
    colours = list(rng.permutation(list("BGR"))[: rng.integers(2, 4)])
    states = np.where(rng.random((SIDE, SIDE)) < crowding, rng.choice(colours, (SIDE, SIDE)), OPEN)
    for column, row in CORNERS.values():
        states[row, column] = OPEN
    return ["".join(row) for row in states]


def _cover(rng: Rng, scene: Scene, frame: Pixels) -> tuple[Pixels, Pixels]:
    """Draws the clutter and the arms. Returns the masks of all that covers the board, and of the hands."""
    things, hands = np.zeros((2, *frame.shape[:2]), np.uint8)
    low, high = scene.outline.min(axis=0), scene.outline.max(axis=0)
    for _ in range(scene.conditions.clutter):
        draw, scales = ((draw_lid, (0.8, 1.3)), (draw_fan, (0.95, 1.6)), (draw_oddment, (0.9, 1.3)))[rng.integers(3)]
        sprite = draw(rng)
        at, scale, angle = rng.uniform(low - RESOLUTION, high + RESOLUTION), rng.uniform(*scales), rng.uniform(0, 7)
        shadow = shadow_of(sprite, rng.uniform(0, 0.5), 3)
        paste(frame, shadow, scene.view @ placing(middle(sprite), at + rng.normal(0, 8, 2), scale, angle))
        paste(frame, sprite, scene.view @ placing(middle(sprite), at, scale, angle), things)
    for _ in range(scene.conditions.arms):
        arm, at, angle = DrawnArm.sample(rng, scene.conditions.raised_arms), rng.uniform(low, high), rng.uniform(0, 7)
        arm.cast_shadow(frame, scene.view, at, angle)
        chip = scene.chip_set.sprite("BGR"[rng.integers(3)], 0) if rng.random() < 0.6 else None
        grip = rng.uniform((-0.5, -0.9), (0.5, 0.6)) * scene.chip_set.radius
        arm.reach(frame, scene.viewpoint, at, angle, hands, rng.random() ** 2 * 2 * RESOLUTION, chip, grip)
    return np.maximum(things, hands), hands


def _share(mask: Pixels | Singles, points: Floats, outside: int) -> Floats:
    """The mean of a mask over each space's points, from 0 to 1."""
    across, down = cv2.split(points.reshape(SIDE * SIDE, -1, 2).astype(np.float32))
    values = cv2.remap(mask, across, down, cv2.INTER_NEAREST, borderValue=(outside,))
    return np.asarray(values.mean(axis=1) / 255, np.float64).reshape(SIDE, SIDE)


def _folded(frame: Pixels, scene: Scene) -> tuple[Pixels, Floats]:
    """The frame and the spaces' centres in it, when rows 1 to 5 and 6 to 10 rise from the fold between them."""
    crease, angle = scene.outline.mean(axis=0)[1], np.radians(scene.conditions.hinge)
    folded, centres = frame.copy(), np.empty_like(scene.board.centres)
    for side, rows, top in ((-1, np.s_[:5], 0), (1, np.s_[5:], SHEET[1])):
        rise, run = side * np.sin(angle), np.cos(angle)
        plane = np.array([(1, 0, 0), (0, run, crease * (1 - run)), (0, rise, -rise * crease), (0, 0, 1)])
        view = scene.view @ scene.viewpoint.flattening @ plane
        half = np.zeros(frame.shape[:2], np.uint8)
        fill(half, project(view, [(0, crease), (SHEET[0], crease), (SHEET[0], top), (0, top)]), (255,))
        moved = np.asarray(cv2.warpPerspective(frame, view @ np.linalg.inv(scene.view), scene.size), np.uint8)
        lay(folded, cut_out(moved, half))
        centres[rows] = project(view, scene.board.centres[rows])
    return folded, centres


def photograph(
    rng: Rng, printed: PrintedBoard, conditions: Conditions, size: Size, board: Sequence[str] | None = None
) -> DrawnTable:
    """Lays `board`, or random chips, on a printed board and takes its picture."""
    scene = Scene(rng, printed, conditions, size)
    rows = tuple(row.replace("*", OPEN) for row in board or _random_rows(rng, conditions.crowding))
    scene.lay_out(rng, rows)
    frame = scene.draw()
    cover, hands = _cover(rng, scene, frame)

    spots = printed.centres[:, :, None]
    covered = _share(cover, project(scene.view, spots + _SQUARE * printed.card / 2), outside=255)
    chips = printed.centres.copy()
    for spot, chip in scene.chips.items():
        chips[spot] = chip.at
    discs = project(scene.view, chips[:, :, None] + _DISC * scene.chip_set.radius)
    covered = np.where([[state != OPEN for state in row] for row in rows], _share(cover, discs, outside=255), covered)
    around = np.clip(spots + _SQUARE * printed.pitch * _REACH, scene.outline.min(axis=0), scene.outline.max(axis=0))
    handled = _share(hands, project(scene.view, around), outside=0)

    centres = project(scene.view, printed.centres)
    light = Light.sample(rng, conditions, size, centres.reshape(-1, 2))
    glare = _share(np.ascontiguousarray(light.veil[..., 1]), discs, outside=0)
    sheen = np.zeros_like(glare) if light.sheen is None else _share(light.sheen, discs, outside=0) * 255
    gloss = scene.gloss()
    lit = light.shine(frame, None if gloss is None else np.minimum(gloss, 255 - cover))
    if conditions.hinge:
        lit, centres = _folded(lit, scene)
    pixels = develop(rng, distort(lit, conditions.lens), conditions)
    pose = BoardPose.through(distort_points(centres, conditions.lens, size), size)
    misses = (chips - printed.centres) / printed.pitch
    return DrawnTable(pixels, rows, pose, printed.layout, covered, handled, glare, misses, sheen)


def draw_table(
    seed: int,
    board: Sequence[str] | None = None,
    size: Size = (1280, 720),
    conditions: Conditions | None = None,
    layout: Layout = LAYOUT,
) -> DrawnTable:
    """The same arguments always draw the same picture."""
    rng, conditions = np.random.default_rng(seed), conditions or Conditions()
    return photograph(rng, print_board(rng, conditions.ground, conditions.folds, layout), conditions, size, board)
