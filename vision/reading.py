"""What is seen on the board in one picture."""

from dataclasses import dataclass
from enum import StrEnum

from calibration.pose import CORNERS, Floats

OPEN, HIDDEN = ".", "?"
#: A disc that is no side's chip, such as a black poker chip, a button or a coin.
OTHER = "O"
#: The states of a space, in the order of the disc network's outputs.
STATES = ".BGRO?"
#: Those of the chip network, which takes any disc for a chip.
CHIP_STATES = STATES.replace(OTHER, "")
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
