"""What a side can do, and the ways in which it can be impossible. `str` of a move is its line in a record."""

from dataclasses import dataclass

from companion.game.board import Colour, Space


@dataclass(frozen=True)
class Place:
    """`colour` puts a chip on `space`."""

    colour: Colour
    space: Space

    def __str__(self) -> str:
        return f"{self.colour} {self.space}"


@dataclass(frozen=True)
class Remove:
    """`colour` plays a one-eyed Jack and takes an opponent's chip off `space`."""

    colour: Colour
    space: Space

    def __str__(self) -> str:
        return f"{self.colour} removes {self.space}"


@dataclass(frozen=True)
class Pass:
    """`colour`'s turn goes by with no change to the board."""

    colour: Colour

    def __str__(self) -> str:
        return f"{self.colour} passes"


@dataclass(frozen=True)
class Pick:
    """The table fixes which five of a longer run count. It takes no turn."""

    spaces: tuple[Space, ...]

    def __str__(self) -> str:
        return "pick: " + " ".join(map(str, self.spaces))


Move = Place | Remove | Pass | Pick


class IllegalMove(ValueError):
    """A move that the rules make impossible. The message states the rule."""


class SpaceCovered(IllegalMove):
    """The space already holds a chip."""


class CornerIsFree(IllegalMove):
    """A corner neither takes a chip nor gives one up."""


class NothingToRemove(IllegalMove):
    """The space holds no chip."""


class OwnChip(IllegalMove):
    """A one-eyed Jack takes only an opponent's chip."""


class ChipLocked(IllegalMove):
    """The chip is part of a completed Sequence."""


class NotInPlay(IllegalMove):
    """The colour is not one of the game's sides."""


class NoSuchFive(IllegalMove):
    """The picked spaces are not a five that could count."""


class GameOver(IllegalMove):
    """A side has already won."""
