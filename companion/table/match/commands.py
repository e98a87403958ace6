"""All that can be done to a match. `third_side` is the players' yes to the question that `ThirdSide` asks."""

from dataclasses import dataclass

from companion.game import Chips, Colour, Move, Space
from companion.table.match.fouls import Foul
from companion.table.match.log import MoveLog
from companion.table.match.settings import Settings

# What players do.


@dataclass(frozen=True)
class Play:
    move: Move
    third_side: bool = False


@dataclass(frozen=True)
class Jack:
    """The side to move takes this chip with a one-eyed Jack."""

    space: Space


@dataclass(frozen=True)
class Skip:
    pass


@dataclass(frozen=True)
class Correct:
    """This is what is really on the space."""

    space: Space
    colour: Colour | None
    third_side: bool = False


@dataclass(frozen=True)
class MoveChip:
    """The chip on `origin` was really played on `space`."""

    origin: Space
    space: Space


@dataclass(frozen=True)
class TakeBack:
    """A lifted chip was never played: the one just placed on `space`, or else the one that the last move removed."""

    space: Space | None = None


@dataclass(frozen=True)
class Edit:
    index: int
    move: Move | None
    third_side: bool = False


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class ForgotDraw:
    seat: int


@dataclass(frozen=True)
class TableTalk:
    side: Colour


@dataclass(frozen=True)
class Configure:
    settings: Settings


@dataclass(frozen=True)
class DismissFoul:
    space: Space


@dataclass(frozen=True)
class Keep:
    """The game belongs in the history, though it has no move yet."""


# What the camera proposes.


@dataclass(frozen=True)
class Begin:
    """These chips were already down. That is no step for undo."""

    chips: Chips


@dataclass(frozen=True)
class Revise:
    """The moves were these. Those newly sighted are announced, and any other space that differs is a correction."""

    log: MoveLog


@dataclass(frozen=True)
class CallFoul:
    foul: Foul


@dataclass(frozen=True)
class ClearFoul:
    space: Space


Scoring = Play | Jack | Skip | Correct | MoveChip | TakeBack | Edit | Undo | Redo | ForgotDraw | TableTalk
Command = Scoring | Configure | DismissFoul | Keep | Begin | Revise | CallFoul | ClearFoul
