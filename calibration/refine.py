"""Turns a rough pose into an exact one, by finding the cards again in a straightened picture of the board."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.cards import Cards, find_cards
from calibration.lattice import FEWEST, LEFT_OVER, Ints, along_rows_and_columns, fit_homography, lattices
from calibration.matching import LayoutFit, match_layout
from calibration.pose import GRID, SIDE, BoardPose, Floats, Pixels, project
from calibration.scaling import halved

_PITCH = np.array([16.0, 22.5])  # pixels between straightened spaces, which the card network sees best
_SIZE = (192, 272)
_MARGIN = 1.5  # spaces from the straightened picture's corner to A1's centre
_MESH = 4  # straightened pixels between the points that are mapped exactly
_FINEST = 3  # samples along a straightened pixel
_SLACK = 0.36  # spaces that a card may lie from where the rough pose expects it
_IN_STEP = 0.6  # 1 when all cards lie alike on the grid, near 0 when it is twisted or stretched against them
_SETTLED = 0.3  # spaces; a pass that moves the grid further may have missed cards, so another follows
_PASSES = 4
_BEND_REACH = 1.6  # spaces over which a fold or wrinkle carries
_BEND_NOISE = 0.2  # variance of a card's measured place over that of the bend
_STRAY = 0.12  # spaces off the smooth bend beyond which a card counts for less
_SWEEP_REACH = 4.0  # spaces over which a lens bends the grid
_WRINKLE = 0.05  # spaces by which cards miss the flat grid on an ordinary board
_ASTRAY = 0.3  # spaces off the sweeping bends, beyond which a card is taken to be miscounted
_SWEEP_NOISE = 0.03  # variance of a card's place about the sweeping bends over that of those bends
_WIDEST_SWEEP = 30  # variance of the sweeping bends over that of the wrinkles

# How alike the bends at any two spaces are.
_SQUARES = ((GRID.reshape(-1, 1, 2) - GRID.reshape(-1, 2)) ** 2).sum(axis=2)
_FROM_FOLDS = np.abs(GRID.reshape(-1, 2) - (SIDE - 1) / 2) / (SIDE / 2)
_WRINKLES = np.exp(-_SQUARES / (2 * _BEND_REACH**2))
_SWEEPS = np.exp(-_SQUARES / (2 * _SWEEP_REACH**2)) + _FROM_FOLDS @ _FROM_FOLDS.T


@dataclass(frozen=True, eq=False)
class Fit:
    pose: BoardPose
    match: LayoutFit


def _bend(spaces: Ints, misses: Floats) -> Floats:
    """A smooth field through the cards' distances from the flat grid, also where no card was seen."""
    # The further the cards lie off the flat grid, the more is put down to a lens or a fold, which reach across it.
    sweep = min(float((misses**2).mean()) / _WRINKLE**2, _WIDEST_SWEEP)
    likeness = (_WRINKLES + sweep * _SWEEPS)[:, spaces[:, 1] * SIDE + spaces[:, 0]]
    among = likeness[spaces[:, 1] * SIDE + spaces[:, 0]]
    weights = np.linalg.solve(among + _BEND_NOISE * np.eye(len(spaces)), misses)
    noise = _BEND_NOISE * (1 + (np.linalg.norm(misses - among @ weights, axis=1) / _STRAY) ** 4)
    return np.asarray(likeness @ np.linalg.solve(among + np.diag(noise), misses)).reshape(SIDE, SIDE, 2)


def _in_line(spaces: Ints, points: Floats) -> NDArray[np.bool_]:
    """Which cards lie on one smooth grid: those on the best flat one, and all that it can be bent to reach."""
    to_board, agreed = cv2.findHomography(points, spaces.astype(np.float64), cv2.RANSAC, _ASTRAY)
    if to_board is None:
        return np.zeros(len(spaces), bool)
    kept, misses = agreed.ravel() > 0, project(np.asarray(to_board, np.float64), points) - spaces
    indices = spaces @ (1, SIDE)
    likeness = _SWEEPS[np.ix_(indices, indices)]
    for _ in range(0 if kept.all() else SIDE):
        weights = np.linalg.solve(likeness[np.ix_(kept, kept)] + _SWEEP_NOISE * np.eye(kept.sum()), misses[kept])
        before, kept = kept, np.linalg.norm(misses - likeness[:, kept] @ weights, axis=1) < _ASTRAY
        if np.array_equal(before, kept):
            break
    return np.asarray(kept)


