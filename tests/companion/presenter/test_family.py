"""Players, seats, rematches and the history."""

import pytest

from companion.game import Colour, Space
from companion.presenter.blocks import Chair, Figures, Item, Slider
from companion.presenter.cues import SaveFile
from companion.presenter.pages.moves import PACE
from companion.table import Cause, Settings, Store, Table
from tests.companion.presenter.device import Device
from tests.companion.web.games import LONG_NAMES, play, show

BLUE_WINS = "B1 B3 C1 C3 D1 D3 E1 H8 A2 I8 A3 H6 A4 I6 A5"
FIVE = ("Ann", "Bo", "Cy", "Di", "Eve")


def seats(device):
    return [seat.label for seat in device.all(Chair)]


def win(table, *names):
    table.rematch(Settings(players=len(names), names=names))
    play(table, BLUE_WINS)


def test_people_are_remembered_and_one_however_they_are_typed(table, tablet):
    win(table, "Grandma", "Bo")
    table.rematch(Settings())
    tablet.tap("Players", "Bo")
    assert tablet.type("name", "  grandma ")
    assert seats(tablet) == ["Bo", "Grandma"]
    for twin in ("GRANDMA", "\u200eGrandma"):
        assert not tablet.type("name", twin) and "already playing" in tablet.toast


@pytest.mark.parametrize(
    ("name", "cause"),
    [(" ", "Type a name"), ("\u200b", "Type a name"), ("x" * 41, "40 characters"), ("\ud800", "one line")],
)
def test_what_is_no_name_is_refused(tablet, name, cause):
    tablet.tap("Players")
    assert not tablet.type("name", name) and cause in tablet.toast


@pytest.mark.parametrize("way_in", [("Menu", "Players"), ("Menu", "New game"), ("Add names",)])
def test_however_often_back_is_pressed_new_names_go_only_when_discarded(table, tablet, way_in):
    play(table, BLUE_WINS if way_in == ("Add names",) else "D7")
    tablet.tap(*way_in)
    tablet.type("name", "Ann", "Bo")
    for _ in range(4):
        tablet.presenter.back()
    assert seats(tablet) == ["Ann", "Bo"]
    tablet.presenter.back()
    assert "2 new names" in tablet.text
    tablet.tap("Discard the names")
    assert (tablet.screen.name, table.view().settings.everyone) == ("game", ())


def test_back_leaves_the_players_at_once_when_no_name_is_new(table, tablet):
    table.configure(Settings.for_people(FIVE))
    tablet.tap("Menu", "Players", "Mix seats")
    assert tablet.presenter.back() and tablet.screen.name == "game"


def test_a_thirteenth_is_refused(tablet):
    tablet.tap("Players")
    assert tablet.type("name", *LONG_NAMES) and not tablet.type("name", "Mo")
    assert tuple(seats(tablet)) == LONG_NAMES


def test_seats_are_swapped_with_their_dealer_and_teams_are_shuffled(table, tablet):
    tablet.tap("Players")
    tablet.type("name", *FIVE[:4])
    tablet.tap("Ann", "Dealer", "Ann", "Bo")
    assert [(seat.label, seat.dealer) for seat in tablet.all(Chair)][:2] == [("Bo", False), ("Ann", True)]
    tablet.tap("Mix seats", "Done")
    view = table.view()
    assert {player.name for player in view.players[::2]} not in ({"Bo", "Cy"}, {"Ann", "Di"})
    assert view.players[view.settings.dealer].name == "Ann"


def test_five_take_turns_to_sit_out(table, tablet):
    tablet.tap("Players")
    tablet.type("name", *FIVE)
    tablet.tap("Bo", "Sits out")
    assert seats(tablet) == ["Ann", "Eve", "Cy", "Di"]
    tablet.tap("Done")
    sat_out = []
    for _ in FIVE:
        sat_out += table.view().settings.sitting_out
        assert f"{sat_out[-1]} sits this game out" in tablet.text
        play(table, BLUE_WINS)
        tablet.tap("Rematch")
    assert sat_out[0] == "Bo" and sorted(sat_out) == sorted(FIVE)


