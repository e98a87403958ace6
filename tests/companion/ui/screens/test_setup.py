import pytest
from kivy.core.window import Window

from companion.table import MAX_NAME, Store
from companion.ui.widgets.text import Text
from tests.companion.ui.tour import NAMES


@pytest.mark.parametrize(
    ("taps", "cards", "target", "sides"),
    [("2", 7, 2, 2), ("3", 6, 1, 3), ("6|2 teams of 3", 5, 2, 2), ("6|3 teams of 2", 5, 1, 3), ("9", 4, 1, 3)],
)
def test_the_number_of_players_gives_the_deal_and_the_target(tablet, taps, cards, target, sides):
    tablet.tap("Players & teams", *taps.split("|"))
    words = tablet.words()
    assert words[words.index("cards each") - 1 :][:3] == [str(cards), "cards each", str(target)]
    tablet.tap("Start")
    assert (len(tablet.view.sides), tablet.view.target, tablet.view.players[0].cards) == (sides, target, cards)


def test_five_seven_and_eleven_get_the_sheets_answer_and_cant_start(tablet):
    tablet.tap("Players & teams")
    for count in (5, 7, 11):
        tablet.tap(str(count))
        assert tablet.says(f"Play with {count - 1} while one sits out")
        assert "Start" not in tablet.words()


def test_names_are_shown_and_stored_as_typed(tablet, home):
    tablet.tap("Players & teams", "3")
    for seat, name in enumerate(NAMES[:3], start=1):
        tablet.type(f"Seat {seat}", name)
    tablet.resize((800, 1280))
    tablet.tap("Dealer", nth=2)
    tablet.tap("Start")
    assert {*NAMES[:3], "[b]Zoë[/b] to play"} <= set(tablet.words())
    assert not any(text.markup or text.is_shortened for text in tablet.widgets(Text))
    tablet.tap_spaces("D7")
    assert Store(home).load(1).settings.names == NAMES[:3]


def test_a_name_stops_at_the_limit(tablet):
    tablet.tap("Players & teams")
    tablet.type("Seat 1", "x" * 500)
    tablet.tap("Start")
    assert tablet.view.players[0].name == "x" * MAX_NAME


def test_red_may_play_blue(tablet):
    tablet.tap("Players & teams", "Blue & red", "Start")
    assert tablet.view.sides == ("blue", "red")


def test_the_sides_cant_change_in_mid_game(tablet):
    tablet.score_by_touch("D7 E3")
    tablet.tap("Menu", "Players", "3", "Done")
    assert tablet.says("Start a new game to change that.")
    assert len(tablet.view.moves) == 2


def test_a_field_that_has_left_the_screen_takes_no_more_typing(tablet):
    tablet.tap("Players & teams")
    tablet.type("Seat 1", "Ann")
    tablet.resize((800, 1280))
    Window.dispatch("on_textinput", "unseen")
    tablet.tap("Start")
    assert tablet.view.players[0].name == "Ann"
