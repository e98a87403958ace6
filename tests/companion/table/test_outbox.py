"""Listeners and the disk hold up nobody."""

import sqlite3
import threading
from contextlib import closing

from companion.table import SavedGame, Store, Table, TableView
from companion.table.storage import database
from tests.companion.table.stage import BLUE, GREEN, at, win

PATIENT = 60


def test_a_listener_that_raises_harms_nobody_else(caplog):
    table, events, views = Table(), [], []
    table.subscribe(lambda _: 1 / 0)
    table.subscribe(lambda _: 1 / 0, TableView)
    table.subscribe(events.append)
    table.subscribe(views.append, TableView)
    table.correct(at("D7"), BLUE)
    assert len(events) == len(views) == 1 and caplog.text.count("ZeroDivisionError") == 2


def test_another_thread_can_play_while_a_listener_runs():
    table, told, held_up = Table(), [], []

    def listen(event):
        told.append(event.colour)
        if event.colour is BLUE:
            other = threading.Thread(target=table.correct, args=(at("E3"), GREEN), daemon=True)
            other.start()
            other.join(PATIENT)
            held_up.append(other.is_alive())

    table.subscribe(listen)
    table.correct(at("D7"), BLUE)
    assert held_up == [False] and told == [BLUE, GREEN]


def test_in_the_background_a_tap_shows_while_the_disk_is_busy_and_is_told_once_it_is_stored(home, monkeypatch):
    monkeypatch.setattr(database, "BUSY_WAIT", PATIENT)
    table, stored, shown = Table(store=Store(home), background=True), [], []
    table.correct(at("D7"), BLUE)
    assert table.flush(PATIENT)
    table.subscribe(lambda _: stored.append(Store(home).games()[0].moves))
    table.subscribe(lambda view: shown.append(len(view.moves)), TableView)
    with closing(sqlite3.connect(table.store.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        table.correct(at("E3"), GREEN)
        loading = table.archive.load(1)
        assert (shown, stored, loading.done(), table.view().history.games[0].moves) == ([2], [], False, 2)
    assert len(loading.result(PATIENT).game.moves) == 2 and stored == [2]


def test_without_a_runner_no_thread_is_started(home, monkeypatch):
    monkeypatch.delattr(threading.Thread, "start")
    table = Table(store=Store(home))
    win(table, BLUE)
    assert table.archive.load(1).result().game.winner is BLUE


def test_each_game_is_told_of_as_it_is_left():
    table, left = Table(), []
    table.subscribe(left.append, SavedGame)
    win(table, GREEN)
    key = table.view().game_key
    table.rematch()
    assert [(saved.key, saved.game.winner) for saved in left] == [(key, GREEN)] and table.view().game_key != key