def test_an_unnamed_fifth_takes_turns_too(table, tablet):
    tablet.tap("Players")
    tablet.type("name", *FIVE[:4])
    tablet.tap("5", "Done")
    assert "A player with no name sits this game out" in tablet.text
    sat_out = []
    for _ in FIVE:
        sat_out += table.view().settings.sitting_out
        play(table, BLUE_WINS)
        tablet.tap("Rematch")
    assert sorted(sat_out) == ["", *FIVE[:4]]


@pytest.mark.parametrize("line", ["Ann, Bo, Cy", " Ann,Bo and Cy,", "Ann; Bo, and Cy", "Ann, Bo & Cy"])
def test_a_list_on_one_line_is_so_many_people(tablet, line):
    tablet.tap("Players")
    assert not tablet.type("name", f"{line}, ann") and seats(tablet) == ["Seat 1", "Seat 2"]
    assert tablet.type("name", line) and seats(tablet) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("count", [2, 4, 5])
@pytest.mark.parametrize("newcomer_first", [False, True])
@pytest.mark.parametrize("stored", [False, True])
def test_a_newcomer_takes_the_seat_that_was_left(table, tablet, count, newcomer_first, stored):
    table.configure(Settings.for_people(FIVE[:count]))
    play(table, BLUE_WINS if stored else "D7 E7")
    tablet.tap("Menu", "History" if stored else "Players")
    if stored:
        tablet.tap("Games")
        tablet.tap(tablet.all(Item)[0].title, "Names")
    for step in sorted(["leave", "come"], reverse=not newcomer_first):
        assert tablet.tap("Ann", "Not playing") if step == "leave" else tablet.type("name", "Zed")
    tablet.tap("Done")
    assert table.store.load(1).settings.names == ("Zed", *FIVE[1 : min(count, 4)])


def test_a_penalty_is_given_once_follows_its_player_and_is_seen_to_be_undone(table, tablet):
    table.configure(Settings.for_people(FIVE[:4]))
    play(table, "D7")
    tablet.tap("Menu", "Penalties")
    assert [tablet.presenter.act("forgot 0") for _ in range(2)] == [True, False]
    tablet.presenter.back()
    tablet.tap("Menu", "Players", "Ann", "Cy", "Done")
    assert [(it.name, it.cards) for it in table.view().players] == [("Cy", 6), ("Bo", 6), ("Ann", 5), ("Di", 6)]
    tablet.tap("Undo")
    assert tablet.toast == "The penalty is taken back. Ann holds 6 cards."
    tablet.tap("Redo")
    assert tablet.toast.startswith("Ann forgot to draw")


def test_players_changed_on_another_screen_are_not_written_over(table, tablet):
    table.configure(Settings.for_people(FIVE[:2]))
    tablet.tap("Menu", "Players")
    table.configure(Settings.for_people(FIVE[2:4]))
    assert not tablet.tap("Done") and table.view().settings.names == FIVE[2:4]


def test_after_a_sweep_the_next_turn_out_is_offered(table, tablet):
    table.configure(Settings.for_people(FIVE, sitting_out="Bo"))
    play(table, BLUE_WINS)
    show(table, table.view().chips)
    show(table, {})
    tablet.tap("It is Eve's turn out")
    assert table.view().settings.sitting_out == ("Eve",)


def test_a_rematch_asks_who_dealt_and_shows_the_tally(table, tablet):
    table.configure(Settings(players=2, names=("Ann", "Bo"), dealer=1))
    play(table, BLUE_WINS)
    tablet.tap("Rematch")
    assert [(side.label, side.note) for side in tablet.sides] == [("Ann", "1 win tonight"), ("Bo", "0 wins tonight")]
    assert tablet.notices[0].title == "Who dealt?"
    tablet.tap("Ann")
    assert (tablet.headline, tablet.notices[0].text) == ("Bo to play", "Ann dealt.")


def test_the_dealer_is_picked_from_the_scoreboard_too(table, tablet):
    table.configure(Settings(players=2, names=("Ann", "Bo")))
    tablet.tap("Scores", "Pick the dealer", "Bo")
    assert (tablet.screen.name, tablet.headline) == ("scoreboard", "Ann to play")


