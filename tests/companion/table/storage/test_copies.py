"""Histories that travel between devices, and programs that share a folder."""

import json
import os
import random
import sqlite3
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import permutations

import pytest

from companion.game import Place
from companion.table import Refused, Settings, Store, Table
from companion.table.autosave import CONTINUED, DELETED, DIVERGED
from companion.table.storage import loading
from tests.companion.table.stage import BLUE, GREEN, Stage, at, touched, win

FOUR = "blue D7, green E3, blue H5, green J5"
PAIR = Settings.for_people(["Ann", "Bo"])


class Unsynced(sqlite3.Connection):
    def execute(self, statement, *values):
        return super().execute(statement.replace("synchronous = EXTRA", "synchronous = OFF"), *values)


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Unsynced))


def carry(source, target, *bring_back):
    return target.archive.import_history(source.store.export_history(), bring_back).result()


def results(table):
    return sorted((game.moves, game.winner or "", game.players) for game in table.store.games())


@pytest.fixture
def first(tmp_path):
    return touched(FOUR, PAIR, Store(tmp_path / "first"))


@pytest.fixture
def second(tmp_path, first):
    """It has taken up the first one's game."""
    table = Table(store=Store(tmp_path / "second"))
    carry(first, table)
    table.resume(table.store.load(1))
    return table


@pytest.mark.parametrize("touch", [Table.rematch, Table.view, lambda table: table.archive.rename("Bo", "BO").result()])
def test_a_copy_that_continues_another_replaces_it(first, second, touch):
    win(second, BLUE)
    touch(first)
    assert carry(first, second).updated == 0 and carry(second, first).sentence.startswith("0 games added, 1 brought up")
    assert results(first) == results(second) and [game.winner for game in first.store.games()] == [BLUE]


def test_the_game_on_the_table_is_brought_up_to_date_too(first, second):
    win(second, BLUE)
    carry(second, first)
    assert (first.view().winner, first.view().notes) == (BLUE, (CONTINUED,))


def test_names_given_on_one_device_meet_the_win_from_another(first, second):
    first.archive.name_players(1, ["Cy", "Di", "Ed", "Flo"]).result()
    second.configure(replace(PAIR, dealer=1))
    win(second, GREEN)
    carry(first, second), carry(second, first)
    assert results(first) == results(second) == [(12, GREEN, ("Cy", "Ed", "Di", "Flo"))]
    assert first.view().settings.names == second.view().settings.names == ("Cy", "Di", "Ed", "Flo")


def test_players_are_told_when_two_devices_named_one_game_differently(first, second):
    first.archive.name_players(1, ["Cy", "Di"]).result()
    second.archive.name_players(1, ["Di", "Cy"]).result()
    assert "check the names" in carry(first, second).sentence


def test_copies_that_diverged_are_both_kept_once(first, second):
    win(first, GREEN), win(second, BLUE)
    assert "both ways are kept" in carry(second, first).sentence and first.view().winner is GREEN
    assert [carry(first, second).added, carry(second, first).added, carry(first, second).added] == [1, 0, 0]
    assert results(first) == results(second) and len(results(first)) == 2


def test_a_game_that_was_corrected_is_not_doubled_by_its_backup(first, second):
    first.play(Place(BLUE, at("B2")))
    first.edit(0, Place(BLUE, at("D8")))
    assert carry(second, first).sentence == "0 games added, 1 already here."
    assert carry(first, second).updated == 1 and second.view().moves == first.view().moves


def test_a_deleted_game_stays_gone_until_it_is_asked_for(first, second):
    first.archive.delete(1).result()
    imported = carry(second, first)
    assert "left out 1 game" in imported.sentence and imported.undoable == ("games",) and results(first) == []
    assert carry(second, first, "games").added == 1
    assert carry(first, second).removed == 0 and results(first) == results(second) != []


