"""A question as the reader left it, with what the sheet needs to know of the table."""

from dataclasses import dataclass

from companion.answers.quantities import Quantities
from companion.answers.wording import Wording
from companion.game import Game


@dataclass(frozen=True)
class Asking:
    wording: Wording
    numbers: Quantities
    game: Game | None = None
    #: How many are at this table, as against how many the question speaks of.
    players: int | None = None