def test_a_finished_game_is_named_at_once_or_from_the_history(table, tablet):
    play(table, BLUE_WINS)
    tablet.tap("Add names")
    tablet.type("name", "Ann", "Bo")
    tablet.tap("Done")
    assert tablet.headline == "Ann wins!"
    table.rematch(Settings())
    play(table, BLUE_WINS)
    table.rematch()
    tablet.tap("Menu", "History", "Games", "Blue won 2–0", "Names")
    assert (tablet.screen.stage.centre, tablet.offers) == (
        "Blue won",
        ["Seat 1", "Seat 2", "name", "Ann", "Bo", "Done"],
    )
    tablet.type("name", "Cy", "Di", "Eve")
    assert not tablet.tap("Done") and "2 sides" in tablet.toast
    tablet.type("name", "Flo")
    tablet.tap("Done")
    assert tablet.screen.title == "Cy & Eve win!"


def test_names_typed_while_the_board_is_swept_go_to_the_game_that_was_won(table, tablet):
    play(table, BLUE_WINS)
    show(table, table.view().chips)
    tablet.tap("Add names")
    tablet.type("name", "Ann", "Bo")
    show(table, {})
    tablet.tap("Done")
    assert [game.names[Colour.BLUE] for game in table.store.games()] == [("Ann",)]


def test_new_teams_after_a_win_are_for_the_next_game(table, tablet):
    win(table, "Ann", "Bo", "Cy", "Di")
    tablet.tap("Menu", "Players", "Ann", "Bo", "Start")
    assert [game.names[Colour.BLUE] for game in table.store.games()] == [("Ann", "Cy")]
    assert [side.label for side in tablet.sides] == ["Bo & Cy", "Ann & Di"]


def test_the_wrong_dealer_is_put_right_and_the_scoreboard_says_who_sits_out(table, tablet):
    table.configure(Settings.for_people(("Ann", "Bo", "Cy", "Di", "Eve")))
    tablet.tap("Ann", "Someone else dealt", "Scores")
    assert "Eve sits this game out" in tablet.text
    tablet.tap("Pick the dealer", "Bo")
    assert (tablet.headline, tablet.notices[0].text) == ("Cy to play", "Eve sits this game out. Bo dealt.")


def test_teams_are_not_shuffled_in_mid_game(table, tablet):
    play(table, "D7 E7")
    tablet.tap("Menu", "Players")
    assert "Mix seats" not in tablet.offers


def test_a_missing_camera_waits_until_after_the_recap(table, tablet):
    tablet.host.camera_trouble = "This device has no camera."
    play(table, BLUE_WINS)
    assert tablet.notices == []
    tablet.tap("Rematch")
    assert tablet.notices[0].title == "No camera"


def test_many_names_get_a_screen_for_picking_the_dealer(table, tablet):
    table.configure(Settings.for_people(LONG_NAMES[:4]))
    tablet.tap("Pick the dealer", LONG_NAMES[0])
    assert tablet.headline == f"{LONG_NAMES[1]} to play"


def test_an_old_game_takes_the_table_from_one_under_way_only_after_asking(table, tablet):
    win(table, "Ann", "Bo")
    table.rematch()
    play(table, "D7 E7")
    tablet.tap("Menu", "History", "Games", "Ann won 2–0", "Rematch", "Cancel")
    assert len(table.view().moves) == 2
    tablet.tap("Rematch", "Rematch")
    assert (tablet.screen.name, table.view().moves) == ("game", ())


def test_chips_that_are_taken_for_the_last_games_can_be_played_on(table, tablet):
    play(table, "D7 E7 D8 E8")
    chips = table.view().chips
    show(table, chips)
    table.rematch()
    show(table, chips, unread={Space.parse("H2"): Cause.GLARE})
    assert tablet.headline == "Clear the board" and "Glare" not in tablet.text
    tablet.tap("Menu", "New game", "Start from the board as it lies")
    show(table, chips)
    assert table.view().chips == chips


def test_people_and_teams_are_listed_apart_with_head_to_head(table, tablet):
    win(table, "Ann", "Bo", "Cy", "Di")
    win(table, "Bo", "Ann")
    tablet.tap("Menu", "History", "Teams")
    assert [(it.title, it.detail) for it in tablet.all(Item)] == [
        ("Ann & Cy", "1 win in 1 game (100%)"),
        ("Bo & Di", "0 wins in 1 game (0%)"),
    ]
    tablet.tap("Standings", "Ann")
    assert tablet.all(Figures)[1].rows == (("Bo", "2", "1", "1"), ("Di", "1", "1", "0"))


