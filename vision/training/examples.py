"""Draws training examples for the networks: python -m vision.training.examples FOLDER FIRST_SHARD LAST_SHARD"""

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
from calibration.pose import GRID, SIDE, BoardPose, Floats, Pixels, project
from calibration.refine import straightened, to_straight
from calibration.scaling import scaled
from vision.chips import EVERY_SPACE, FINEST_PITCH
from vision.drawn.boards import GROUNDS, Layout, print_board, shuffled_layout
from vision.drawn.chips import ChipStyle
from vision.drawn.conditions import Conditions, standing
from vision.drawn.discs import DISCS
from vision.drawn.paint import Rng, oval, placing
from vision.drawn.tables import DrawnTable, photograph
from vision.patches import CODES, balanced_patches
from vision.reading import DISC_STATES, HIDDEN, OPEN, STATES

Examples = dict[str, NDArray[Any]]

FIRST_SEED = 10**9  # tests and measurements use seeds below this
HELD_OUT_GROUND = "brown"
CROP = 128  # pixels along an example for the card network
_STRAYING, _BETWEEN = 0.36, 0.45  # spaces off centre from which a chip may, and must, leave both spaces unsure
_CLIPPED = 247  # grey level from which a channel has lost its detail
_CARD = np.dstack(np.meshgrid(*[np.linspace(-0.42, 0.42, 16)] * 2)).reshape(-1, 2)  # points on a card, in spaces
_CAUTION = 0.7  # the credit for "hidden" on a doubtful space, which makes it the best answer unless the state is clear
_STYLES = {
    ChipStyle.SOLID: 0.26,
    ChipStyle.WHITE_FACED: 0.2,
    ChipStyle.ETCHED: 0.3,
    ChipStyle.MIXED: 0.09,
    ChipStyle.BORROWED: 0.15,
}
_PALE = (ChipStyle.WHITE_FACED, ChipStyle.ETCHED)
_DISCS = (*DISCS, "black", "slate", "copper", "silver")  # the commonest count twice
_ENGRAVED = 0.5  # share of the boards
_BOARDS, _VIEWS = 40, 5  # printed boards in a shard, and pictures of each


def _conditions(rng: Rng) -> Conditions:
    """Reaches past the stated limits, so that the networks learn to be unsure there."""
    u = rng.uniform
    conditions = Conditions(
        tilt=u(0, 55) if u() < 0.65 else u(50, 70),
        turn=u(0, 360) if u() < 0.4 else rng.integers(4) * 90 + rng.normal(0, 8),
        fill=u(0.8, 1) if u() < 0.85 else u(1, 1.4),
        mirrored=u() < 0.3,
        lens=0 if u() < 0.9 else u(0, 0.4),
        blur=u(0.2, 0.9) if u() < 0.85 else u(1, 2.4),
        quality=int(u(55, 97) if u() < 0.8 else u(20, 55)),
        noise=u(0, 4) if u() < 0.85 else u(4, 9),
        warmth=u(-0.6, 1) * u(0.3, 1.1),
        brightness=u(0.4, 1.25) if u() < 0.85 else u(0.14, 0.4),
        glare=0 if u() < 0.5 else u(0.1, 0.6) if u() < 0.4 else u(0.6, 1.5),
        shadow=max(0, u(-0.4, 0.65)),
        chip_style=list(_STYLES)[rng.choice(len(_STYLES), p=list(_STYLES.values()))],
        discs=_DISCS,
        chip_depth=u(0, 1),
        chip_thickness=max(0, u(-0.1, 0.25)),
        off_centre=u(0.1, 0.36) if u() < 0.75 else 0.5,
        crowding=u(0.05, 0.6) if u() < 0.85 else u(0.6, 0.95),
        arms=int(rng.choice(3, p=[0.5, 0.38, 0.12])),
        raised_arms=u() < 0.4,
        clutter=int(rng.choice(3, p=[0.55, 0.3, 0.15])),
        bands=max(0, u(-0.9, 0.4)),
        blotches=0 if u() < 0.72 else u(1, 6.5),
    )
    return _in_a_room(rng, conditions) if u() < 0.55 else conditions


