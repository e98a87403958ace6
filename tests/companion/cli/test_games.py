import csv
import json
import sqlite3
from contextlib import closing

import pytest

from companion.device import write_new
from companion.game import Colour, Place, Space, parse_record
from companion.table import Settings, Store, Table


@pytest.fixture
def table(home):
    table = Table(Settings(players=3, names=("[b]Zoë[/b]", "O'Neil; --", "小明")), Store(home))
    for code in ("B1", "C1", "D1", "E1"):
        table.play(Place(Colour.RED, Space.parse(code)))
    return table


def test_no_games_yet(cli, home):
    done = cli("games", "--json")
    assert (done.returncode, done.stdout, list(home.iterdir())) == (0, "", [])


def test_list(cli, table):
    game = json.loads(cli("games", "--json").stdout)
    assert (game["id"], game["moves"], game["winner"]) == (1, 4, "red")
    assert game["score"] == {"blue": 0, "green": 0, "red": 1} and game["started"][:2] == "20"
    said = cli("games").stdout
    assert "blue: [b]Zoë[/b]; green: O'Neil; --" in said and "小明: won 1 of 1" in said


def test_export(cli, table):
    record = cli("games", "export", 1).stdout
    assert parse_record(record).game.moves == table.view().moves
    assert json.loads(cli("games", "export", 1, "--json").stdout) == {"id": 1, "record": record}


@pytest.mark.parametrize("game_id", [2, 10**30, "one"])
def test_export_of_no_such_game(cli, table, game_id):
    done = cli("games", "export", game_id)
    assert done.returncode == 2 and str(game_id) in done.stderr and "Traceback" not in done.stderr


def test_a_damaged_store_is_told_of(cli, table):
    table.store.path.write_bytes(b"scribble")
    done = cli("games")
    assert done.returncode == 0 and "games.damaged-1.sqlite3" in done.stderr


def test_a_newer_store_is_refused(cli, table):
    with closing(sqlite3.connect(table.store.path)) as database:
        database.execute("PRAGMA user_version = 99")
    done = cli("games")
    assert done.returncode == 2 and done.stderr.count("newer version") == 1


def test_one_move_is_not_moves(cli, table):
    for _ in range(3):
        table.undo()
    assert " 1 move " in cli("games").stdout


def test_csv_is_utf_8_whatever_the_terminal(cli, table):
    header, row = csv.reader(cli("games", "--csv", env={"PYTHONIOENCODING": "ascii"}).stdout.splitlines())
    assert header[0] == "\ufeffid" and dict(zip(header, row, strict=True))["winning players"] == "小明"


def test_delete(cli, table):
    assert json.loads(cli("games", "delete", 1, "--json").stdout) == {"id": 1, "deleted": True}
    again = cli("games", "delete", 1)
    assert table.store.games() == [] and again.returncode == 2 and "no game 1" in again.stderr


def test_a_save_that_fails_leaves_no_file_to_block_the_next(tmp_path):
    def cut_short(file):
        file.write(b"{")
        raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"):
        write_new(tmp_path / "history.json", cut_short)
    assert list(tmp_path.iterdir()) == []


def test_a_deleted_game_is_brought_back_only_when_asked(cli, table, tmp_path):
    file = tmp_path / "history.json"
    file.write_bytes(table.store.export_history())
    table.store.delete(1)
    done = cli("games", "load", file, "--json")
    assert json.loads(done.stdout)["left_out"] == 1 and "--bring-back games" in done.stderr
    assert cli("games", "load", file, "--bring-back", "games").stdout == "1 game added.\n"


def test_the_history_is_saved_and_loaded_elsewhere(cli, table, tmp_path):
    file, elsewhere = tmp_path / "history.json", {"SEQUENCE_COMPANION_HOME": str(tmp_path)}
    assert [cli("games", "save", file).returncode for _ in range(2)] == [0, 2]
    assert cli("games", "load", file, env=elsewhere).stdout == "1 game added.\n"
    assert Store(tmp_path).load(1).record == table.snapshot().record
