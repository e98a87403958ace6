"""The family's people and statistics, and the history as a file."""

import csv
import io
import json
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from companion.table import MAX_HISTORY_BYTES, Refused, Settings, Standing, Store, StoreError, Table
from companion.table.storage.history import Rivalry
from tests.companion.table.stage import BLUE, GREEN, RED, at, win


def evening(folder, *games):
    """Each game is its players' names and the side that won. The last stays on the table."""
    table = Table(store=Store(folder))
    for names, side in games:
        table.rematch(Settings.for_people(names.split()))
        win(table, side)
    return table


@pytest.fixture
def table(home):
    return evening(home, ("Ann Bo Cy Di", BLUE), ("bo ANN di cy", GREEN), ("Ann Cy Bo", RED), ("Ann Bo Cy Di", GREEN))


def test_people_and_teams_are_counted_apart_however_they_were_typed(table, home):
    for history in (table.view().history, Store(home).history()):
        assert sorted(history.people) == ["Ann", "Bo", "Cy", "Di"] and history.spelling(" aNN ") == "Ann"
        assert history.team_standings == (Standing(("Ann", "Cy"), 2, 3), Standing(("Bo", "Di"), 1, 3))
        assert [(*each.names, each.wins, each.played) for each in history.player_standings] == [
            ("Ann", 2, 4),
            ("Bo", 2, 4),
            ("Cy", 2, 4),
            ("Di", 1, 3),
        ]


def test_head_to_head(table):
    history = table.view().history
    assert history.head_to_head(["ann"]) == (
        Rivalry(("Bo",), wins=2, losses=2, played=4),
        Rivalry(("Di",), wins=2, losses=1, played=3),
        Rivalry(("Cy",), wins=0, losses=0, played=1),
    )
    assert history.head_to_head(["Di", "Bo"]) == (Rivalry(("Ann", "Cy"), wins=1, losses=2, played=3),)


def test_tonights_tally_follows_the_teams_across_colours_a_rematch_and_a_restart(table, home):
    table.configure(replace(table.view().settings, dealer=1))
    table.rematch()
    view = Table.resuming(Store(home)).view()
    assert view.tally == table.view().tally == {BLUE: 2, GREEN: 1} and view.settings.dealer is None
    assert view.history.tonight(datetime.now().astimezone() + timedelta(hours=20)).games == ()


def test_a_table_without_a_store_keeps_a_tally_by_colour():
    table = Table()
    for side in (GREEN, GREEN):
        table.rematch()
        win(table, side)
    assert table.view().tally == {BLUE: 0, GREEN: 2}


def test_everyone_takes_a_turn_at_sitting_out(home):
    settings, out = Settings.for_people(["Ann", "Bo", "Cy", "Di", "Ed"]), []
    for _ in range(6):
        table = Table.resuming(Store(home))
        settings = settings.with_sitting_out(table.view().history.next_to_sit_out(settings.everyone))
        table.rematch(settings)
        win(table, BLUE)
        out += settings.sitting_out
    assert len(set(out[:5])) == 5 and out[5] == out[0]


def test_a_new_name_reaches_every_game_and_the_table(table, home):
    table.archive.rename("ann", "Annie").result()
    table.undo()
    assert table.view().settings.names[0] == "Annie" and "Ann" not in Store(home).history().people
    assert all("Annie" in game.players for game in Store(home).games()) and "Annie" in Store(home).load(2).record


def test_two_names_for_one_person_are_merged(home):
    table = evening(home, ("Gran Tom", BLUE), ("Tom Grandma", GREEN))
    table.archive.merge("Gran", "Grandma").result()
    history = table.view().history
    assert sorted(history.people) == ["Grandma", "Tom"] and history.player_standings[0] == Standing(("Grandma",), 2, 2)


@pytest.mark.parametrize(("old", "new"), [("Ann", "bo"), ("Ann", " "), ("Ann", "x" * 41), ("Zed", "Z")])
def test_a_name_that_cannot_be_given_is_refused(table, old, new):
    before = table.view()
    with pytest.raises(Refused):
        table.archive.rename(old, new).result()
    assert table.view() == before


