"""Switching off, or stopping the camera, loses nothing."""

import pytest

from companion.game import Place
from companion.table import Settings, Store, Table
from tests.companion.table.stage import BLUE, GREEN, Stage, at, touched, win

FAMILY = Settings(players=4, names=("Ann", "Bo", "Cy", "Di"))
NEARLY_WON = "B B1 C1 D1 E1 C5 D5 E5 F5, G B8 D8 F8 H8"
WON = f"{NEARLY_WON}, B G5"


def restarted(home):
    return Table.resuming(Store(home))


@pytest.fixture
def won(home):
    stage = Stage(NEARLY_WON, table=Table(FAMILY, Store(home)))
    stage.play("B G5")
    stage.told()
    return stage


def test_names_outlast_a_restart_before_the_first_move(home):
    restarted(home).configure(FAMILY)
    assert restarted(home).view().settings == FAMILY and Store(home).games() == []


def test_names_outlast_a_restart_after_a_rematch_and_the_old_chips_are_still_waited_for(won, home):
    won.table.rematch()
    later = Stage(WON, table=restarted(home))
    assert later.view.settings == FAMILY and later.view.clearing and later.told() == ""


def test_names_outlast_a_restart_after_the_board_was_cleared(won, home):
    won.hand(". B1 C1 D1 E1 C5 D5 E5 F5 G5 B8 D8 F8 H8")
    view = restarted(home).view()
    assert view.settings == FAMILY and not view.chips


def test_a_won_game_comes_back_with_its_names_and_is_not_announced_again(won, home):
    later = Stage(WON, table=restarted(home))
    assert (later.view.winner, later.view.settings, later.told()) == (BLUE, FAMILY, "")
    assert len(Store(home).games()) == 1


def test_a_won_game_that_was_cleared_meanwhile_gives_way_to_the_next(won, home):
    later = Stage(table=restarted(home))
    later.play("G D7")
    assert later.told() == "new_game, G D7" and later.view.tally == {BLUE: 1, GREEN: 0}


def test_a_table_that_nobody_used_does_not_displace_the_unfinished_game(home):
    touched("blue D7", FAMILY, Store(home))
    Table(store=Store(home)).configure(Settings(teaching=True))
    assert restarted(home).view().chips == {at("D7"): BLUE}


def test_after_a_restart_undo_takes_back_the_last_correction(home):
    table = touched("blue D7, green E3, blue H5", store=Store(home))
    before = table.view().moves
    table.correct(at("D7"), None)
    later = restarted(home)
    later.undo()
    assert later.view().moves == before
    later = restarted(home)
    later.redo()
    assert later.view().moves == before[1:]


def test_a_rematch_does_not_ask_a_stopped_camera_for_a_clear_board(won):
    won.table.rematch()
    won.table.source_ended(ran_out=False)
    assert not won.view.clearing


def test_a_rematch_with_the_camera_stopped_does_not_declare_the_old_win_when_it_returns(won):
    won.table.source_ended(ran_out=False)
    won.table.rematch()
    won.wait(5)
    assert won.told() == "" and won.view.clearing
    won.play(". B1 C1 D1 E1 C5 D5 E5 F5 G5 B8 D8 F8 H8, G D7")
    assert won.told() == "G D7"


def test_a_camera_that_first_joins_at_a_rematch_does_not_declare_the_old_win():
    table = Table()
    win(table, BLUE)
    table.rematch()
    stage = Stage("B B1 C1 D1 E1 A2 A3 A4 A5", table=table)
    assert stage.told() == "" and stage.view.clearing


def test_a_rematch_scored_by_touch_is_not_swept_away_when_the_camera_returns(won):
    won.table.source_ended(ran_out=False)
    won.table.rematch()
    won.table.play(Place(GREEN, at("J4")))
    won.table.play(Place(BLUE, at("J5")))
    won.set(". B1 C1 D1 E1 C5 D5 E5 F5 G5 B8 D8 F8 H8, G J4 J6, B J5")
    won.wait(10)
    assert won.moves == "green J4, blue J5, green J6" and won.agrees()


def test_a_game_scored_by_touch_starts_again_from_the_board_as_it_lies(home):
    table = touched("blue D7, green E3", store=Store(home))
    table.new_game()
    for view in (table.view(), restarted(home).view()):
        assert view.chips == {at("D7"): BLUE, at("E3"): GREEN} and not view.moves
