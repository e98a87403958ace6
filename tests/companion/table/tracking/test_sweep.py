import gc
import weakref

import pytest

from companion.table import Store
from tests.companion.table.stage import BLUE, Stage, at, columns

GAME = "B B1, G B8, B C1, G D8, B D1, G F8, B E1, G H8"
CHIPS = [step.split()[1] for step in GAME.split(",")]


@pytest.fixture
def stage(home):
    stage = Stage(store=Store(home))
    stage.play(GAME)
    stage.told()
    return stage


@pytest.mark.parametrize(("handful", "pause"), [(8, 1), (4, 20), (3, 2), (2, 3), (1, 0.3)])
def test_a_sweep_raises_no_warning_and_keeps_the_old_game(stage, handful, pause):
    for first in range(0, len(CHIPS), handful):
        stage.hand(". " + " ".join(CHIPS[first : first + handful]), pause)
    stage.wait(1)
    assert stage.told() == "new_game"
    assert stage.view.swept.score[BLUE] == 1 and not stage.view.chips
    assert not stage.table.store.last_table().begun
    stage.play("G D7, B E3")
    assert stage.told() == "G D7, B E3" and stage.view.swept is None
    assert [game.moves for game in stage.table.store.games()] == [8, 2]


def test_a_first_chip_that_looked_like_a_jack_is_given_back_to_the_old_game(stage):
    for code in reversed(CHIPS):
        stage.hand(f". {code}", 0.3)
    assert "warning" not in [event.name for event in stage.events]
    assert stage.table.store.games()[0].moves == 8


def test_chips_pushed_across_the_board_in_a_sweep_are_no_moves(stage):
    stage.hand(". B1 C1 D1 E1, B B9 C9 D9 E9", pause=2)
    stage.hand(". B9 C9 D9 E9 B8 D8 F8 H8")
    assert stage.told() == "new_game" and stage.table.store.games()[0].moves == 8


def test_a_sweep_is_noticed_beside_a_resting_arm(stage):
    stage.covered = columns("H")
    stage.hand(". " + " ".join(CHIPS), pause=5)
    assert stage.told() == "new_game"


def test_a_new_game_begun_behind_a_covered_lens(stage):
    stage.blind(". " + " ".join(CHIPS) + ", B J5, G J6")
    assert stage.told() == "new_game" and stage.agrees()


def test_a_chip_that_the_sweep_missed_is_no_part_of_the_new_game(stage):
    stage.blind(". " + " ".join(CHIPS[1:]))
    stage.play(". B1, G D7")
    assert stage.told() == "new_game, B1 B>., G D7"


def test_the_first_chip_of_a_rematch_may_be_on_its_way_as_the_sweep_is_noticed(stage):
    stage.unsure = {at("H8")}
    stage.hand(". " + " ".join(CHIPS), pause=2.3)
    stage.play("G D5")
    assert stage.told() == "new_game, G D5"


def test_play_goes_on_after_a_spill(stage):
    stage.hand(". B8 D8 F8", pause=10)
    stage.play("B J5, G J6, B J7")
    assert stage.agrees() and not {"warning", "remove"} & {event.name for event in stage.events}


def test_a_rematch_waits_for_the_old_chips_to_go(stage):
    stage.table.rematch()
    stage.wait(2)
    assert stage.view.clearing and not stage.view.chips
    stage.play(". B1 C1 D1 E1 B8 D8 F8, . H8, G D7")
    assert stage.told() == "G D7" and not stage.view.clearing


def test_a_new_game_joins_the_board_as_it_lies(stage):
    stage.table.new_game()
    assert stage.agrees() and not stage.view.moves


def test_nothing_of_an_old_game_is_kept_in_memory(stage):
    old = weakref.ref(stage.table._current.match)
    stage.hand(". " + " ".join(CHIPS))
    gc.collect()
    assert old() is None