def test_someone_who_is_forgotten_keeps_their_games(table):
    table.archive.forget("DI").result()
    history = table.view().history
    assert "Di" not in history.people and Standing(("Di",), 1, 3) in history.player_standings


@pytest.mark.parametrize("game_id", [1, 2])
def test_a_finished_game_is_given_its_names_afterwards(home, game_id):
    table = Table(store=Store(home))
    for _ in range(2):
        table.rematch()
        win(table, GREEN)
    with pytest.raises(Refused, match="2 sides"):
        table.archive.name_players(game_id, ["Ann", "Bo", "Cy"]).result()
    table.archive.name_players(game_id, ["Ann", "Bo", "Cy", "Di"]).result()
    assert Table.resuming(Store(home)).view().game_id == 2
    table.rematch()
    assert Store(home).history().team_standings[0] == Standing(("Bo", "Di"), 1, 1)


def test_a_deleted_game_stays_deleted_though_it_was_on_the_table(table, home):
    assert table.archive.delete(4).result() and not table.archive.delete(4).result()
    table.correct(at("D7"), BLUE)
    assert [game.id for game in Store(home).games()] == [game.id for game in table.view().history.games] == [1, 2, 3, 5]


def test_a_history_is_carried_over_with_no_game_doubled(table, home, tmp_path):
    other = evening(tmp_path, ("Ed Flo", BLUE))
    other.undo()
    data = table.archive.export_history().result()
    assert other.archive.import_history(data).result().sentence == "4 games added."
    assert other.archive.import_history(b"\xef\xbb\xbf" + data).result().sentence == "0 games added, 4 already here."
    assert Table.resuming(Store(tmp_path)).view().settings.names == ("Ed", "Flo")
    other.archive.name_players(4, ["Gus", "Hal", "Ida"]).result()
    back = table.archive.import_history(other.archive.export_history().result()).result()
    assert back.sentence == "1 game added, 1 brought up to date, 3 already here."
    here, there = ({store.load(game.id).record for game in store.games()} for store in (table.store, other.store))
    assert here == there and len(here) == 5 and "Flo" in table.view().history.people


@pytest.mark.parametrize(
    "damage", [{"moves": ["blue A1"]}, {"sides": []}, {"started": 3}, {"fouls": [{}]}, {"settings": {"players": 5}}]
)
def test_a_damaged_game_in_a_history_file_is_left_out(table, tmp_path, damage):
    content = json.loads(table.store.export_history())
    content["games"][0]["state"] |= damage
    assert Store(tmp_path).import_history(json.dumps(content).encode()).sentence == (
        "3 games added, 1 damaged and left out."
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-50], "part of it is missing"),
        (lambda data: b"```json\n" + data + b"\n```", "edited"),
        (lambda data: b"", "empty"),
        (lambda data: b"SQLite format 3\0" + bytes(100), "database"),
        (lambda data: b"blue D7", "not a history"),
        (lambda data: b"[" * 100_000, "not a history"),
        (lambda data: data.replace(b'"version":2', b'"version":3'), "newer version"),
        (lambda data: data.ljust(MAX_HISTORY_BYTES + 1), "limit of 64 MB"),
    ],
)
def test_a_file_that_is_no_history_changes_nothing(table, spoil, cause):
    before = table.store.path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        table.archive.import_history(spoil(table.store.export_history())).result()
    assert table.store.path.read_bytes() == before


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " =1", "a;=1"])
def test_a_name_is_no_formula_in_a_spreadsheet(home, name):
    table = Table(Settings(names=(name, 'Zoë, "Z"')), Store(home))
    win(table, BLUE)
    text = table.archive.csv().result().decode()
    (row,) = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert text[0] == "\ufeff" and (row["winner"], row["blue sequences"]) == ("blue", "2")
    assert row["green players"] == 'Zoë, "Z"' and row["winning players"].replace("'", "") == name
    assert row["blue players"].split(";")[-1].startswith("'")
