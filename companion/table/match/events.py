"""What a table announces. Each event has one JSON form, `to_json()`, and one `sentence` for people."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from companion.game import (
    Colour,
    Place,
    Sequence,
    Space,
    describe_move,
    describe_score,
    describe_sequence,
)
from companion.table.match.fouls import Foul
from companion.table.match.seating import Player


def letter(colour: Colour | None) -> str:
    """A board's character for a chip, or for none."""
    return colour.letter if colour else "."


@dataclass(frozen=True)
class Event(ABC):
    #: The value of "event" in JSON.
    name: ClassVar[str]
    #: Seconds on the source's clock, at the newest frame looked at.
    time: float
    #: The name of the tracker's explanation for it; None for what players did, and for news of the camera.
    rule: str | None = field(default=None, kw_only=True, compare=False)

    @property
    @abstractmethod
    def sentence(self) -> str: ...

    def to_json(self) -> dict[str, object]:
        return {"event": self.name, "time": round(self.time, 3), **self._fields()}

    def _fields(self) -> dict[str, object]:
        return {}


@dataclass(frozen=True)
class Started(Event):
    """The first settled reading."""

    name = "start"
    board: tuple[str, ...]

    @property
    def sentence(self) -> str:
        chips = sum(Colour.from_letter(letter) is not None for row in self.board for letter in row)
        return f"Found the board, with {chips or 'no'} chip{'' if chips == 1 else 's'} on it."

    def _fields(self) -> dict[str, object]:
        return {"board": list(self.board)}


@dataclass(frozen=True)
class _ChipEvent(Event):
    #: The chip's colour, also when it is taken.
    colour: Colour
    space: Space
    #: Who made the move, where that is known.
    player: Player | None = field(default=None, kw_only=True, compare=False)

    def _fields(self) -> dict[str, object]:
        return {"colour": self.colour.value, "space": str(self.space), "card": str(self.space.card)}


@dataclass(frozen=True)
class Placed(_ChipEvent):
    name = "place"

    @property
    def sentence(self) -> str:
        return describe_move(Place(self.colour, self.space))


@dataclass(frozen=True)
class Removed(_ChipEvent):
    name = "remove"

    @property
    def sentence(self) -> str:
        return f"A one-eyed Jack takes {self.colour}'s chip off {self.space.name}."


@dataclass(frozen=True)
class SequenceMade(Event):
    name = "sequence"
    sequence: Sequence
    #: Who put down its last chip, where that is known.
    player: Player | None = field(default=None, kw_only=True, compare=False)

    @property
    def sentence(self) -> str:
        return describe_sequence(self.sequence)

    def _fields(self) -> dict[str, object]:
        return self.sequence.to_json()


@dataclass(frozen=True)
class Won(Event):
    name = "win"
    colour: Colour

    @property
    def sentence(self) -> str:
        return f"{self.colour.capitalize()} wins!"

    def _fields(self) -> dict[str, object]:
        return {"colour": self.colour.value}


@dataclass(frozen=True)
class Warned(Event):
    name = "warning"
    foul: Foul

    @property
    def sentence(self) -> str:
        return self.foul.message

    def _fields(self) -> dict[str, object]:
        return {"code": self.foul.code.value, "message": self.foul.message, "space": str(self.foul.space)}


@dataclass(frozen=True)
class Corrected(Event):
    """An earlier reading or move is withdrawn. `was` and `now` are a board's characters."""

    name = "correction"
    space: Space
    was: str
    now: str
    #: Whether a `Mishap` has said why, so that people need not be told this too.
    explained: bool = field(default=False, kw_only=True, compare=False)

    @property
    def sentence(self) -> str:
        colour = Colour.from_letter(self.now)
        return f"Correction: {self.space.name} {f'has a {colour} chip' if colour else 'is open'}."

    def _fields(self) -> dict[str, object]:
        return {"space": str(self.space), "was": self.was, "now": self.now}


@dataclass(frozen=True)
class _SpacesEvent(Event):
    message: str
    spaces: tuple[Space, ...]

    @property
    def sentence(self) -> str:
        return self.message

    def _fields(self) -> dict[str, object]:
        return {"message": self.message, "spaces": [str(space) for space in self.spaces]}


@dataclass(frozen=True)
class Mishap(_SpacesEvent):
    """Something happened on the board that is neither a move nor a foul."""

    name = "mishap"


@dataclass(frozen=True)
class Doubted(_SpacesEvent):
    """The camera can't tell what happened, and the score, the winner or a chip's side hangs on it."""

    name = "doubt"


@dataclass(frozen=True)
class Swept(Event):
    name = "new_game"

    @property
    def sentence(self) -> str:
        return "The board was cleared. Ready for a new game."


@dataclass(frozen=True)
class Lost(Event):
    name = "lost"

    @property
    def sentence(self) -> str:
        return "The board is out of view."


@dataclass(frozen=True)
class Found(Event):
    name = "found"

    @property
    def sentence(self) -> str:
        return "The board is back in view."


@dataclass(frozen=True)
class Noted(Event):
    """Something worth saying once that is neither a move nor a foul, such as a full disk."""

    name = "note"
    message: str

    @property
    def sentence(self) -> str:
        return self.message

    def _fields(self) -> dict[str, object]:
        return {"message": self.message}


@dataclass(frozen=True)
class Penalised(Noted):
    """A penalty was given or withdrawn. The board shows neither."""


@dataclass(frozen=True)
class Ended(Event):
    """The source has run out."""

    name = "end"
    board: tuple[str, ...]
    score: dict[Colour, int]
    winner: Colour | None
    frames: int

    @property
    def sentence(self) -> str:
        return f"End: {describe_score(self.score, self.winner)}"

    def _fields(self) -> dict[str, object]:
        return {"board": list(self.board), "score": self.score, "winner": self.winner, "frames": self.frames}
