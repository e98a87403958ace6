"""Draws training examples for both networks: python -m vision.training.examples FOLDER FIRST_SHARD LAST_SHARD"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from assets import LAYOUT
from calibration.cards import even_light, kind_of
from calibration.pose import ASPECT, GRID, SIDE, BoardPose, Floats, Pixels, project
from vision.drawn.boards import GROUNDS, print_board, shuffled_layout
from vision.drawn.chips import ChipStyle
from vision.drawn.conditions import Conditions
from vision.drawn.paint import Rng, placing
from vision.drawn.tables import DrawnTable, photograph
from vision.patches import CODES, balanced_patches
from vision.reading import HIDDEN, OPEN, STATES

Examples = dict[str, NDArray[Any]]

FIRST_SEED = 10**9  # tests and measurements use seeds below this
HELD_OUT_GROUND = "brown"
CROP = 128  # pixels along an example for the card network
_STRAYING, _BETWEEN = 0.36, 0.45  # spaces off centre from which a chip may, and must, leave both spaces unsure
_BOARDS, _VIEWS = 64, 3  # printed boards in a shard, and pictures of each


def _conditions(rng: Rng) -> Conditions:
    """Reaches past the stated limits, so that the networks learn to be unsure there."""
    u = rng.uniform
    return Conditions(
        tilt=u(0, 55) if u() < 0.65 else u(50, 70),
        turn=u(0, 360) if u() < 0.5 else rng.integers(4) * 90 + rng.normal(0, 8),
        fill=u(0.8, 1) if u() < 0.8 else u(1, 1.4),
        mirrored=u() < 0.3,
        blur=u(0.2, 0.9) if u() < 0.85 else u(1, 2.4),
        quality=int(u(55, 97) if u() < 0.8 else u(20, 55)),
        noise=u(0, 4) if u() < 0.85 else u(4, 9),
        warmth=u(-0.6, 1) * u(0.3, 1.1),
        brightness=u(0.4, 1.25) if u() < 0.85 else u(0.14, 0.4),
        glare=0 if u() < 0.45 else u(0.1, 0.6) if u() < 0.75 else u(0.6, 1.3),
        shadow=max(0, u(-0.4, 0.65)),
        chip_style=(ChipStyle.SOLID, ChipStyle.WHITE_FACED, ChipStyle.MIXED)[rng.choice(3, p=[0.32, 0.5, 0.18])],
        chip_depth=u(0, 1),
        off_centre=u(0.1, 0.38) if u() < 0.65 else 0.5,
        crowding=u(0.05, 0.6) if u() < 0.85 else u(0.6, 0.95),
        arms=int(rng.choice(3, p=[0.45, 0.35, 0.2])),
        clutter=int(rng.choice(3, p=[0.5, 0.3, 0.2])),
    )


def _retouched(rng: Rng, pixels: Pixels) -> Pixels:
    """A bright, hazy exposure, or the hard contrast of a product shot."""
    if rng.random() < 0.4:
        amount, soft = rng.uniform(0.5, 1.8), cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.8, 2.5))
        pixels = np.asarray(cv2.addWeighted(pixels, 1 + amount, soft, -amount, 0), np.uint8)
    lift = rng.uniform(0, 0.3) * rng.uniform((0.7, 0.4, 0.1), 1) * (rng.random() < 0.5)
    curve = lift + (1 - lift) * np.linspace(0, 1, 256)[:, None] ** rng.uniform(0.6, 1.5)
    return np.asarray(cv2.LUT(pixels, (curve * 255).astype(np.uint8)[None]), np.uint8)


def _tables(rng: Rng) -> Iterator[DrawnTable]:
    grounds = [name for name in GROUNDS if name != HELD_OUT_GROUND] + ["grey", "pale", "maroon", "maroon"]
    for _ in range(_BOARDS):
        # Most layouts are shuffled, or the networks would learn a card from its neighbours and accept any board.
        layout = shuffled_layout(rng) if rng.random() < 0.75 else LAYOUT
        printed = print_board(rng, str(rng.choice(grounds)), max(0, rng.uniform(-0.15, 0.22)), layout)
        for _ in range(_VIEWS):
            conditions = _conditions(rng)
            width = int(rng.uniform(480, 1150) * (1 + max(0, conditions.tilt - 45) / 60)) // 8 * 8
            height = int(width * np.clip(np.cos(np.radians(conditions.tilt)), 0.5, 0.85)) // 8 * 8
            colours = rng.choice(list("BGR"), (SIDE, SIDE))
            board = ["".join(row) for row in np.where(rng.random((SIDE, SIDE)) < conditions.crowding, colours, OPEN)]
            table = photograph(rng, printed, conditions, (width, height), board)
            yield replace(table, pixels=_retouched(rng, table.pixels)) if rng.random() < 0.4 else table


def _straddling(table: DrawnTable) -> Floats:
    """For each space, the largest miss of its own chip or of one that strays towards it, row by row."""
    sizes = np.abs(table.misses)
    worst = np.pad(sizes.max(axis=2), 1)
    for row, column, axis in zip(*np.nonzero(sizes > _STRAYING), strict=True):
        step = np.eye(2, dtype=int)[axis] * int(np.sign(table.misses[row, column, axis]))
        towards = row + 1 + step[1], column + 1 + step[0]
        worst[towards] = max(worst[towards], sizes[row, column, axis])
    return np.asarray(worst[1:-1, 1:-1]).ravel()


def _space_examples(rng: Rng, table: DrawnTable) -> Examples:
    states = np.array([STATES.index(state) for row in table.rows for state in row])
    codes = [code for row in table.layout for code in row]
    covered, handled, glare = table.covered.ravel(), table.handled.ravel(), table.glare.ravel()
    chip = states != STATES.index(OPEN)
    # Between plainly seen and plainly hidden, either answer is right.
    allowed = np.zeros((SIDE * SIDE, len(STATES)), bool)
    allowed[np.arange(SIDE * SIDE), states] = (covered < np.where(chip, 0.8, 0.5)) & (glare < 0.97)
    allowed[:, STATES.index(HIDDEN)] = (covered > np.where(chip, 0.2, 0.14)) | (glare > 0.6) | (handled > 0.12)
    straddling = _straddling(table)
    between = np.where(chip, np.abs(table.misses).max(axis=2).ravel(), straddling) > _BETWEEN
    allowed[between] = False
    allowed[straddling > _STRAYING, STATES.index(HIDDEN)] = True
    plain_card = np.array([code[0] in "23456" for code in codes]) & ~chip & (handled == 0) & ~between
    spaces = np.flatnonzero(rng.random(SIDE * SIDE) < np.where(plain_card, 0.5, np.where(covered > 0.95, 0.7, 1)))
    miss = rng.normal(0, rng.uniform(0.01, 0.06), (SIDE, SIDE, 2))
    pose = replace(table.pose, bend=table.pose.bend + miss)
    return {
        "patches": balanced_patches(table.pixels, pose, spaces),
        "codes": np.array([CODES.index(code) for code in codes])[spaces],
        "allowed": allowed[spaces],
        "handled": handled[spaces].astype(np.float32),
    }


def _crop(rng: Rng, pixels: Pixels, centres: Floats) -> tuple[Pixels, Floats]:
    """A square round a random space, and the centres within it."""
    at = centres[rng.integers(SIDE), rng.integers(SIDE)] + rng.normal(0, 16, 2)
    room = np.array(pixels.shape[1::-1]) - CROP
    origin = np.rint(np.clip(at - CROP / 2, np.minimum(room, 0), np.maximum(room, 0)))
    crop = cv2.warpAffine(even_light(pixels), placing(origin, (0, 0), 1)[:2], (CROP, CROP), flags=cv2.INTER_NEAREST)
    return np.asarray(crop, np.uint8), centres - origin


def _views(rng: Rng, pixels: Pixels, pose: BoardPose) -> Iterator[tuple[Pixels, Floats]]:
    """The table shrunk as in a search, and straightened as when a pose is refined."""
    centres = pose.centres
    pitch = float(np.median(np.linalg.norm(np.diff(centres, axis=1), axis=2)))
    for wanted in (rng.uniform(8, 18), np.exp(rng.uniform(np.log(11), np.log(42))), rng.uniform(14, 22)):
        scale = min(wanted / pitch, 1.2)
        small = np.asarray(cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
        shrunk = (centres + 0.5) * scale - 0.5
        yield _crop(rng, small, shrunk)
    step = np.array([1, ASPECT]) * rng.uniform(13, 19) * rng.uniform(0.92, 1.08, 2)
    ring = np.s_[[0, 0, -1, -1], [0, -1, -1, 0]]
    straight = (GRID[ring] + 1.5 + rng.normal(0, 0.2, (4, 2))) * step
    matrix = np.asarray(cv2.getPerspectiveTransform(shrunk[ring].astype(np.float32), straight.astype(np.float32)))
    board = cv2.warpPerspective(small, matrix, (int(step[0] * 12), int(step[1] * 12)))
    yield _crop(rng, np.asarray(board, np.uint8), project(matrix.astype(np.float64), shrunk))


def _card_examples(rng: Rng, table: DrawnTable) -> Examples:
    crops, centres = zip(*_views(rng, table.pixels, table.pose), strict=True)
    kinds = [[kind_of(code) for code in row] for row in table.layout]
    return {
        "crops": np.array(crops),
        "centres": np.array(centres, np.float32),
        "kinds": np.array([kinds] * len(crops)),
        "covered": np.array([table.covered] * len(crops), np.float32),
    }


def write_shard(folder: Path, shard: int) -> None:
    rng = np.random.default_rng(FIRST_SEED + shard)
    parts = defaultdict(list)
    for table in _tables(rng):
        for name, values in (_space_examples(rng, table) | _card_examples(rng, table)).items():
            parts[name].append(values)
    draft = folder / f"{shard}.draft"
    with draft.open("wb") as file:
        np.savez(file, allow_pickle=False, **{name: np.concatenate(values) for name, values in parts.items()})
    draft.rename(folder / f"{shard:04}.npz")


def read_shards(folder: Path, *names: str) -> list[NDArray[Any]]:
    """Joins the shards' arrays, growing each in place because the patches fill much of the memory."""
    first, *others = sorted(folder.glob("*.npz"))
    arrays = [np.load(first)[name].copy() for name in names]
    for path in others:
        for name, array in zip(names, arrays, strict=True):
            more = np.load(path)[name]
            array.resize((len(array) + len(more), *array.shape[1:]), refcheck=False)
            array[-len(more) :] = more
    return arrays


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    for number in range(options.first, options.last + 1):
        write_shard(options.folder, number)
