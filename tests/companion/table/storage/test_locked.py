"""Another program holds the file as the app starts."""

import sqlite3
from contextlib import closing
from queue import SimpleQueue

import pytest

from companion.game import Place
from companion.table import Settings, Store, Table, TableView
from companion.table.autosave import PASSED_OVER
from tests.companion.table.stage import BLUE, GREEN, Stage, at, touched, win

FAMILY = Settings(players=2, names=("Ann", "Bo"))


@pytest.fixture
def other_program(home, monkeypatch):
    """It holds a won game and one in progress until its `rollback`."""
    monkeypatch.setattr("companion.table.storage.database.BUSY_WAIT", 0)
    monkeypatch.setattr("companion.table.autosave.RETRY", 0.01)
    win(Table(FAMILY, Store(home)), GREEN)
    touched("blue D7, green E3", FAMILY, Store(home))
    with closing(sqlite3.connect(home / "games.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield other


def test_the_game_and_the_history_come_back_by_themselves(other_program, home):
    table, views = Table.resuming(Store(home), background=True), SimpleQueue()
    (note,) = table.view().notes
    assert "locked" in note and not table.view().moves
    table.subscribe(views.put, TableView)
    other_program.rollback()
    while (view := views.get(timeout=60)).notes or not view.moves:
        pass
    assert (view.settings, len(view.moves), len(view.history.games)) == (FAMILY, 2, 2)


def test_a_game_that_comes_back_catches_up_with_the_chips_that_the_camera_found_meanwhile(other_program, home):
    stage = Stage("B D7 H5, G E3", table=Table.resuming(Store(home)))
    other_program.rollback()
    stage.table.archive.csv()
    stage.wait(10)
    assert stage.moves == "blue D7, green E3, blue H5" and len(Store(home).games()) == 2


def test_a_game_played_meanwhile_stays_and_the_old_one_is_pointed_to(other_program, home):
    table = Table.resuming(Store(home))
    table.play(Place(BLUE, at("J5")))
    other_program.rollback()
    table.play(Place(GREEN, at("J6")))
    view = table.view()
    assert (view.notes, view.chips) == ((PASSED_OVER,), {at("J5"): BLUE, at("J6"): GREEN})
    assert [game.moves for game in view.history.games] == [game.moves for game in Store(home).games()] == [8, 2, 2]
    table.dismiss(PASSED_OVER)
    assert not table.view().notes


def test_people_seated_meanwhile_keep_their_seats(other_program, home):
    table = Table.resuming(Store(home))
    other_program.rollback()
    table.configure(Settings(players=2, names=("Cy", "Di")))
    assert (table.view().settings.names, table.view().notes) == (("Cy", "Di"), (PASSED_OVER,))


def test_a_switch_set_meanwhile_does_not_displace_the_players_who_were_waiting(other_program, home):
    other_program.rollback()
    Table.resuming(Store(home)).rematch()
    other_program.execute("BEGIN EXCLUSIVE")
    table = Table.resuming(Store(home))
    other_program.rollback()
    table.configure(Settings(teaching=True))
    for settings in (table.view().settings, Table.resuming(Store(home)).view().settings):
        assert (settings.names, settings.teaching) == (FAMILY.names, True)
