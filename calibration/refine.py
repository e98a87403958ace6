"""Turns a rough pose into an exact one, by finding the cards again in a straightened picture of the board."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.cards import Cards, find_cards
from calibration.lattice import FEWEST, Ints, along_rows_and_columns, fit_homography, lattices
from calibration.matching import Match, match_layout
from calibration.pose import GRID, SIDE, BoardPose, Floats, Pixels, project
from calibration.scaling import halved

_PITCH = np.array([16.0, 22.5])  # pixels between straightened spaces, which the card network sees best
_SIZE = (192, 272)
_TO_STRAIGHT = np.array([(_PITCH[0], 0, 1.5 * _PITCH[0]), (0, _PITCH[1], 1.5 * _PITCH[1]), (0, 0, 1)])
_SLACK = 0.36  # spaces that a card may lie from where the rough pose expects it
_IN_STEP = 0.6  # 1 when all cards lie alike on the grid, near 0 when it is twisted or stretched against them
_SETTLED = 0.3  # spaces; a pass that moves the grid further may have missed cards, so another follows
_PASSES = 4
_BEND_REACH = 1.6  # spaces over which a fold or wrinkle carries
_BEND_NOISE = 0.2  # variance of a card's measured place over that of the bend
_STRAY = 0.12  # spaces off the smooth bend beyond which a card counts for less


@dataclass(frozen=True, eq=False)
class Fit:
    pose: BoardPose
    match: Match


def _bend(spaces: Ints, misses: Floats) -> Floats:
    """A smooth field through the cards' distances from the flat grid, also where no card was seen."""
    gaps = GRID.reshape(-1, 1, 2) - spaces
    likeness = np.exp(-(gaps**2).sum(axis=2) / (2 * _BEND_REACH**2))
    among = likeness[spaces[:, 1] * SIDE + spaces[:, 0]]
    weights = np.linalg.solve(among + _BEND_NOISE * np.eye(len(spaces)), misses)
    noise = _BEND_NOISE * (1 + (np.linalg.norm(misses - among @ weights, axis=1) / _STRAY) ** 4)
    return np.asarray(likeness @ np.linalg.solve(among + np.diag(noise), misses)).reshape(SIDE, SIDE, 2)


def fit_pose(match: Match, points: Floats, size: tuple[int, int]) -> BoardPose | None:
    """The pose that puts a match's spaces at their `points`, if a camera could see a board so."""
    spaces, points = match.spaces[match.on_board], points[match.on_board]
    homography = fit_homography(spaces, points) if len(spaces) >= FEWEST else None
    if (
        homography is None
        or (np.array([(-2, -2, 1), (11, -2, 1), (11, 11, 1), (-2, 11, 1)]) @ homography[2] <= 0).any()
    ):
        return None
    misses = project(np.linalg.inv(homography).astype(np.float64), points) - spaces
    return BoardPose(homography, size, _bend(spaces, misses))


def _straightened(pixels: Pixels, pose: BoardPose) -> tuple[Pixels, Floats]:
    """The board upright at the network's scale, and the homography from that picture back to the frame."""
    halvings = max(0, int(np.log2(max(float(np.median(pose.pitches.min(axis=2))), 1) / (0.9 * _PITCH[0]))))
    small, to_frame = halved(pixels, halvings)
    back = pose.homography @ np.linalg.inv(_TO_STRAIGHT)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpPerspective(small, np.linalg.inv(to_frame) @ back, _SIZE, flags=flags), np.uint8), back


def _numbered(places: Floats, pose: BoardPose) -> tuple[Ints, Ints] | None:
    """The cards' indices and cells, by rounding their `places`. None unless nearly all agree on where the grid is."""
    nearest = np.clip(np.rint(places), 0, SIDE - 1).astype(np.int64)
    places = places - pose.bend[nearest[:, 1], nearest[:, 0]]
    # A nudge moves all the cards alike, by any part of a space.
    phase = np.exp(2j * np.pi * places).mean(axis=0)
    if np.abs(phase).min() < _IN_STEP:
        return None
    places -= np.angle(phase) / (2 * np.pi)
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
        straight, back = _straightened(pixels, pose)
        cards = find_cards(straight)
        if len(cards.points) < FEWEST:
            return None
        rounded = _numbered(cards.points / _PITCH - 1.5, pose)
        if (numbered := rounded or _grown(cards)) is None:
            return None
        members, cells = numbered
        match = match_layout(cells, cards.kinds[members])
        refined = fit_pose(match, project(back, cards.points[members]), pose.size)
        if refined is None or not match.likely:
            return None
        if rounded and refined.distance_from(pose) < _SETTLED:
            return Fit(refined, match)
        pose = refined
    return None