def _in_a_room(rng: Rng, conditions: Conditions) -> Conditions:
    """The same table from where a tablet can stand, as often as not with a window or lamp opposite."""
    u = rng.uniform
    low = standing(u(11.5, 23) if u() < 0.75 else u(23, 40), u(44, 62), conditions)
    low = replace(
        low,
        chip_thickness=u(0.12, 0.27),
        chip_style=_PALE[rng.integers(2)] if u() < 0.3 else low.chip_style,
        chip_depth=low.chip_depth**0.6,
        off_centre=min(low.off_centre, u(0.2, 0.4)) if u() < 0.7 else low.off_centre,
        blur=min(low.blur, u(0.5, 1.7)),
        glare=low.glare * (u() < 0.25),
        clutter=low.clutter * (u() < 0.4),
    )
    if u() < 0.55:
        sheen = float(np.exp(u(np.log(0.4), np.log(4))))
        return replace(low, sheen=sheen, glare=0, brightness=u(0.45, 0.9), warmth=low.warmth * 0.6, shadow=u(0, 0.2))
    return low


def _retouched(rng: Rng, pixels: Pixels) -> Pixels:
    """A bright, hazy exposure, or the hard contrast of a product shot."""
    if rng.random() < 0.4:
        amount, soft = rng.uniform(0.5, 1.8), cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.8, 2.5))
        pixels = np.asarray(cv2.addWeighted(pixels, 1 + amount, soft, -amount, 0), np.uint8)
    lift = rng.uniform(0, 0.3) * rng.uniform((0.7, 0.4, 0.1), 1) * (rng.random() < 0.5)
    curve = lift + (1 - lift) * np.linspace(0, 1, 256)[:, None] ** rng.uniform(0.6, 1.5)
    return np.asarray(cv2.LUT(pixels, (curve * 255).astype(np.uint8)[None]), np.uint8)


def _board(rng: Rng, conditions: Conditions, layout: Layout) -> list[str]:
    # Where the light takes the colour out of a disc, a chip from the box is by far the likelier.
    others = 0.04 if conditions.sheen or conditions.glare > 0.6 else 0.2
    discs = rng.choice(list(DISC_STATES), (SIDE, SIDE), p=[(1 - others) / 3] * 3 + [others])
    if conditions.chip_style in _PALE and not conditions.sheen:
        # These are hardest to see on print of their own colour.
        blending = [["R" if code[-1] in "HD" or code[0] in "QK" else "B" for code in row] for row in layout]
        discs = np.where(rng.random((SIDE, SIDE)) < 0.35, blending, discs)
    return ["".join(row) for row in np.where(rng.random((SIDE, SIDE)) < conditions.crowding, discs, OPEN)]


def _tables(rng: Rng) -> Iterator[DrawnTable]:
    grounds = [name for name in GROUNDS if name != HELD_OUT_GROUND] + ["grey", "pale", "maroon", "maroon"]
    for _ in range(_BOARDS):
        # Most layouts are shuffled, or the networks would learn a card from its neighbours and accept any board.
        layout = shuffled_layout(rng) if rng.random() < 0.75 else LAYOUT
        printed = print_board(
            rng, str(rng.choice(grounds)), max(0, rng.uniform(-0.15, 0.22)), layout, rng.random() < _ENGRAVED
        )
        for _ in range(_VIEWS):
            conditions = _conditions(rng)
            width = int(rng.uniform(480, 1150) if conditions.tilt < 60 else rng.uniform(850, 1400)) // 8 * 8
            end_on = abs(np.cos(np.radians(conditions.turn)))
            height = int(width * np.clip(np.cos(np.radians(conditions.tilt)) * (1 + end_on / 2), 0.3, 0.85)) // 8 * 8
            table = photograph(rng, printed, conditions, (width, height), _board(rng, conditions, layout))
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


def _burnt(table: DrawnTable) -> tuple[Floats, NDArray[np.bool_]]:
    """For each space: the share of its card that shows nothing, and whether two of its chip's channels are clipped."""
    places = table.pose.to_pixels(GRID.reshape(-1, 1, 2) + _CARD).astype(np.float32)
    cards = cv2.remap(table.pixels, places, None, cv2.INTER_LINEAR)
    darkest = np.minimum(np.minimum(cards[..., 0], cards[..., 1]), cards[..., 2])
    points = table.pose.to_pixels((GRID + table.misses).reshape(-1, 1, 2) + oval((0, 0), 0.2, 0.14)[::4])
    faces = cv2.remap(table.pixels, points.astype(np.float32), None, cv2.INTER_LINEAR)
    return (darkest >= _CLIPPED).mean(axis=1), np.median(faces.mean(axis=1), axis=1) >= _CLIPPED


