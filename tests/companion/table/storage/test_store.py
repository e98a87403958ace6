import shutil
import sqlite3
from contextlib import closing, suppress
from functools import partial

import numpy as np
import pytest

from calibration.pose import BoardPose
from companion.game import Place, parse_record
from companion.table import Settings, Standing, Store, StoreError, Table
from tests.companion.table.stage import BLUE, GREEN, Stage, at, win

NAMES = ("[b]Zoë[/b]", "O'Neil; --", "小明", "")
#: SQLite's number for its most careful level of syncing.
EXTRA = 3


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.fixture
def store(home):
    store = Store(home)
    Table(store=store).play(Place(BLUE, at("D7")))
    return store


def test_a_move_is_on_the_disk_before_anyone_hears_of_it(home):
    table, stored = Table(store=Store(home)), []
    table.subscribe(lambda _: stored.append(Store(home).games()[0].moves))
    table.play(Place(BLUE, at("D7")))
    table.play(Place(GREEN, at("D8")))
    assert stored == [1, 2]


def test_resuming_keeps_locks_corrections_and_fouls_and_catches_up(home):
    stage = Stage(table=Table(Settings(players=4, names=NAMES), Store(home)))
    stage.play("B D5, G B8, B E5, G D8, B F5, G F8, B G5, G H8, B H5, G B2, B C5, G D2, B B5, G F2, B I5, B J1")
    stage.table.correct(at("F2"), None)
    stage.table.forgot_draw(2)
    before = stage.view

    later = Stage(table=Table.resuming(Store(home)), start="B B5 C5 D5 E5 F5 G5 H5 I5 J1 J5, G B8 D8 F8 H8 B2 D2 F2 H2")
    assert later.told() == "G H2, B J5"
    view = later.view
    assert (view.locked, view.players, view.warnings, view.winner) == (
        before.locked,
        before.players,
        before.warnings,
        None,
    )
    assert at("F2") not in view.chips and [player.name for player in view.players] == list(NAMES)
    assert len(Store(home).games()) == 1


def test_a_game_whose_only_move_was_undone_leaves_the_history_and_can_be_redone(store):
    Table.resuming(store).undo()
    assert store.games() == []
    table = Table.resuming(store)
    table.redo()
    assert [(game.id, game.moves) for game in store.games()] == [(1, 1)]
    table.undo()
    table.rematch()
    assert store.games() == [] and table.view().history.summaries == ()


def test_history_counts_wins_for_players_and_teams(home):
    table = Table(Settings(players=4, names=NAMES), Store(home))
    for side in (BLUE, BLUE, GREEN):
        win(table, side)
        table.rematch()
    assert {*table.store.history().player_standings, *table.store.history().team_standings} == {
        Standing((NAMES[0],), 2, 3),
        Standing((NAMES[2],), 2, 3),
        Standing((NAMES[0], NAMES[2]), 2, 3),
        Standing((NAMES[1],), 1, 3),
    }
    table.store.delete(1)
    assert [game.id for game in table.store.games()] == [2, 3]


def test_an_export_scores_the_same_and_holds_fouls_and_penalties_as_comments(home):
    stage = Stage("B B5 C5 E5 F5 G5, G J4", store=Store(home))
    stage.play("B D5, G B8, G D8, . D5, B D5")
    stage.table.pick(stage.view.open_runs[0].fives[1])
    stage.table.forgot_draw(0)
    record = Store(home).load(1).record
    game = parse_record(record).game
    assert (game.board, game.sequences, game.locked) == (
        list(stage.view.board),
        stage.view.sequences,
        stage.view.locked,
    )
    assert "green D8\n# Foul (out_of_turn)" in record and "# Penalty: Blue forgot to draw" in record


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database",
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data[:50],
    ],
)
def test_a_damaged_store_is_set_aside_and_never_overwritten(store, home, damage):
    for number in (1, 2):
        damaged = damage(store.path.read_bytes())
        store.path.write_bytes(damaged)
        table = Table(store=Store(home))
        table.play(Place(BLUE, at("D7")))
        assert f"games.damaged-{number}.sqlite3" in table.view().notes[0]
        assert (home / f"games.damaged-{number}.sqlite3").read_bytes() == damaged
        assert len(Store(home).games()) == 1