def test_a_deletion_travels_and_can_be_undone_where_it_arrives(first, second):
    first.archive.delete(1).result()
    assert "took out 1 game" in carry(first, second).sentence and results(second) == [] and not second.view().moves
    assert carry(first, second, "games").added == 1 and carry(second, first).added == 1


def test_deleting_the_beginning_of_a_game_does_not_delete_its_win(first, second):
    win(second, BLUE)
    first.archive.delete(1).result()
    carry(first, second), carry(second, first)
    assert results(first) == results(second) == [(12, BLUE, ("Ann", "Bo"))]


def test_people_stay_renamed_merged_and_forgotten_until_they_are_asked_for(first):
    first.rematch(Settings.for_people(["Annie", "Cy"]))
    win(first, BLUE)
    backup, before = first.store.export_history(), results(first)
    first.archive.rename("Bo", "Robert"), first.archive.merge("Annie", "Ann"), first.archive.forget("Cy")
    imported = first.archive.import_history(backup).result()
    assert sorted(imported.people_left_out) == ["Annie", "Bo", "Cy"] and imported.undoable == ("people",)
    assert sorted(first.view().history.people) == ["Ann", "Robert"] and first.view().settings.names == ("Ann", "Cy")
    first.archive.import_history(backup, ["people"]).result()
    assert results(first) == before and sorted(first.view().history.people) == ["Ann", "Annie", "Bo", "Cy"]
    assert first.view().settings.names == ("Annie", "Cy")


def test_a_new_bo_is_not_the_one_who_became_robert(first, second):
    first.archive.rename("Bo", "Robert").result()
    first.rematch(Settings.for_people(["Bo", "Robert"]))
    win(first, BLUE)
    carry(first, second)
    assert results(second) == [(4, "", ("Ann", "Robert")), (8, BLUE, ("Bo", "Robert"))]


def test_two_who_have_met_are_two_whatever_another_device_calls_them(first, second):
    second.rematch(Settings.for_people(["Bo", "Robert"]))
    win(second, BLUE)
    first.archive.rename("Bo", "Robert").result()
    carry(first, second)
    assert results(second)[1] == (8, BLUE, ("Robert", "Robert 2"))


def test_somebody_forgotten_at_the_table_stays_so_until_seated_anew(first):
    first.archive.forget("Bo").result()
    first.play(Place(BLUE, at("B2")))
    first.rematch()
    table = Table.resuming(first.store)
    win(table, BLUE)
    assert table.view().history.people == table.store.history().people == ("Ann",)
    with pytest.raises(Refused, match="Somebody else is called Bo"):
        table.archive.rename("Ann", "bo").result()
    table.rematch(Settings())
    table.configure(PAIR)
    assert table.view().history.people == table.store.history().people == ("Ann", "Bo")


def test_a_move_is_stored_and_told_between_two_steps_of_a_load(first, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "BATCH", 1)
    for _ in range(2):
        first.rematch()
        win(first, BLUE)
    table = Table(store=Store(tmp_path))
    table.outbox.paced = True
    loaded = table.archive.import_history(first.store.export_history())
    table.play(Place(BLUE, at("D7")))
    assert sorted(game.moves for game in table.store.games()) == [1, 4] and not loaded.done()
    while table.outbox.has_chores:
        table.outbox.do_chore()
    assert loaded.result().added == 3 and len(table.view().history.games) == 4


def test_a_file_that_could_not_be_loaded_is_not_saved(first, monkeypatch):
    monkeypatch.setattr("companion.table.storage.history_file.MAX_HISTORY_BYTES", 100)
    assert "over the limit" in str(first.archive.export_history().exception())


@pytest.mark.parametrize(
    "damage", [{"people": {"Ann": "x", "Bo": "x"}}, {"people": {}}, {"former": [1]}, {"revived": 1e99}, {"key": "a-b"}]
)
def test_a_game_with_a_damaged_lineage_is_left_out(first, tmp_path, damage):
    content = json.loads(first.store.export_history())
    content["games"][0] |= damage
    assert Store(tmp_path).import_history(json.dumps(content).encode()).damaged == 1


