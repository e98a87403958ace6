"""What can happen in a drawn film. Spaces are named as in "D7".

A colour is "B", "G" or "R", or a name from `discs.DISCS`, such as "black" or "copper".
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Put:
    colour: str
    space: str


@dataclass(frozen=True)
class Take:
    space: str


@dataclass(frozen=True)
class Slide:
    origin: str
    space: str


@dataclass(frozen=True)
class Flip:
    """A chip is lifted, turned over and put back."""

    space: str


@dataclass(frozen=True)
class Hover:
    """A chip is held over a space while its owner thinks, then taken away."""

    colour: str
    space: str


@dataclass(frozen=True)
class Wait:
    seconds: float


@dataclass(frozen=True)
class Bump:
    """The camera is knocked."""


@dataclass(frozen=True)
class Swing:
    """The camera starts on bare table and swings onto the board, with a halt while half of it is in view."""


@dataclass(frozen=True)
class Lift:
    """The tablet is picked up, pointed elsewhere for a while, and stood up again not quite where it was."""

    seconds: float = 2


@dataclass(frozen=True)
class TurnBoard:
    """The board is turned half round with its chips on."""


@dataclass(frozen=True)
class Lamp:
    """The light changes at once."""


@dataclass(frozen=True)
class Sweep:
    """An arm clears the board."""


class _Meanwhile:
    def __init__(self, *steps: "Step") -> None:
        self.steps = steps


class CoverLens(_Meanwhile):
    """The camera sees nothing while the steps happen."""


class RestArm(_Meanwhile):
    """An arm lies along column A while the steps happen."""


Step = Put | Take | Slide | Flip | Hover | Wait | Bump | Swing | Lift | TurnBoard | Lamp | Sweep | CoverLens | RestArm
