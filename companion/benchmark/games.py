"""Random legal games to film, with the mishaps of a real table."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from companion.benchmark.faults import ChipMove
from companion.game import SPACES, Colour, Game, Place, Remove
from vision.drawn import steps as do

_SIDES = (Colour.BLUE, Colour.GREEN)
_JACKS, _MISHAPS, _PURPOSE = 0.07, 0.2, 0.8  # shares of turns: removals, mishaps, and chips put beside the side's own


@dataclass(frozen=True)
class Script:
    steps: list[do.Step]
    moves: list[ChipMove]
    winner: Colour | None


def _move(random: Random, game: Game, side: Colour) -> Place | Remove:
    exposed = [space for space, colour in game.chips.items() if colour != side and space not in game.locked]
    if exposed and random.random() < _JACKS:
        return Remove(side, random.choice(exposed))
    free = [space for space in SPACES if not space.is_corner and space not in game.chips]
    own = [space for space, colour in game.chips.items() if colour == side]
    beside = [space for space in free if any(space.distance(other) == 1 for other in own)]
    return Place(side, random.choice(beside if beside and random.random() < _PURPOSE else free))


def _with_mishap(random: Random, game: Game, side: Colour, step: do.Step) -> list[do.Step]:
    free = random.choice([space for space in SPACES if space not in game.chips])
    mishaps: list[list[do.Step]] = [
        [do.Hover(side.letter, str(free)), step],
        [do.Bump(), step],
        [do.Lamp(), step],
        [do.TurnBoard(), step],
        [do.CoverLens(step)],
        [do.RestArm(step)],
        [do.Wait(random.uniform(3, 20)), step],
    ]
    if game.chips:
        mishaps.append([do.Flip(str(random.choice(list(game.chips)))), step])
    return random.choice(mishaps)


def scripts(seed: int) -> Iterator[Script]:
    """Games without end, each swept away before the next."""
    random = Random(seed)
    while True:
        game, steps, moves = Game(_SIDES), list[do.Step](), []
        while game.winner is None and len(game.chips) < len(SPACES) - 10:
            side = game.turn or _SIDES[0]
            move = _move(random, game, side)
            placed = isinstance(move, Place)
            step = do.Put(side.letter, str(move.space)) if placed else do.Take(str(move.space))
            steps += _with_mishap(random, game, side, step) if random.random() < _MISHAPS else [step]
            moves.append((placed, side if placed else game.chips[move.space], move.space))
            game.push(move)
        yield Script([*steps, do.Wait(3), do.Sweep(), do.Wait(5)], moves, game.winner)
