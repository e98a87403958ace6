"""Whatever a camera reports, and whatever is tapped meanwhile, the tracker goes on with a legal game."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from companion.game import SPACES, Colour, format_record, parse_record
from companion.table import Refused, Table
from vision.reading import Cause
from vision.sight import Arm, Sight

#: A corner and the lines through it, so that Sequences come about.
BUSY = [space for space in SPACES if space.row < 2 and space.column < 6]


def sights(rng):
    board, time = dict.fromkeys(SPACES, "."), 0.0
    for _ in range(120):
        for space in rng.sample(BUSY, rng.choice([0, 0, 1, 1, 1, 4])):
            board[space] = rng.choice("BBBGGR..O")
        arms = tuple(
            Arm(rng.randrange(9), rng.choice([None, 0, 180]), frozenset(rng.sample(BUSY, rng.randrange(3))), moving)
            for moving in rng.choices([True, False], k=rng.choice([0, 1, 1, 2]))
        )
        unreadable = {space: rng.choice(list(Cause)) for space in rng.sample(BUSY, rng.choice([0, 0, 2]))}
        hidden = {*unreadable, *(space for arm in arms for space in arm.spaces)}
        letters = "".join("?" if space in hidden else state for space, state in board.items())
        rows = tuple(letters[at : at + 10] for at in range(0, 100, 10)) if rng.random() < 0.95 else None
        time += rng.choice([0.1, 0.3, 0.5, 4])
        yield Sight(time, None, rows, arms, unreadable)


@pytest.mark.parametrize("seed", [0, 1, 2, 39])
def test_any_sights_and_taps_leave_a_game_that_replays(seed):
    rng, table = random.Random(seed), Table()
    taps = (
        table.undo,
        table.redo,
        table.rematch,
        lambda: table.settle_doubt(yes=rng.random() < 0.5),
        lambda: table.correct(rng.choice(BUSY), rng.choice([*Colour, None])),
        lambda: table.jack(rng.choice(BUSY)),
    )
    for sight in sights(rng):
        table.see(sight)
        if rng.random() < 0.1:
            with suppress(Refused):
                rng.choice(taps)()
        if (game := table.view().game).moves:
            replayed = parse_record(format_record(game)).game
            assert (replayed.chips, +Counter(replayed.score)) == (game.chips, +Counter(game.score))
    table.source_ended(ran_out=True)
