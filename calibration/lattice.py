"""Numbers a scatter of card centres as the points of a grid seen in perspective."""

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.pose import Floats, project

Ints = NDArray[np.int64]

FEWEST = 12  # cards that make a lattice worth a look
_SLACK = 0.27  # grid steps that a card may lie off its point, as on a wrinkled mat
_NEIGHBOURS = 16  # enough to hold the eight round a card when the view is flat
_SEEDS = 6  # tries in one picture
LEFT_OVER = 5  # cards off a flat lattice, from which it is worth looking for a bent one
_STRIDES = 20  # from one corner of the board to the other
_STRIDE = 2.0  # of the seed's steps; perspective makes the near cards' steps longer
_LOCAL = 0.85  # grid steps over which members have a say in placing a point
_BENT_SLACK = 0.36  # grid steps; a fold turns the grid by this much from one card to the next
_ROUND = np.array([(-1, 0), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)])
#: Ways to count lines through a lattice. At a low angle a card's nearest neighbour can be a diagonal one.
_COUNTINGS = np.array([(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (2, -1), (1, 2), (1, -2)])


def fit_homography(cells: Floats | Ints, points: Floats) -> Floats | None:
    homography, _ = cv2.findHomography(cells.astype(np.float64), points)
    if homography is None or not np.isfinite(homography).all() or abs(np.linalg.det(homography)) < 1e-9:
        return None
    return np.asarray(homography, np.float64)


def _steps_apart(gaps: Floats | Ints) -> Floats:
    """The larger of each gap's two parts. NumPy's own reduction is slow over so short an axis."""
    return np.asarray(np.maximum(np.abs(gaps[..., 0]), np.abs(gaps[..., 1])))


def _seeds(points: Floats) -> tuple[Floats, Floats]:
    """For each point, the steps to two of its neighbours, and how well they predict the other six."""
    gaps = points[None] - points[:, None]
    every = np.arange(len(points))
    near = gaps[every[:, None], np.argsort(gaps[..., 0] ** 2 + gaps[..., 1] ** 2, axis=1)[:, 1 : 1 + _NEIGHBOURS]]
    units = near / np.maximum(np.linalg.norm(near, axis=2, keepdims=True), 1e-6)
    crossing = np.abs(units[:, :1, 0] * units[..., 1] - units[:, :1, 1] * units[..., 0]) > 0.5
    steps = np.stack([near[:, 0], near[every, crossing.argmax(axis=1)]], axis=1)
    steps[~crossing.any(axis=1)] = np.eye(2)
    misses = _steps_apart((near @ np.linalg.inv(steps))[:, None] - _ROUND[:, None]).min(axis=2)
    return steps, np.maximum(_SLACK - misses, 0).sum(axis=1)


def _grow(points: Floats, seed: int, steps: Floats) -> tuple[Ints, Ints]:
    """The indices of the points on the seed's lattice, and their cells."""
    places = (points - points[seed]) @ np.linalg.inv(steps)
    members = np.array([seed])
    for reach in (1, 1, 2, 2, 3, 3, 3, 3):
        cells = np.rint(np.clip(np.nan_to_num(places), -99, 99)).astype(np.int64)
        close = np.flatnonzero(_steps_apart(places - cells) < _SLACK)
        beside = _steps_apart(cells[close, None] - cells[members]).min(axis=1) <= reach
        if reach > 1 and np.array_equal(members, close[beside]):
            break
        members = close[beside]
        homography = fit_homography(cells[members], points[members]) if len(members) >= 6 else None
        if homography is None:
            break
        places = project(np.linalg.inv(homography).astype(np.float64), points)
    return members, cells[members]


def _walk(points: Floats, seed: int, steps: Floats) -> tuple[Ints, Ints]:
    """The same for a lattice that a fold or a wide lens bends: each point is placed by the members round it alone.

    Unlike growing, it can't cross a gap.
    """
    places = (points - points[seed]) @ np.linalg.inv(steps)
    members = np.flatnonzero((_steps_apart(places) < 1.5) & (_steps_apart(places - np.rint(places)) < _SLACK))
    cells, rows = np.rint(places[members]).astype(np.int64), np.column_stack([places, np.ones(len(places))])
    for _ in range(_STRIDES):
        gaps = places[:, None] - places[members]
        squares = gaps[..., 0] ** 2 + gaps[..., 1] ** 2
        others = np.flatnonzero((squares.min(axis=1) > 0) & (squares.min(axis=1) < _STRIDE**2))
        anchors = cells[squares[others].argmin(axis=1)]
        weights = np.exp(-((anchors[:, None] - cells) ** 2).sum(axis=2) / (2 * _LOCAL**2)) + 1e-4
        weighted = (weights[..., None] * rows[members]).transpose(0, 2, 1)
        affines = np.linalg.solve(weighted @ rows[members] + 1e-6 * np.eye(3), weighted @ cells)
        bent = (rows[others, None] @ affines)[:, 0]
        nearest = np.rint(bent).astype(np.int64)
        fits = (_steps_apart(bent - nearest) < _BENT_SLACK) & _steps_apart(nearest[:, None] - cells).all(axis=1)
        fits &= np.abs(nearest - anchors).sum(axis=1) == 1
        if not fits.any():
            break
        members, cells = np.append(members, others[fits]), np.vstack([cells, nearest[fits]])
    return members, cells


def lattices(points: Floats) -> Iterator[tuple[Ints, Ints]]:
    """Yields the indices and cells of each lattice among the points, the most regular first."""
    if len(points) < FEWEST:
        return
    steps, regularity = _seeds(points)
    for _ in range(_SEEDS):
        seed = int(regularity.argmax())
        if regularity[seed] < 2 * _SLACK:
            return
        members, cells = _grow(points, seed, steps[seed])
        if len(members) >= FEWEST and len(points) - len(members) >= LEFT_OVER:
            walked = _walk(points, seed, steps[seed])
            if len(walked[0]) >= len(members) + LEFT_OVER:
                members, cells = walked
        regularity[[seed, *members]] = 0
        if len(members) >= FEWEST:
            yield members, cells


def along_rows_and_columns(cells: Ints) -> list[Ints]:
    """The cells renumbered along the likeliest pairs of axes: a board's own give the fewest lines."""
    spreads = (cells @ _COUNTINGS.T).std(axis=0)
    pairs = [
        (spreads[first] * spreads[second], [first, second])
        for first, second in combinations(range(len(_COUNTINGS)), 2)
        if abs(_COUNTINGS[first, 0] * _COUNTINGS[second, 1] - _COUNTINGS[first, 1] * _COUNTINGS[second, 0]) == 1
    ]
    return [cells @ _COUNTINGS[pair].T for _, pair in sorted(pairs)[:3]]
