"""What was stored with each release, and written against it, still works.

A release wrote the files in its folder here, with made-up pairing secrets, and `printed.json` is what it made of them.
b19424b's `browser` is the folder that its web app hands to IndexedDB.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.presenter.preferences import PreferencesFile
from companion.table import Pipeline, Settings, Standing, Store, StoreError, Table
from companion.table.storage import migrations
from companion.web.pairing import Role, load_pairing
from tests.companion.table.stage import BLUE, GREEN, Stage, at
from vision.drawn.tables import draw_table
from vision.pictures import save_picture
from vision.sources import open_source

HERE = Path(__file__).parent
BOTH = pytest.mark.parametrize("release", ["e618a39", "b19424b"])


@pytest.fixture
def release():
    return "e618a39"


@pytest.fixture
def old(home, release):
    shutil.copytree(HERE / release / "home", home, dirs_exist_ok=True)
    return home


@pytest.fixture
def printed(release):
    """Sam played sam in one game of b19424b's."""
    text = (HERE / release / "printed.json").read_text("utf-8")
    return json.loads(re.sub(r"\bsam\b", "sam 2", text))


def version(store):
    with closing(sqlite3.connect(store.path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def assert_whole(store, printed, *, ids=True):
    keys = [key for key in printed["games"][0] if ids or key != "id"]
    listed = [json.loads(json.dumps(game.to_json())) for game in store.games()]
    assert [[game[key] for key in keys] for game in listed] == [[it[key] for key in keys] for it in printed["games"]]
    assert [store.load(game.id).record for game in store.games()] == list(printed["records"].values())
    assert store.trouble is None


@BOTH
def test_its_games_are_read_whole_without_a_change_to_the_file(old, release, printed):
    store = Store(old)
    assert_whole(store, printed)
    assert store.path.read_bytes() == (HERE / release / "home" / "games.sqlite3").read_bytes()


@BOTH
def test_its_games_are_whole_after_the_migration_and_no_number_is_used_twice(old, printed):
    store = Store(old)
    keys = [game.key for game in store.games()]
    store.forget("nobody")
    assert version(store) == 3 and [game.key for game in store.games()] == keys
    assert_whole(store, printed)
    last = printed["games"][-1]["id"]
    store.delete(last)
    Table(store=store).correct(at("D7"), BLUE)
    assert store.games()[-1].id == last + 1


@BOTH
def test_a_migration_that_fails_halfway_leaves_the_old_version_whole(old, printed, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    store = Store(old)
    with monkeypatch.context() as patch, pytest.raises(StoreError, match="full"):
        patch.setattr(migrations, "_find_last_table", full)
        store.forget("nobody")
    assert version(store) < 3
    assert_whole(store, printed)


@pytest.mark.parametrize("release", ["b19424b"])
def test_its_saved_history_loads_whole_and_doubles_nothing(old, release, printed, tmp_path):
    data = (HERE / release / "sequence-history.json").read_bytes()
    new, same = Store(tmp_path), Store(old)
    assert new.import_history(data).sentence == "7 games added."
    assert same.import_history(data).sentence == "0 games added, 7 already here."
    assert same.import_history(new.export_history()).sentence == "0 games added, 7 already here."
    for store in (new, same):
        assert_whole(store, printed, ids=False)
        assert set(store.history().people) == set(printed["people"]) and "Di" not in printed["people"]
    same.rename("Bo", "Robert")
    assert same.import_history(data).people_left_out == ("Bo",) and "Bo" not in same.history().people


@pytest.mark.parametrize("release", ["b19424b"])
def test_its_redo_outlasts_the_migration(old):
    table = Table.resuming(Store(old))
    table.redo()
    assert Table.resuming(Store(old)).view().chips[at("J2")] is BLUE


@pytest.mark.parametrize("release", ["b19424b"])
def test_the_players_that_it_had_waiting_come_back(old):
    with closing(sqlite3.connect(old / "games.sqlite3")) as database, database:
        database.execute("UPDATE games SET closed = 1")
    view = Table.resuming(Store(old)).view()
    assert (view.settings.names, view.moves) == (("Grandma", "Bo", "Tom", "Zoë"), ())


def test_its_players_are_remembered(old):
    history = Store(old).history()
    assert set(history.people) == {"Grandma", "Zoë", "=1+1", "小明", "Tom", "O'Neil; --"}
    assert Standing(("Grandma",), 1, 2) in history.player_standings


@BOTH
def test_its_unfinished_game_is_resumed(old, printed):
    view = Table.resuming(Store(old)).view()
    assert printed["resumed"] == {
        "board": list(view.board),
        "locked": sorted(map(str, view.locked)),
        "cards": [player.cards for player in view.players],
        "warnings": [foul.code for foul in view.warnings],
        "turn": view.turn,
    }


def test_its_unfinished_game_is_followed(old):
    stage = Stage("B B5 C5 D5 E5 F5 G5 H2 J1, G J4 B8 D8 F2 H9", table=Table.resuming(Store(old)))
    assert stage.told() == "G H9" and stage.view.chips[at("H9")] is GREEN and stage.view.game_id == 4


def test_two_copies_of_its_file_hold_the_same_games(old, tmp_path):
    other = Store(shutil.copytree(HERE / "e618a39" / "home", tmp_path / "other"))
    assert Store(old).import_history(other.export_history()).sentence == "0 games added, 3 already here."


def test_its_settings_are_read(old):
    chosen = PreferencesFile(old).chosen
    assert (chosen.muted, chosen.speak_moves, chosen.teaching, chosen.first_game, chosen.camera) == (*[True] * 4, 2)


def test_its_paired_devices_stay_paired(old):
    pairing = load_pairing(old / "web")
    assert (pairing.role_of("a" * 32), pairing.role_of("b" * 32)) == (Role.TABLE, Role.SCOREBOARD)


def test_the_example_in_its_manual_runs(tmp_path):
    save_picture(tmp_path / "board.jpg", draw_table(1, ["*BBBB....*", *["." * 10] * 8, "*G.......*"]).pixels)
    table, said = Table(Settings(players=4)), []
    table.subscribe(lambda event: said.append(event.sentence))
    Pipeline(open_source(tmp_path / "board.jpg"), table).run()
    assert table.view().score == {BLUE: 1, GREEN: 0} and said[1].startswith("Sequence for blue")
