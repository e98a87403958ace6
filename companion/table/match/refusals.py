"""The ways in which a table says no."""

from companion.game import Colour


class Refused(ValueError):
    """The table can't do what was asked. The message says why, in words for the players."""


class ThirdSide(Refused):
    """A chip would turn a game that is under way into a three-sided one. The message is the question to ask."""

    def __init__(self, colour: Colour) -> None:
        question = f"{colour.capitalize()} hasn't played so far. Is {colour} a third side?"
        super().__init__(f"{question} With three sides, one Sequence wins.")
        self.colour = colour