def test_people_are_renamed_and_merged(table, tablet):
    win(table, "Gran", "Bo")
    win(table, "Grandma", "Bo")
    tablet.tap("Menu", "History", "Gran", "Rename or forget")
    assert "Bo" not in tablet.offers, "they were in one game"
    tablet.tap("Grandma", "Merge")
    assert "2 wins in 2 games" in tablet.text
    tablet.tap("Rename or forget")
    tablet.type("new name", "Nana")
    assert (tablet.screen.title, table.view().players[0].name) == ("Nana", "Nana")


def test_a_replay_plays_marks_the_sequences_and_lies_as_the_game_did(table, tablet):
    play(table, BLUE_WINS)
    show(table, table.view().chips, quarter_turns=2)
    table.rematch()
    show(table, {}, quarter_turns=1)
    tablet.tap("Menu", "History", "Blue won 2–0", "Replay", "Play")
    assert tablet.all(Slider)[0].marks == ((7, Colour.BLUE), (15, Colour.BLUE))
    tablet.wait(3.5 * PACE)
    assert (len(tablet.screen.stage.chips), tablet.screen.stage.quarter_turns) == (3, 2)
    tablet.presenter.act("move", 7)
    tablet.wait(5 * PACE)
    assert [(it.figure, it.starred) for it in tablet.all(Item) if it.selected] == [("7", True)]
    tablet.tap("Play")
    tablet.wait(60)
    assert len(tablet.screen.stage.chips) == 15 and "Play" in tablet.offers


def test_a_saved_history_loads_elsewhere_with_no_game_doubled(table, tablet, tmp_path):
    win(table, "Ann", "Bo")
    tablet.tap("Menu", "History", "Backup", "Save history")
    (file,) = tablet.cues(SaveFile)
    other = Device(Table(store=Store(tmp_path / "other")))
    other.tap("Menu", "History")
    for content in (file.content, file.content, b"not a history"):
        other.tap("Backup")
        other.presenter.act("Load history", content)
        other.tap("Games")
        assert [item.title for item in other.all(Item)] == ["Ann won 2–0"]
    assert "history" in other.toast


def test_a_game_is_resumed_or_deleted_from_the_history(table, tablet):
    play(table, "D7 E7")
    table.rematch()
    tablet.tap("Menu", "History", "Blue against Green", "Resume")
    assert (tablet.screen.name, len(table.view().moves)) == ("game", 2)
    tablet.tap("Menu", "History", "Blue against Green", "Delete", "Delete this game")
    assert "No games yet" in tablet.text


def test_a_load_says_what_it_left_out_and_brings_it_back(table, tablet):
    win(table, "Ann", "Bo")
    backup = table.store.export_history()
    table.archive.rename("Bo", "Robert"), table.archive.delete(1)
    tablet.tap("Menu", "History", "Backup")
    tablet.presenter.act("Load history", backup)
    assert "left out 1 game" in tablet.text and "stay so: Bo." in tablet.text
    tablet.tap("Bring the games back")
    assert "Against Robert" in tablet.text
    tablet.tap("Bring the people back")
    assert "Against Bo" in tablet.text and "back as they were: Bo." in tablet.text


def test_a_stored_game_that_is_left_open_follows_the_game(table, tablet):
    play(table, "B1 B3")
    tablet.tap("Menu", "History", "Blue against Green")
    assert "Resume" in tablet.offers
    play(table, BLUE_WINS.removeprefix("B1 B3 "))
    table.rematch()
    assert not tablet.presenter.act("Resume") and tablet.screen.title == "Blue wins!"


def test_taking_a_forgotten_name_asks_before_it_merges(table, tablet):
    win(table, "Tom", "Bo")
    win(table, "Tim", "Bo")
    table.archive.forget("Tom")
    tablet.tap("Menu", "History", "Tim", "Rename or forget")
    tablet.type("new name", "tom")
    assert "Somebody called Tom has played here before" in tablet.text
    tablet.tap("Cancel")
    tablet.presenter.back()
    assert "1 win in 1 game" in tablet.text