def test_damage_in_mid_game_loses_nothing_of_that_game(store):
    table = Table.resuming(store)
    store.path.write_bytes(b"scribble" * 1000)
    table.play(Place(GREEN, at("D8")))
    assert "damaged" in table.view().notes[0] and store.games()[0].moves == 2


def test_one_damaged_game_does_not_hide_the_others(store):
    win(Table(store=store), GREEN)
    run_sql(store.path, "UPDATE games SET state = '{}', summary = '[' WHERE id = 1")
    assert [game.id for game in store.games()] == [2] and "Game 1" in store.trouble
    with pytest.raises(StoreError, match="damaged"):
        store.load(1)


def test_a_newer_store_is_left_untouched(store, home):
    run_sql(store.path, "PRAGMA user_version = 4")
    before = store.path.read_bytes()
    table = Table.resuming(Store(home))
    win(table, BLUE)
    (note,) = table.view().notes
    assert "newer version" in note and table.view().winner is BLUE
    assert list(home.iterdir()) == [store.path] and store.path.read_bytes() == before


def test_a_full_disk_does_not_stop_the_game_and_loses_nothing_once_there_is_room(store, monkeypatch):
    def full(*arguments, connect=sqlite3.connect, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")  # No more pages than it has.
        return database

    table, events = Table.resuming(store), []
    table.subscribe(events.append)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", full)
        for _ in range(300):
            table.skip()
    assert len(events) == 1 and "full" in table.view().notes[0]
    assert 1 < store.games()[0].moves < 301
    table.skip()
    assert store.games()[0].moves == 302 and not table.view().notes


def test_a_folder_that_cannot_be_made_does_not_stop_the_game(home):
    (home / "file").touch()
    table = Table(store=Store(home / "file" / "games"))
    win(table, BLUE)
    assert table.view().winner is BLUE and "can't be kept" in table.view().notes[0]


def test_a_game_finished_while_nothing_could_be_stored_is_stored_later(home):
    (home / "games").touch()
    table = Table(store=Store(home / "games"))
    win(table, BLUE)
    table.rematch()
    (home / "games").unlink()
    table.play(Place(GREEN, at("D7")))
    assert [game.moves for game in table.store.games()] == [8, 1] and not table.view().notes


def test_the_last_game_is_offered_although_the_clock_went_back(store, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 0.0)
    Table(store=store).play(Place(GREEN, at("J5")))
    assert store.last_table().id == 2


@pytest.mark.parametrize("column", ["summary", "state"])
def test_one_byte_that_is_not_utf_8_affects_only_its_game(store, home, column):
    win(Table(store=store), GREEN)
    run_sql(store.path, f"UPDATE games SET {column} = CAST(X'FF' AS TEXT) || {column} WHERE id = 1")
    with suppress(StoreError):
        store.load(1)
    assert [game.id for game in Store(home).games()] == [1, 2] and store.load(2).game.winner is GREEN
    assert list(home.iterdir()) == [store.path]


def test_a_write_is_synced_so_that_a_power_cut_cannot_roll_it_back(store, monkeypatch):
    levels = []

    class Noting(sqlite3.Connection):
        def close(self):
            if self.total_changes:
                levels.append(self.execute("PRAGMA synchronous").fetchone()[0])
            super().close()

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Noting))
    store.forget("Ann")
    assert levels == [EXTRA]


def test_the_file_as_each_write_leaves_it_is_all_that_a_browser_needs_to_keep(home, tmp_path):
    table = Table(store=Store(home, on_write=lambda: shutil.copy(home / "games.sqlite3", tmp_path)))
    table.play(Place(BLUE, at("D7")))
    assert Table.resuming(Store(tmp_path)).view().moves == table.view().moves


def test_the_way_that_the_board_lay_is_stored(home):
    stage = Stage(store=Store(home), pose=BoardPose(np.diag([-50.0, -50.0, 1.0]), (640, 480)))
    stage.play("B D7")
    assert Store(home).load(1).quarter_turns == Table.resuming(Store(home)).view().camera_status.quarter_turns == 2
