"""How a table is set up for each number of players."""

from dataclasses import dataclass

from companion.game.board import Colour

#: The cards dealt to each player, by the number of players.
HAND_SIZES = {2: 7, 3: 6, 4: 6, 6: 5, 8: 4, 9: 4, 10: 3, 12: 3}
DEALER_CUT = "Everyone cuts. The lowest card deals, with aces high, and the player on the dealer's left starts."


class CannotSeat(ValueError):
    """The sheet has no game for this group. The message is its answer, in words for the players."""


def sequences_to_win(sides: int) -> int:
    return 1 if sides == 3 else 2


@dataclass(frozen=True)
class Setup:
    """One way to seat a group: `players` people as `sides` equal sides."""

    players: int
    sides: int

    @property
    def team_size(self) -> int:
        return self.players // self.sides

    @property
    def cards_each(self) -> int:
        return HAND_SIZES[self.players]

    @property
    def target(self) -> int:
        """The Sequences needed to win."""
        return sequences_to_win(self.sides)

    @property
    def colours(self) -> tuple[Colour, ...]:
        return tuple(Colour)[: self.sides]

    @property
    def seating(self) -> tuple[Colour, ...]:
        """Each seat's colour, clockwise."""
        return self.colours * self.team_size

    @property
    def description(self) -> str:
        """Such as "3 teams of 2"."""
        return f"{self.players} players" if self.team_size == 1 else f"{self.sides} teams of {self.team_size}"


def setups_for(players: int) -> tuple[Setup, ...]:
    """Every way in which that many can play, two sides first. Raises `CannotSeat` if there is none."""
    if not min(HAND_SIZES) <= players <= max(HAND_SIZES):
        raise CannotSeat(f"Sequence is for 2 to 12 players, not {players}.")
    if players not in HAND_SIZES:
        raise CannotSeat(
            f"{players} players can't form two or three equal sides. "
            f"Play with {players - 1} while one sits out, or wait for one more to make {players + 1}."
        )
    return tuple(Setup(players, sides) for sides in (2, 3) if players % sides == 0)
