"""The facts of a game, for looking back on it."""

from dataclasses import dataclass
from functools import lru_cache

from companion.game import Colour, Game, Moment, Pick, Remove, Sequence, Space, deciding_moments
from companion.table.match.seating import Player
from companion.table.match.state import Match


@dataclass(frozen=True)
class Completion:
    sequence: Sequence
    #: `game.at(move)` is the first position that has it. 0 if it was there from the start.
    move: int
    #: Who put down its last chip, where that is known.
    player: Player | None


@dataclass(frozen=True)
class Recap:
    winner: Colour | None
    #: In the order in which they were made.
    sequences: tuple[Completion, ...]
    #: The moments that decided a game that is won, each with its mover where that is known.
    deciding: tuple[tuple[Moment, Player | None], ...]
    corners: dict[Space, tuple[Colour, ...]]
    #: The one-eyed Jacks that each side played.
    jacks: dict[Colour, int]
    moves: int
    #: From the first move to the last, less long breaks. None for a game that was not timed.
    seconds: float | None


@lru_cache(maxsize=1)
def _deciding(game: Game) -> list[Moment]:
    """Kept, since the view of a won game is made again whenever a hand passes. A match's game never changes."""
    return deciding_moments(game) if game.winner else []


def recap(match: Match, seconds: float | None) -> Recap:
    game, completions = match.game, []
    for sequence in game.sequences:
        index = game.completed_by(sequence)
        made = Completion(sequence, 0, None) if index is None else Completion(sequence, index + 1, match.movers[index])
        completions.append(made)
    takers = [move.colour for move in game.moves if isinstance(move, Remove)]
    return Recap(
        winner=game.winner,
        sequences=tuple(sorted(completions, key=lambda made: made.move)),
        deciding=tuple((it, match.movers[it.position - 1]) for it in _deciding(game)),
        corners=game.corners_used,
        jacks={side: takers.count(side) for side in game.sides},
        moves=sum(not isinstance(move, Pick) for move in game.moves),
        seconds=seconds,
    )
