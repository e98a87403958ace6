"""All that is true of one game at one moment."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from companion.game import Colour, Game, Space
from companion.table.match.fouls import Foul, FoulCode
from companion.table.match.log import MoveLog
from companion.table.match.seating import Player, players_in_turn, seat_players
from companion.table.match.settings import Settings


@dataclass(frozen=True)
class Turn:
    #: None after the win, and before the first move unless the dealer is known.
    side: Colour | None
    #: Known where sides are single players, or the dealer is known.
    player: Player | None
    #: Whether a move by any other side would be a foul. Not so at first, nor after a correction.
    binding: bool


@dataclass(frozen=True)
class Undone:
    """What redo brings back."""

    log: MoveLog
    fouls: tuple[Foul, ...]


@dataclass(frozen=True, eq=False)
class Match:
    settings: Settings
    log: MoveLog
    #: The fouls that are not yet put right, the oldest first. A space has one at most.
    fouls: tuple[Foul, ...] = ()
    #: The fouls that were ever called, for the record.
    called: tuple[Foul, ...] = ()
    #: What undo goes back to, the latest last.
    past: tuple[MoveLog, ...] = ()
    undone: tuple[Undone, ...] = ()
    #: Whether there is anything to lose. Chips that the camera merely found on the board can be read again.
    begun: bool = False

    @classmethod
    def new(cls, settings: Settings) -> Self:
        return cls(settings, MoveLog(Game(settings.first_sides)))

    @property
    def game(self) -> Game:
        """Shared with the log: copy it before pushing."""
        return self.log.game

    @cached_property
    def players(self) -> tuple[Player, ...]:
        return seat_players(self.settings, self.game.sides, self.log.penalties)

    @property
    def movers(self) -> tuple[Player | None, ...]:
        """Who made each move, where that is known."""
        return self._in_turn[:-1]

    @cached_property
    def turn(self) -> Turn:
        """Whose turn it is: for the banner, for questions, for a tap and for the camera."""
        player, played = self._in_turn[-1], len(self.log.entries)
        # A foul since the last move may have been meant as somebody's turn.
        fouled = any(foul.after == played and foul.code is not FoulCode.OUT_OF_TURN for foul in self.fouls)
        binding = self.game.turn is not None and not self.log.turn_open and not fouled
        return Turn(player.colour if player else self.game.turn, player, binding)

    def foul_on(self, space: Space) -> Foul | None:
        return next((foul for foul in self.fouls if foul.space == space), None)

    @cached_property
    def _in_turn(self) -> tuple[Player | None, ...]:
        return tuple(players_in_turn(self.game, self.players, self.settings.dealer))
