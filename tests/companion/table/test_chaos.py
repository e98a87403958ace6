"""Whatever hands, camera and players do, the table keeps a game that can be stored, exported and played on."""

import contextlib
import json
import os
import random

import pytest

from companion.game import SPACES, Colour, Pass, Place, Remove, parse_record
from companion.table import Refused, SavedGame
from tests.companion.table.stage import Stage, columns

CROWDED = [space for space in SPACES if space.row < 2 and space.column < 7]


def meddle(stage, rng):
    table, space, colour = stage.table, rng.choice(CROWDED), rng.choice(list(Colour))
    move = rng.choice([Place(colour, space), Remove(colour, space), Pass(colour)])
    actions = [
        lambda: table.correct(space, rng.choice([colour, None])),
        lambda: table.play(move),
        lambda: table.edit(rng.randrange(8), rng.choice([move, None])),
        lambda: table.resume(table.snapshot()),
        lambda: table.forgot_draw(rng.randrange(3)),
        lambda: stage.view.open_runs and table.pick(stage.view.open_runs[0].fives[-1]),
        table.undo,
        table.undo,
        table.redo,
        table.skip,
        table.take_back,
        rng.choice([table.rematch, table.new_game, table.undo]),
    ]
    with contextlib.suppress(Refused):
        rng.choice(actions)()


@pytest.mark.parametrize("seed", range(int(os.environ.get("GAMES", 20))))
def test_chaos(seed):
    rng = random.Random(seed)
    stage = Stage(sides=rng.choice([None, 2, 3]))
    for _ in range(60):
        steps = ",".join(f"{rng.choice('BBBGGR...')} {rng.choice(CROWDED)}" for _ in range(rng.choice([1, 1, 1, 2, 4])))
        chance = rng.random()
        if chance < 0.55:
            stage.hand(steps, rng.choice([0, 0.2, 2, 7]))
        elif chance < 0.65:
            stage.misread(steps)
        elif chance < 0.72:
            stage.blind(steps)
        elif chance < 0.8:
            stage.covered, stage.unsure = columns(rng.choice(["", "", "B", "CD"])), set(rng.sample(CROWDED, 1))
        else:
            meddle(stage, rng)
        saved, view = stage.table.snapshot(), stage.view
        assert view.moves == saved.game.moves
    scored = parse_record(saved.record).game
    assert (scored.chips, scored.score, scored.locked) == (view.chips, view.score, view.locked)
    assert SavedGame.from_json(1, json.loads(json.dumps(saved.to_json()))).record == saved.record

    stage.covered, stage.unsure = set(), set()
    stage.hand(". " + " ".join(map(str, CROWDED)), pause=10)
    stage.table.new_game()
    stage.wait(1)
    stage.told()
    stage.play("B D7, G E8")
    assert stage.told() == "B D7, G E8"
