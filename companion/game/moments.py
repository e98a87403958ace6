"""The moves on which a game turned."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from companion.game.board import Colour, Space
from companion.game.game import Game
from companion.game.moves import Pick, Place, Remove


class MomentKind(StrEnum):
    SEQUENCE = "sequence"
    #: A chip on a space that would have completed another side's Sequence.
    BLOCK = "block"
    #: A one-eyed Jack that leaves its victim fewer such spaces.
    BREAK = "break"
    #: A chip after which one more would have won, for a side that did not win.
    ONE_AWAY = "one_away"


#: How much each kind decides. It counts for more if the game hung on it, and if the winner made it.
_WEIGHTS = {MomentKind.SEQUENCE: 1, MomentKind.BLOCK: 2, MomentKind.BREAK: 3, MomentKind.ONE_AWAY: 2}
_DECISIVE, _BY_THE_WINNER = 3, 1


@dataclass(frozen=True)
class Moment:
    kind: MomentKind
    #: The move's number, from 1. Picking five is no move.
    move: int
    #: `game.at(position)` shows the board after it.
    position: int
    colour: Colour
    space: Space
    #: Whether it won the game, stopped a win, or threatened one.
    decisive: bool
    #: The side that was blocked, or lost its chip.
    victim: Colour | None = None

    def to_json(self) -> dict[str, object]:
        return {"move": self.move, "colour": self.colour.value, "kind": self.kind.value, "space": str(self.space)}


def moments(game: Game) -> list[Moment]:
    """In the order of play. One move may be several."""
    return sorted((*deeds(game), *_breaks_and_threats(game)), key=lambda moment: moment.position)


def deciding_moments(game: Game, count: int = 3) -> list[Moment]:
    """The weightiest, each of another move, in the order of play."""

    def weight(it: Moment) -> tuple[int, int]:
        return _WEIGHTS[it.kind] + _DECISIVE * it.decisive + _BY_THE_WINNER * (it.colour is game.winner), it.move

    by_move = {moment.move: moment for moment in sorted(moments(game), key=weight)}
    return sorted(sorted(by_move.values(), key=weight)[-count:], key=lambda moment: moment.move)


def deeds(game: Game) -> Iterator[Moment]:
    """The Sequences and the blocks alone, which are quick to find."""
    for number, position, move, before, after in _turns(game):
        if isinstance(move, Place):
            others = (before.threat(side, move.space) for side in game.sides if side is not move.colour)
            if threat := max(filter(None, others), key=lambda threat: threat.wins, default=None):
                yield Moment(MomentKind.BLOCK, number, position, move.colour, move.space, threat.wins, threat.colour)
            if after.sequences_since(before):
                yield Moment(MomentKind.SEQUENCE, number, position, move.colour, move.space, bool(after.winner))


def _breaks_and_threats(game: Game) -> Iterator[Moment]:
    def could_win(position: Game, side: Colour) -> bool:
        return any(threat.wins for threat in position.threats(side))

    for number, position, move, before, after in _turns(game):
        side, space = move.colour, move.space
        if isinstance(move, Remove):
            victim = before.chips[space]
            if len(after.threats(victim)) < len(before.threats(victim)):
                decisive = could_win(before, victim) and not could_win(after, victim)
                yield Moment(MomentKind.BREAK, number, position, side, space, decisive, victim)
        elif game.winner not in (None, side) and could_win(after, side) and not could_win(before, side):
            yield Moment(MomentKind.ONE_AWAY, number, position, side, space, decisive=True)


def _turns(game: Game) -> Iterator[tuple[int, int, Place | Remove, Game, Game]]:
    played = ((position, move) for position, move in enumerate(game.moves, start=1) if not isinstance(move, Pick))
    for number, (position, move) in enumerate(played, start=1):
        if isinstance(move, Place | Remove):
            yield number, position, move, game.at(position - 1), game.at(position)