def _trusted(match: LayoutFit, points: Floats) -> Ints:
    """The cards to fit a pose to. Beyond a miscounted row they are a whole space off, which a bend would follow."""
    cards = match.on_board
    if len(cards) < FEWEST:
        return cards
    in_line = _in_line(match.spaces[cards], points[cards])
    # A sharp fold leaves half the board out of line too, but with the right print.
    return cards if match.vouches_for(cards[~in_line]) else cards[in_line]


def fit_pose(match: LayoutFit, points: Floats, size: tuple[int, int]) -> BoardPose | None:
    """The pose that puts a match's spaces at their `points`, if a camera could see a board so."""
    cards = _trusted(match, points)
    spaces, points = match.spaces[cards], points[cards]
    homography = fit_homography(spaces, points) if len(spaces) >= FEWEST else None
    if (
        homography is None
        or (np.array([(-2, -2, 1), (11, -2, 1), (11, 11, 1), (-2, 11, 1)]) @ homography[2] <= 0).any()
    ):
        return None
    misses = project(np.linalg.inv(homography).astype(np.float64), points) - spaces
    return BoardPose(homography, size, _bend(spaces, misses))


def straightened(pixels: Pixels, pose: BoardPose) -> Pixels:
    """The board upright and flat at the network's scale, with a margin."""
    pitches = np.median(pose.pitches, axis=(0, 1)) / _PITCH[0]
    halvings = max(0, int(np.log2(max(float(pitches.min()), 0.1) / 0.9)))
    small, to_frame = halved(pixels, halvings)
    # A low view has pixels to spare along one axis, and averaging them takes out grain.
    fine = np.clip(np.rint(pitches / 2**halvings), 1, _FINEST).astype(int)
    columns, rows = (
        ((np.arange(length // _MESH) + 0.5) * _MESH - 0.5) / pitch - _MARGIN
        for length, pitch in zip(_SIZE, _PITCH, strict=True)
    )
    mesh = project(np.linalg.inv(to_frame).astype(np.float64), pose.to_pixels(np.dstack(np.meshgrid(columns, rows))))
    where = cv2.resize(mesh.astype(np.float32), (_SIZE[0] * fine[0], _SIZE[1] * fine[1]))
    straight = cv2.remap(small, where, None, cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(straight, _SIZE, interpolation=cv2.INTER_AREA), np.uint8)


def to_straight(places: Floats) -> Floats:
    """Where board points lie in a straightened picture."""
    return np.asarray((places + _MARGIN) * _PITCH)


def _numbered(places: Floats) -> tuple[Ints, Ints] | None:
    """The cards' indices and cells, by rounding their `places`. None unless nearly all agree on where the grid is."""
    # A nudge moves all the cards alike, by any part of a space.
    phase = np.exp(2j * np.pi * places).mean(axis=0)
    if np.abs(phase).min() < _IN_STEP:
        return None
    places = places - np.angle(phase) / (2 * np.pi)
    cells = np.rint(places).astype(np.int64)
    close = np.flatnonzero(np.abs(places - cells).max(axis=1) < _SLACK)
    close = close[np.unique(cells[close] @ (1, 4 * SIDE), return_index=True)[1]]
    return close, cells[close]


def _grown(cards: Cards) -> tuple[Ints, Ints] | None:
    """The same by growing a lattice, since rounding under a twisted grid would slip a row halfway across."""
    return next(((members, along_rows_and_columns(cells)[0]) for members, cells in lattices(cards.points)), None)


def refine(pixels: Pixels, pose: BoardPose) -> Fit | None:
    """The rough pose may be off by a space or so, or be the wrong way round. None unless the grid comes to rest."""
    for _ in range(_PASSES):
        cards = find_cards(straightened(pixels, pose))
        if len(cards.points) < FEWEST:
            return None
        places = cards.points / _PITCH - _MARGIN
        rounded = _numbered(places)
        numbered = rounded
        if rounded is None or len(places) - len(rounded[0]) >= LEFT_OVER:
            grown = _grown(cards)
            if rounded is None or (grown and len(grown[0]) >= len(rounded[0]) + LEFT_OVER):
                numbered, rounded = grown, None
        if numbered is None:
            return None
        members, cells = numbered
        match = match_layout(cells, cards.kinds[members])
        refined = fit_pose(match, pose.to_pixels(places[members]), pose.size)
        if refined is None or not match.likely:
            return None
        if rounded and refined.distance_from(pose) < _SETTLED:
            return Fit(refined, match)
        pose = refined
    return None
