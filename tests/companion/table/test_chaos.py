"""Whatever hands, camera, players and the power switch do, the table keeps a game that is whole."""

import os
import random
from dataclasses import fields

import pytest

from companion.game import SPACES, Colour, Pass, Place, Remove, parse_record
from companion.table import Refused, Settings, Store, Table
from tests.companion.table.stage import Stage, columns

CROWDED = [space for space in SPACES if space.row < 2 and space.column < 7]
#: What a view tells of the camera's present sight, which no restart can keep.
OF_THE_MOMENT = {"game", "camera_status", "differs", "missed", "clearing", "started", "swept", "notes", "history"}
OF_THE_MOMENT |= {"revision", "doubt"}


def lasting(view):
    return {field.name: getattr(view, field.name) for field in fields(view) if field.name not in OF_THE_MOMENT}


def stored(table):
    saved = table.snapshot()
    return saved.to_json() | {"started": saved.begun and saved.started}


def meddle(stage, rng):
    """A refusal changes nothing."""
    table, space, colour = stage.table, rng.choice(CROWDED), rng.choice(list(Colour))
    move, yes = rng.choice([Place(colour, space), Remove(colour, space), Pass(colour)]), rng.random() < 0.5
    actions = [
        lambda: table.correct(space, rng.choice([colour, None]), third_side=yes),
        lambda: table.play(move, third_side=yes),
        lambda: table.jack(rng.choice([space, *stage.view.chips])),
        lambda: table.edit(rng.randrange(8), rng.choice([move, None])),
        lambda: table.settle(rng.choice([space, *(each.space for each in stage.view.differs)]), camera=yes),
        lambda: table.take_back(rng.choice([None, space, *(foul.space for foul in stage.view.warnings)])),
        lambda: table.configure(Settings(players=rng.choice([None, 2, 3, 6]), names=("Ann",), dealer=yes or None)),
        lambda: table.resume(table.snapshot()),
        lambda: table.forgot_draw(rng.randrange(3)),
        lambda: stage.view.warnings and table.dismiss(stage.view.warnings[0]),
        lambda: stage.view.open_runs and table.pick(stage.view.open_runs[0].fives[-1]),
        lambda: table.settle_doubt(yes=yes),
        lambda: table.move_chip(rng.choice([space, *stage.view.chips]), rng.choice(CROWDED)),
        table.undo,
        table.undo,
        table.redo,
        table.skip,
        rng.choice([table.rematch, table.new_game, table.source_ended]),
    ]
    view, before, told = stage.view, stored(table), len(stage.events)
    try:
        rng.choice(actions)()
    except Refused:
        assert stage.view is view and stored(table) == before and len(stage.events) == told


def undo_and_redo(table, rng):
    view, before, steps = table.view(), stored(table), 0
    while table.view().can_undo and rng.random() < 0.7:
        table.undo()
        steps += 1
    for _ in range(steps):
        table.redo()
    camera = dict.fromkeys(["seen", "overruled"])  # Undo is a player's word on what the camera was still weighing.
    assert lasting(table.view()) == lasting(view) and stored(table) | camera == before | camera


def restart(stage, home):
    """Nothing is lost, but for chips that were merely found on the board and are read again."""
    old, new = stage.table, Table.resuming(Store(home))
    assert new.view().settings == old.view().settings
    if old.snapshot().begun:
        assert lasting(new.view()) == lasting(old.view()) and stored(new) == stored(old)
    stage.table = new
    new.subscribe(stage.events.append)


@pytest.mark.parametrize("seed", range(int(os.environ.get("GAMES", 16))))
def test_chaos(seed, home):
    rng = random.Random(seed)
    stage = Stage(table=Table(Settings(sides=rng.choice([None, 2, 3]), names=("Ann",)), Store(home)))
    for _ in range(60):
        steps = ",".join(
            f"{rng.choice('BBBGGRO...')} {rng.choice(CROWDED)}" for _ in range(rng.choice([1, 1, 1, 2, 4]))
        )
        chance = rng.random()
        if chance < 0.4:
            stage.hand(steps, rng.choice([0, 0.2, 2, 7]))
        elif chance < 0.47:
            stage.misread(steps)
        elif chance < 0.52:
            stage.blind(steps)
        elif chance < 0.58:
            stage.covered, stage.unsure = columns(rng.choice(["", "", "B", "CD"])), set(rng.sample(CROWDED, 1))
        elif chance < 0.66:
            undo_and_redo(stage.table, rng)
        elif chance < 0.72:
            restart(stage, home)
        else:
            meddle(stage, rng)
        saved, view = stage.table.snapshot(), stage.view
        assert view.moves == saved.game.moves and view.game.turn == view.turn and view.settings.allows(len(view.sides))
    scored = parse_record(saved.record).game
    assert (scored.chips, scored.score, scored.locked) == (view.chips, view.score, view.locked)

    stage.covered, stage.unsure = set(), set()
    stage.hand(". " + " ".join(map(str, CROWDED)), pause=10)
    stage.table.new_game()
    stage.wait(1)
    stage.told()
    stage.play("B D7, G E8")
    assert stage.told() == "B D7, G E8"
