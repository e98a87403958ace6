"""What is seen on the board: in one picture, and once it has settled over several."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from calibration.pose import CORNERS, SIDE, BoardPose, Floats

OPEN, HIDDEN = ".", "?"
#: A disc that is no side's chip, such as a black poker chip, a button or a coin.
OTHER = "O"
#: The states of a space, in the order of the chip network's outputs.
STATES = ".BGRO?"
#: The states in which something lies on the space.
DISC_STATES = STATES[1:-1]

#: Ten strings of ten states, row 1 first. A corner has a state like any space: "." while it is bare.
Rows = tuple[str, ...]


class Cause(StrEnum):
    """Why a space can't be read."""

    OUT_OF_VIEW = "out_of_view"
    TOO_SMALL = "too_small"
    COVERED = "covered"
    GLARE = "glare"
    #: In plain view, yet not to be told: a chip between two spaces, or one whose colour is a close call.
    UNCLEAR = "unclear"


@dataclass(frozen=True, eq=False)
class Reading:
    """The state of every space in one picture."""

    rows: Rows
    #: The probability of each state in `rows`, indexed [row, column].
    confidence: Floats

    @property
    def board(self) -> list[str]:
        """The rows with every corner as "*", and "?" for a disc that is no side's chip."""
        corners, rows = set(CORNERS.values()), (row.replace(OTHER, HIDDEN) for row in self.rows)
        return ["".join("*" if (c, r) in corners else s for c, s in enumerate(row)) for r, row in enumerate(rows)]


@dataclass(frozen=True, eq=False)
class Sight:
    """What the watcher knows after a frame."""

    time: float
    #: None while the board is out of view.
    pose: BoardPose | None = None
    #: A chip or "." only where the space is still, sure and clear of hands; "?" elsewhere.
    #: None while the board is out of view, and until a first space has settled.
    rows: Rows | None = None
    #: When each space came to rest in its present state, indexed [row, column]. It orders changes seen together.
    since: Floats = field(default_factory=lambda: np.zeros((SIDE, SIDE)))
    #: The (row, column) of each "?" that is in plain view and still, yet can't be told.
    unsure: frozenset[tuple[int, int]] = frozenset()
    #: Whether something is moving over the board. An arm that has come to rest doesn't count.
    busy: bool = False
    #: Sentences for the players, the most pressing first: why there is no board, or what would improve the view.
    advice: tuple[str, ...] = ()
    #: Why each "?" that no moving hand explains can't be read, by (row, column). Those in `unsure` are among them.
    causes: Mapping[tuple[int, int], Cause] = field(default_factory=dict)
    #: Whether every space is inside the picture. It means nothing without a pose.
    whole: bool = True