# Two programs on one folder.


@pytest.fixture
def twin(first):
    return Table.resuming(Store(first.store.path.parent))


@pytest.mark.parametrize("touch", [Table.rematch, Table.undo, lambda table: table.configure(replace(PAIR, dealer=0))])
def test_a_win_outlasts_what_another_program_does_with_its_old_copy(first, twin, touch):
    win(first, BLUE)
    touch(twin)
    assert results(twin) == [(12, BLUE, ("Ann", "Bo"))] and twin.view().tally[BLUE] == 1


def test_two_programs_that_play_on_keep_a_game_each(first, twin):
    for code in ("B1", "C1"):
        first.play(Place(BLUE, at(code)))
        twin.play(Place(GREEN, at(code)))
    assert [twin.store.load(table.view().game_id).game.moves for table in (first, twin)] == [
        first.view().moves,
        twin.view().moves,
    ]
    assert (first.view().notes, twin.view().notes, len(results(twin))) == ((), (DIVERGED,), 2)


def test_a_game_deleted_by_another_program_is_not_brought_back_by_the_next_move(first, twin):
    twin.store.delete(1)
    first.play(Place(BLUE, at("B1")))
    assert results(first) == [] and (first.view().notes, first.view().settings.names) == ((DELETED,), PAIR.names)


def test_names_changed_by_another_program_reach_the_table(first, twin):
    twin.store.rename("Bo", "Robert")
    first.rematch()
    win(first, GREEN)
    assert first.view().settings.names == ("Ann", "Robert") and "Bo" not in first.store.history().people


def test_a_table_that_is_not_resumable_leaves_the_unfinished_game_its_place(first):
    win(Table(store=first.store, resumable=False), GREEN)
    assert Table.resuming(first.store).view().moves == first.view().moves and len(results(first)) == 2


# Resuming.


def test_an_old_copy_is_not_resumed_over_the_finished_game(first):
    old = first.store.load(1)
    win(first, BLUE)
    first.rematch()
    with pytest.raises(Refused, match="just changed"):
        first.resume(old)
    assert results(first) == [(12, BLUE, ("Ann", "Bo"))]


def test_resuming_leaves_teaching_as_it_is(home):
    table = touched(FOUR, Settings(teaching=True), Store(home))
    table.rematch(Settings())
    table.resume(table.store.load(1))
    assert len(table.view().moves) == 4 and not table.view().settings.teaching


@pytest.mark.parametrize(("played", "kept"), [("B D7", 1), ("B D7, G E3, B H5", 3)])
@pytest.mark.parametrize("board", ["B B2 C8, G F6", "G D7, B C8 F6"])
def test_a_game_is_left_as_it_was_when_the_app_opens_on_another_board(home, played, kept, board):
    stage = Stage(store=Store(home))
    stage.play(played)
    later = Stage(board, table=Table.resuming(Store(home)))
    later.wait(10)
    later.play("G I9")
    assert Store(home).load(1).game.moves == stage.view.moves and later.agrees()
    assert [game.moves for game in Store(home).games()] == [kept, 1]


# Anything, in any order.

NAMES = ("Ann", "Bo", "Cy", "Di", "Robert", "Gran")
#: Two of them make a Sequence with a corner, so that games are short and often go the same way.
LINES = {BLUE: "B1 C1 D1 E1 A2 A3 A4 A5", GREEN: "B10 C10 D10 E10 J9 J8 J7 J6"}