def _credit(table: DrawnTable, states: NDArray[np.intp]) -> Floats:
    """How right each answer is for each space, from 0 to 1."""
    covered, handled, glare, sheen = (part.ravel() for part in (table.covered, table.handled, table.glare, table.sheen))
    chip, (burnt, clipped) = states != STATES.index(OPEN), _burnt(table)
    dazzled = (glare > 0.45) | (sheen > 0.6)
    # Glare that clips two channels makes green and blue alike. A sheen spares the rims, which may still tell.
    lost = np.where(chip, clipped & (glare > 0.45), dazzled & (burnt > 0.985))
    faint = np.where(chip, dazzled, dazzled & (burnt > 0.6))
    # Between plainly seen and plainly hidden, either answer is right.
    partly = covered > np.where(chip, 0.2, 0.14)
    straddling = _straddling(table)
    between = np.where(chip, np.abs(table.misses).max(axis=2).ravel(), straddling) > _BETWEEN
    tiny = table.pose.pitches.min(axis=2).ravel() < FINEST_PITCH
    credit = np.zeros((SIDE * SIDE, len(STATES)))
    credit[EVERY_SPACE, states] = (covered < np.where(chip, 0.8, 0.5)) & ~lost & ~between
    doubtful = faint | partly | tiny | (straddling > _STRAYING)
    rightly_hidden = ~credit.any(axis=1) | (handled > 0.12) | (doubtful & (handled > 0))
    credit[:, STATES.index(HIDDEN)] = np.where(rightly_hidden, 1, doubtful * _CAUTION)
    return credit


def _space_examples(rng: Rng, table: DrawnTable) -> Examples:
    states = np.array([STATES.index(state) for row in table.rows for state in row])
    codes = [code for row in table.layout for code in row]
    credit, handled = _credit(table, states), table.handled.ravel()
    plain = (states == STATES.index(OPEN)) & (handled == 0) & (credit[:, STATES.index(HIDDEN)] == 0)
    plain_card = np.array([code[0] in "23456" for code in codes]) & plain
    kept = np.where(plain_card, 0.5, np.where(table.covered.ravel() > 0.95, 0.6, 1))
    spaces = np.flatnonzero(rng.random(SIDE * SIDE) < kept)
    miss = rng.normal(0, rng.uniform(0.01, 0.06), (SIDE, SIDE, 2))
    pose = replace(table.pose, bend=table.pose.bend + miss)
    return {
        "patches": balanced_patches(table.pixels, pose, spaces),
        "codes": np.array([CODES.index(code) for code in codes])[spaces],
        "credit": credit[spaces].astype(np.float32),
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
    pitches = np.median(pose.pitches, axis=(0, 1))
    for wanted in (rng.uniform(8, 18), np.exp(rng.uniform(np.log(11), np.log(42)))):
        # A low view is searched both as it is and stretched upright.
        stretch = rng.uniform(2, 3.5) if pitches.max() > 1.8 * pitches.min() and rng.random() < 0.6 else 1
        scale = min(wanted / min(pitches.min() * stretch, pitches.max()), 1.2)
        small, back = scaled(pixels, scale, scale * stretch)
        yield _crop(rng, small, project(np.linalg.inv(back).astype(np.float64), centres))
    ring = np.s_[[0, 0, -1, -1], [0, -1, -1, 0]]
    corners = GRID[ring] + rng.normal(0, 0.2, (4, 2))
    rough = np.asarray(cv2.findHomography(corners, centres[ring])[0], np.float64)
    board = straightened(pixels, BoardPose(rough, pose.size))
    for _ in range(2):
        yield _crop(rng, board, to_straight(project(np.linalg.inv(rough).astype(np.float64), centres)))


def _card_examples(rng: Rng, table: DrawnTable) -> Examples:
    crops, centres = zip(*_views(rng, table.pixels, table.pose), strict=True)
    kinds = [[kind_of(code) for code in row] for row in table.layout]
    # A card that is burnt out can only be guessed at, like one under an arm.
    covered = np.maximum(table.covered, _burnt(table)[0].reshape(SIDE, SIDE) ** 4 * (table.sheen + table.glare > 0.6))
    return {
        "crops": np.array(crops),
        "centres": np.array(centres, np.float32),
        "kinds": np.array([kinds] * len(crops)),
        "covered": np.array([covered] * len(crops), np.float32),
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
