"""What was stored with release e618a39, and written against it, still works.

That release wrote the files in `home`, with made-up pairing secrets, and `printed.json` is what it made of them.
"""

import json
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
PRINTED = json.loads((HERE / "printed.json").read_text("utf-8"))


@pytest.fixture
def old(home):
    shutil.copytree(HERE / "home", home, dirs_exist_ok=True)
    return home


def version(store):
    with closing(sqlite3.connect(store.path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def assert_whole(store):
    listed = [json.loads(json.dumps(game.to_json())) for game in store.games()]
    assert [{key: game[key] for key in PRINTED["games"][0]} for game in listed] == PRINTED["games"]
    assert {str(game.id): store.load(game.id).record for game in store.games()} == PRINTED["records"]
    assert store.trouble is None


def test_its_games_are_read_whole_without_a_change_to_the_file(old):
    store = Store(old)
    assert_whole(store)
    assert store.path.read_bytes() == (HERE / "home" / "games.sqlite3").read_bytes()


def test_its_games_are_whole_after_the_migration_and_no_number_is_used_twice(old):
    store = Store(old)
    keys = [game.key for game in store.games()]
    store.forget("nobody")
    assert version(store) == 2 and [game.key for game in store.games()] == keys
    assert_whole(store)
    Table(store=store).correct(at("D7"), BLUE)
    assert [game.id for game in store.games()] == [1, 2, 4, 5]


def test_a_migration_that_fails_halfway_leaves_version_1_whole(old, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    store = Store(old)
    with monkeypatch.context() as patch, pytest.raises(StoreError, match="full"):
        patch.setattr(migrations, "remember", full)
        store.decline(4)
    assert version(store) == 1
    assert_whole(store)


def test_its_players_are_remembered(old):
    history = Store(old).history()
    assert set(history.people) == {"Grandma", "Zoë", "=1+1", "小明", "Tom", "O'Neil; --"}
    assert Standing(("Grandma",), 1, 2) in history.player_standings


def test_its_unfinished_game_is_resumed_and_followed(old):
    table = Table.resuming(Store(old))
    view = table.view()
    assert PRINTED["resumed"] == {
        "board": list(view.board),
        "locked": sorted(map(str, view.locked)),
        "cards": [player.cards for player in view.players],
        "warnings": [foul.code for foul in view.warnings],
        "turn": view.turn,
    }
    stage = Stage("B B5 C5 D5 E5 F5 G5 H2 J1, G J4 B8 D8 F2 H9", table=table)
    assert stage.told() == "G H9" and stage.view.chips[at("H9")] is GREEN and stage.view.game_id == 4


def test_two_copies_of_its_file_hold_the_same_games(old, tmp_path):
    other = Store(shutil.copytree(HERE / "home", tmp_path / "other"))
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