class Family:
    """Three devices, and an account of every line of play that nobody has deleted or undone."""

    def __init__(self, folder, rng):
        self.rng, self.tables = rng, [Table.resuming(Store(folder / name)) for name in "abc"]
        self.played, self.given_up, self.files = set(), set(), []

    def line(self, table):
        return table.view().game_key.partition("-")[0], table.view().moves

    def give_up(self, game, moves):
        self.given_up |= {(game, moves[:count]) for count in range(len(moves) + 1)}

    def play(self, table):
        side = self.rng.choice([BLUE, GREEN])
        open_spaces = [space for space in map(at, LINES[side].split()) if space not in table.view().chips]
        for space in open_spaces[: self.rng.choice([1, 2, 8])]:
            table.play(Place(side, space))
            self.played.add(self.line(table))

    def undo(self, table):
        self.given_up.add(self.line(table))
        table.undo()

    def rematch(self, table):
        table.rematch(Settings.for_people(self.rng.sample(NAMES, self.rng.choice([2, 4, 5]))))

    def resume(self, table):
        table.resume(table.store.load(self.some_game(table)))

    def name(self, table):
        table.archive.name_players(self.some_game(table), self.rng.sample(NAMES, 2)).result()

    def rename(self, table):
        self.rng.choice([table.archive.rename, table.archive.merge])(*self.rng.sample(NAMES, 2)).result()

    def forget(self, table):
        table.archive.forget(self.rng.choice(NAMES)).result()

    def delete(self, table):
        saved = table.store.load(self.some_game(table))
        table.archive.delete(saved.id).result()
        self.give_up(saved.key.partition("-")[0], saved.game.moves)

    def restart(self, table):
        again = self.tables[self.tables.index(table)] = Table.resuming(Store(table.store.path.parent))
        assert (again.view().moves, again.view().settings.names) == (table.view().moves, table.view().settings.names)

    def swap(self, table):
        self.files.append(self.rng.choice(self.tables).store.export_history())
        bring_back = self.rng.choice([[], [], [], ["games"], ["people"]])
        imported = table.archive.import_history(self.rng.choice(self.files[-3:]), bring_back).result()
        assert not imported.damaged

    def some_game(self, table):
        if not (games := table.store.games()):
            raise Refused("There is none.")
        return self.rng.choice(games).id


def holdings(table):
    history = table.store.history()
    games = (table.store.load(game.id) for game in history.games)
    return Counter((it.key.partition("-")[0], it.game.moves, it.settings.everyone) for it in games), set(history.people)


@pytest.mark.parametrize("seed", range(int(os.environ.get("GAMES", 8))))
def test_three_devices_lose_nothing_double_nothing_and_end_alike(seed, tmp_path, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr("time.time", lambda: rng.uniform(0, 2e9))
    monkeypatch.setattr("companion.table.current.now", lambda: f"{rng.randrange(1980, 2060)}-01-01T00:00:00+00:00")
    family = Family(tmp_path, rng)
    deeds = ["play"] * 5 + ["swap"] * 5 + ["resume"] * 3
    deeds += ["rematch", "undo", "name", "rename", "rename", "forget", "delete", "restart"]
    for _ in range(80):
        with suppress(Refused):
            getattr(family, rng.choice(deeds))(rng.choice(family.tables))
        for table in family.tables:
            assert not table.store.trouble

    for _ in range(2):
        for source, target in permutations(family.tables, 2):
            carry(source, target)
    for table in family.tables:  # Two who were merged elsewhere stay two for as long as both are seated.
        table.rematch(Settings())
        table.archive.csv()
    games, people = holdings(family.tables[0])
    for other_games, other_people in map(holdings, family.tables):
        assert (other_games - games, games - other_games, other_people) == ({}, {}, people)
    assert all(table.view().history.games == table.store.history().games for table in family.tables)
    assert len({name.casefold() for name in people}) == len(people)

    def continuing(game, moves):
        return sum(count for (key, line, _), count in games.items() if key == game and line[: len(moves)] == moves)

    assert all(continuing(*line) for line in family.played - family.given_up), "a move is lost"
    assert all(continuing(game, moves) == 1 for game, moves, _ in games), "a game is doubled"
