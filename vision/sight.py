"""What the watcher knows of the board after a frame. It needs no pixels, so it can be recorded and replayed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from calibration.pose import BoardPose
from vision.reading import HIDDEN, Cause, Rows
from vision.tints import Tint

#: A space's (row, column), from 0.
Cell = tuple[int, int]


@dataclass(frozen=True)
class Arm:
    #: The same from when it comes over the board until it has left.
    number: int
    #: The side of the table that it came in from, in degrees round the board from the camera's side.
    #: None for a hand that can't be traced to the board's edge.
    seat: float | None
    spaces: frozenset[Cell]
    #: False once it has come to rest.
    moving: bool = True


@dataclass(frozen=True, eq=False)
class Sight:
    """Each space is settled (its state is in `rows`), under one of the `arms`, unreadable, or else being confirmed."""

    time: float
    #: None while the board is out of view.
    pose: BoardPose | None = None
    #: A state only where the space is still, sure and clear of hands; "?" elsewhere.
    #: None while the board is out of view, and until a first space has settled.
    rows: Rows | None = None
    arms: tuple[Arm, ...] = ()
    #: The spaces that have lain still for a while and yet can't be read, with the cause.
    unreadable: Mapping[Cell, Cause] = field(default_factory=dict)
    #: The colour of each disc when it settled, which tells one kind from another.
    tints: Mapping[Cell, Tint] = field(default_factory=dict)
    #: Whether a hand is at work, or what it left is still being read.
    busy: bool = False
    #: Sentences for the players, the most pressing first: why there is no board, or what would improve the view.
    advice: tuple[str, ...] = ()
    #: Whether every space is inside the picture. It means nothing without a pose.
    whole: bool = True
    #: Whether nothing has moved for some seconds, so that half as many frames will do.
    still: bool = False
    #: Whether this is the last sight again, for a frame that was passed over or in which the board gave a jolt.
    repeated: bool = False

    @property
    def located(self) -> bool:
        """Whether spaces were read at the pose. If none was, it may be stale, and frame someone's cards."""
        return bool(self.pose and self.rows and any(row.strip(HIDDEN) for row in self.rows))
