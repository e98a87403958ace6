"""Random legal games, seen through quick hands, a covered lens and a resting arm."""

import os
import random
from collections import Counter

import pytest

from companion.game import SPACES, Colour, Game, Place, Remove, parse_record
from tests.companion.table.stage import SEATS, Stage, columns

# Set GAMES for a longer run.
SEEDS = range(int(os.environ.get("GAMES", 12)))


def legal_game(rng):
    """The game and its steps. Chips are drawn towards a few lines, so that it is won within some sixty moves."""
    game, steps = Game(rng.sample(list(Colour), rng.choice([2, 2, 3]))), []
    rows = dict(zip(game.sides, rng.sample(range(10), 3), strict=False))
    side = game.sides[0]
    while not game.winner and len(steps) < 60:
        prey = [space for space, chip in game.chips.items() if chip != side and space not in game.locked]
        free = [space for space in SPACES if space not in game.chips and not space.is_corner]
        if prey and len(steps) >= 3 and rng.random() < 0.12 and sum(step[0] == "." for step in steps) < 4:
            move = Remove(side, rng.choice(prey))
        else:
            keen = [space for space in free if rows[side] in (space.row, space.column)]
            move = Place(side, rng.choice(keen if keen and rng.random() < 0.6 else free))
        game.push(move)
        steps.append(f"{side.letter if isinstance(move, Place) else '.'} {move.space}")
        side = game.side_after(side)
    return game, steps


def reported(stage):
    return [word for word in stage.told().split(", ") if word not in ("sequence", "win")]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_move_in_view_is_reported_once_and_in_order(seed):
    rng = random.Random(seed)
    game, steps = legal_game(rng)
    stage = Stage(sides=rng.choice([None, len(game.sides)]))
    for step, move in zip(steps, game.moves, strict=True):
        stage.hand(step, rng.choice([0.3, 0.5, 2, 2]) if isinstance(move, Place) else 2, SEATS[move.colour])
    stage.wait(10)
    assert reported(stage) == steps
    assert (stage.view.moves, stage.view.score, stage.view.winner) == (game.moves, game.score, game.winner)


@pytest.mark.parametrize("seed", SEEDS)
def test_hidden_moves_bring_no_false_move_no_warning_and_the_right_end(seed):
    rng = random.Random(seed)
    game, steps = legal_game(rng)
    stage, done = Stage(sides=len(game.sides)), 0
    while done < len(steps):
        batch = steps[done : done + rng.randint(1, 4)]
        how = rng.random() if done >= 3 else 1
        if how < 0.25:
            stage.blind(",".join(batch))
        else:
            stage.covered = columns(rng.choice(["AB", "IJ"])) if how < 0.5 else set()
            for step, move in zip(batch, game.moves[done:], strict=False):
                stage.hand(step, 2.5, SEATS[move.colour])
            stage.covered = set()
            stage.wait(3)
        done += len(batch)
    stage.wait(10)
    assert "warning" not in [event.name for event in stage.events]
    moves = Counter(word for word in reported(stage) if ">" not in word)
    assert not moves - Counter(steps)
    assert (stage.view.chips, stage.view.score, stage.view.winner) == (game.chips, game.score, game.winner)
    assert parse_record(stage.table.snapshot().record).game.score == game.score
