"""The one model of hands: where they are, which arm each belongs to, and from which seat it came."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import count

import numpy as np

from calibration.pose import ASPECT, SIDE, BoardPose, Floats, project
from vision.glance import SPACES, WIDE, Flags
from vision.motion import Motion, as_cells, count_beside, nearby
from vision.sight import Arm


@dataclass(frozen=True)
class HandModel:
    #: Seconds in which an arm is usually gone, so that what it hides is not worth reading sooner.
    passes: float = 0.9
    #: Seconds after which a still hand is resting, and no longer in the middle of a move.
    rests: float = 2.0
    #: Seconds after which a perfectly still "hand" that hides nothing is part of the table.
    mistaken: float = 6.0
    #: Intruded cells that make an arm. A chip spills over into fewer.
    cells: int = 3
    #: Covered neighbours of a space in an arm's midst. An arm that only lies beside it covers three or four.
    surrounded: int = 5
    #: Probability of a hand at a space, above which its chip may be held rather than placed.
    likely: float = 0.3
    #: The same, which fingers on a chip exceed and the table beside the board does not.
    plain: float = 0.95
    #: Columns from the board's centre to a player's shoulder.
    shoulder: float = 13.0


HANDS = HandModel()

_CELLS = [divmod(cell, WIDE) for cell in range(WIDE * WIDE)]
_RING = frozenset(range(WIDE * WIDE)) - frozenset(SPACES.tolist())
_AROUND = [
    frozenset(other for other, (y, x) in enumerate(_CELLS) if max(abs(y - row), abs(x - column)) <= 1)
    for row, column in _CELLS
]
#: Each cell's place on the table, in columns from the board's centre.
_PLACES = [complex(column - (WIDE - 1) / 2, (row - (WIDE - 1) / 2) * ASPECT) for row, column in _CELLS]


@dataclass(eq=False)
class _Reach:
    """An arm, followed from frame to frame."""

    number: int
    cells: set[int]
    seat: float | None = None
    #: The most cells that it has covered. At full stretch it points best at its seat.
    size: int = 0


class Hands:
    """Flags and probabilities are for each space, row by row."""

    def __init__(self, motion: Motion) -> None:
        self._motion, self._numbers = motion, count(1)
        self._reaches: list[_Reach] = []

    @property
    def crowded(self) -> Flags:
        """The spaces with so much intruding round them that it must be an arm."""
        return np.asarray(count_beside(self._motion.intruded) >= HANDS.cells)

    def at(self, handled: Floats, blotted: Flags, known: Flags, time: float) -> Flags:
        """Where the network's word for a hand holds. Bare wood can pass for one, but it has not come from anywhere."""
        arrived = count_beside(self._motion.intruded | as_cells(blotted)) > 0
        lately = (time - nearby(self._motion.moved_at) < HANDS.mistaken) & known
        return np.asarray(((handled > HANDS.likely) & arrived) | ((handled > HANDS.plain) & lately))

    def amid(self, unexplained: Flags, covered: Flags, time: float) -> Flags:
        """The spaces in the midst of something that covers the board, or beside a part of it that still moves.

        A dot on a sleeve or a painted nail can pass for a chip, but the rest of the arm lies round it.
        """
        moving = self._motion.intruded & as_cells(unexplained) & (time - self._motion.moved_at < HANDS.rests)
        return np.asarray((count_beside(moving) > 0) | (count_beside(as_cells(covered)) >= HANDS.surrounded))

    def follow(self, handled: Flags, pose: BoardPose, time: float) -> tuple[Arm, ...]:
        """The arms over the board. An arm comes in over the edge, which chips that jump or roll do not."""
        fingers = set(SPACES[handled].tolist())
        moving = set(np.flatnonzero(time - self._motion.moved_at < HANDS.rests).tolist())
        free = set(np.flatnonzero(self._motion.intruded).tolist()) | fingers
        patches = [patch for patch in _patches(free) if patch - _RING]
        arms = [patch for patch in patches if patch & _RING and len(patch) >= HANDS.cells]
        for patch in [patch for patch in patches if patch & fingers & moving and patch not in arms]:
            # Fingers often show apart from their arm, where its skin is the colour of the cards between.
            if arms:
                min(arms, key=partial(_gap, patch)).update(patch)
            else:
                arms.append(patch)
        before, self._reaches = self._reaches, []
        for patch in arms:
            owners = [reach for reach in before if reach.cells & patch and reach not in self._reaches]
            if not owners and patch & moving:
                owners = [_Reach(next(self._numbers), patch)]
            for reach, cells in zip(owners, _shared_out(patch, owners), strict=True):
                reach.cells = cells
                if cells & _RING and cells - _RING and len(cells) > reach.size:
                    reach.size, reach.seat = len(cells), _seat(cells, pose)
                self._reaches.append(reach)
        return tuple(
            Arm(reach.number, reach.seat, _spaces(reach.cells), bool(reach.cells & moving)) for reach in self._reaches
        )


def _patches(cells: set[int]) -> list[set[int]]:
    """The groups of cells that touch, the largest first."""
    patches = []
    while cells:
        patch = edge = {cells.pop()}
        while edge := cells & set[int]().union(*(_AROUND[cell] for cell in edge)):
            cells -= edge
            patch = patch | edge
        patches.append(patch)
    return sorted(patches, key=len, reverse=True)


def _shared_out(patch: set[int], owners: list[_Reach]) -> list[set[int]]:
    """Where arms meet, each cell goes to the one that was nearest to it."""
    if len(owners) < 2:
        return [patch] * len(owners)
    shares: list[set[int]] = [set() for _ in owners]
    for cell in patch:
        gaps = [_gap({cell}, reach.cells) for reach in owners]
        shares[gaps.index(min(gaps))].add(cell)
    return shares


def _gap(cells: set[int], others: set[int]) -> float:
    return min(abs(_PLACES[cell] - _PLACES[other]) for cell in cells for other in others)


def _spaces(cells: set[int]) -> frozenset[tuple[int, int]]:
    return frozenset((cell // WIDE - 1, cell % WIDE - 1) for cell in cells - _RING)


def _seat(cells: set[int], pose: BoardPose) -> float:
    """Follows the arm back to its shoulder. The angle is from the camera, so a board that is turned moves no seat."""
    entry, inner = (sum(_PLACES[cell] for cell in part) / len(part) for part in (cells & _RING, cells - _RING))
    back = (entry - inner) / max(abs(entry - inner), 1e-6)
    along = (entry * back.conjugate()).real
    shoulder = entry + back * (math.sqrt(along**2 + HANDS.shoulder**2 - abs(entry) ** 2) - along)
    centre = np.full(2, (SIDE - 1) / 2)
    nearer = np.add(pose.to_pixels(centre), (0, 20))
    x, y = project(np.linalg.inv(pose.homography).astype(np.float64), nearer) - centre
    return round(math.degrees(np.angle(shoulder / complex(x, y * ASPECT)))) % 360
