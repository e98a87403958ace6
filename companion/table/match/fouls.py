"""The fouls that a camera can see: what happened, the rule, and what would put it right."""

from dataclasses import dataclass
from enum import StrEnum

from companion.game import Colour, Space


class FoulCode(StrEnum):
    OUT_OF_TURN = "out_of_turn"
    LOCKED_CHIP_REMOVED = "locked_chip_removed"
    OWN_CHIP_REMOVED = "own_chip_removed"
    CHIP_ON_CORNER = "chip_on_corner"
    CHIP_REPLACED = "chip_replaced"
    COLOUR_NOT_IN_PLAY = "colour_not_in_play"


#: What happened, the rule, and the remedy.
_WORDING = {
    FoulCode.OUT_OF_TURN: (
        "{Colour} played on {space}, but it was {other}'s turn.",
        "Turns go clockwise, one move each.",
        "Take the chip back, or play on if a turn was skipped.",
    ),
    FoulCode.LOCKED_CHIP_REMOVED: (
        "{Colour}'s chip on {space} was lifted from a Sequence.",
        "A completed Sequence can't be broken, so it stays scored.",
        "Please put the chip back.",
    ),
    FoulCode.OWN_CHIP_REMOVED: (
        "{Colour}'s chip on {space} was lifted on {colour}'s own turn.",
        "A one-eyed Jack takes only an opponent's chip.",
        "Please put the chip back.",
    ),
    FoulCode.CHIP_ON_CORNER: (
        "There is a {colour} chip on a corner.",
        "Corners are free for everyone, and need no chip.",
        "Please take it off.",
    ),
    FoulCode.CHIP_REPLACED: (
        "A {colour} chip has replaced the {other} one on {space}.",
        "A one-eyed Jack only removes a chip, and that is the whole turn.",
        "Put the {other} chip back, or leave the space open if a Jack was played.",
    ),
    FoulCode.COLOUR_NOT_IN_PLAY: (
        "There is a {colour} chip on {space}, but {colour} is not in this game.",
        "Each side keeps to one colour.",
        "Take it off, or swap it for the right colour.",
    ),
}


@dataclass(frozen=True)
class Foul:
    """A warning that stands until the board is put right. A space has one at most, so `space` identifies it."""

    code: FoulCode
    space: Space
    #: The chip that was placed or lifted.
    colour: Colour
    #: The side whose turn it was, or whose chip was replaced.
    other: Colour | None = None
    #: How many moves had been played.
    after: int = 0
    dismissed: bool = False
    #: In a view: the lifted chip had only just completed its Sequence, so `Table.take_back` can withdraw that move.
    can_take_back: bool = False
    #: In a view: the stray colour may be a third side, which `Table.correct` lets in.
    can_join: bool = False

    @property
    def what(self) -> str:
        return self._sentence(0)

    @property
    def rule(self) -> str:
        return self._sentence(1)

    @property
    def remedy(self) -> str:
        return self._sentence(2)

    @property
    def message(self) -> str:
        return f"{self.what} {self.rule} {self.remedy}"

    def _sentence(self, part: int) -> str:
        return _WORDING[self.code][part].format(
            Colour=self.colour.capitalize(), colour=self.colour, other=self.other, space=self.space.name
        )
