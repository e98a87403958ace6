"""Finds a Sequence board in a picture, with no taps and no markers."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.cards import find_cards
from calibration.lattice import along_rows_and_columns, fit_homography, lattices
from calibration.matching import LayoutFit, match_layout
from calibration.pose import CORNERS, BoardPose, NoBoard, Pixels, project
from calibration.refine import Fit, fit_pose, refine
from calibration.scaling import scaled

#: Pixels that the picture is shrunk to, in turn: for an ordinary view, a distant or low one, a close one, a far one.
AREAS = (110_000, 330_000, 40_000, 1_000_000)
#: How many times taller the picture is also made at these areas, which gives a low view's far rows room.
_STRETCHES = {AREAS[1]: 3.0}
_FEWEST_SPACES = 36  # in view; with fewer, most of the grid would be guessed
_FINEST_PITCH = 11  # pixels to a column, as the mean of both ways; below this a chip can't be told from a pip
_GRID_OF_CARDS = 30  # cards on a lattice that make it some game's board
_DARK = 28  # grey level that the brightest hundredth of a usable picture exceeds

_NOTHING = "No grid of playing cards is in view. Point me at the board."
_TOO_DARK = "The picture is too dark. Switch on a light, and check that nothing covers the lens."
#: The reasons that are given where nothing like a board is in view.
NO_GRID = (_NOTHING, _TOO_DARK)
_OTHER_LAYOUT = "There is a grid, but it doesn't show the standard board's cards. Other layouts aren't supported."
_UNSTEADY = "The board is in view, but its grid is unclear. Flatten the board, or stand the tablet higher."
_PARTLY_SEEN = "Too little of the board is in view. Move the camera back, or clear what covers the board."
_TOO_SMALL = "The board is too small in the picture. Move the camera closer."


def _scales(pixels: Pixels, areas: Sequence[int]) -> Iterator[tuple[float, float]]:
    for area in areas:
        scale = min((area / (pixels.shape[0] * pixels.shape[1])) ** 0.5, 1.5)
        if stretch := _STRETCHES.get(area):
            yield scale / stretch**0.5, scale * stretch**0.5
        yield scale, scale


def _candidates(pixels: Pixels, areas: Sequence[int]) -> Iterator[tuple[LayoutFit, Fit | None]]:
    height, width = pixels.shape[:2]
    for across, down in dict.fromkeys(_scales(pixels, areas)):
        small, back = scaled(pixels, across, down)
        cards = find_cards(small)
        for members, cells in lattices(cards.points):
            for numbering in along_rows_and_columns(cells):
                match = match_layout(numbering, cards.kinds[members])
                rough = fit_pose(match, project(back, cards.points[members]), (width, height)) if match.likely else None
                yield match, refine(pixels, rough) if rough else None


def _objection(fit: Fit) -> str | None:
    if np.median(fit.pose.pitches.prod(axis=2)) < _FINEST_PITCH**2:
        return _TOO_SMALL
    return _PARTLY_SEEN if len(fit.match.on_board) < _FEWEST_SPACES else None


def _is_dark(pixels: Pixels) -> bool:
    return bool(np.percentile(cv2.resize(pixels, (64, 64), interpolation=cv2.INTER_NEAREST), 99) < _DARK)


def search_board(pixels: Pixels, areas: Sequence[int] = AREAS) -> BoardPose | NoBoard:
    """The board's pose in a BGR picture, or the reason why there is none."""
    if _is_dark(pixels):
        return NoBoard(_TOO_DARK)
    objection, grid_seen, standard = None, False, False
    for match, fit in _candidates(pixels, areas):
        if fit and fit.match.proven:
            objection = _objection(fit)
            if objection is None:
                return fit.pose
        grid_seen |= match.most >= _GRID_OF_CARDS
        standard |= match.proven
    reason = objection or (_UNSTEADY if standard else _OTHER_LAYOUT if grid_seen else _NOTHING)
    return NoBoard(reason, grid=reason != _NOTHING)


def locate_board(pixels: Pixels) -> BoardPose | None:
    found = search_board(pixels)
    return found if isinstance(found, BoardPose) else None


def follow_board(pixels: Pixels, pose: BoardPose) -> BoardPose | None:
    """The pose of a board that is still within about a space of `pose`. Far cheaper than a search."""
    fit = refine(pixels, pose)
    return fit.pose if fit and fit.match.proven and _objection(fit) is None else None


def board_between(pixels: Pixels, corners: ArrayLike) -> BoardPose | None:
    """The board whose corner spaces a player has pointed out, in ring order from any of them.

    The player vouches for the board, so less proof is needed, but the print must still tell where A1 is.
    """
    ring = np.array(list(CORNERS.values()), np.float64)
    points = np.asarray(corners, np.float64).reshape(ring.shape)
    if not cv2.isContourConvex(points.astype(np.float32)):
        return None
    homographies = (fit_homography(ring, np.roll(points, start, axis=0)) for start in (0, 1))
    size = pixels.shape[1], pixels.shape[0]
    tried = [refine(pixels, BoardPose(homography, size)) for homography in homographies if homography is not None]
    fits = [fit for fit in tried if fit]
    return max(fits, key=lambda fit: fit.match.evidence).pose if fits else None
