"""The game's screen, its notices and what is announced."""

import pytest

from companion.game import Colour, Pick, Place, Remove, Space
from companion.presenter.blocks import Figures, Item
from companion.presenter.cues import Hush, SavePicture
from companion.presenter.presenter import OLD_NEWS
from companion.table import Cause, Settings, Store, Table
from tests.companion.presenter.device import Device
from tests.companion.web.games import LONG_NAMES, lift, play, show
from vision.advice import Obstacle

CORNER_SEQUENCE = "B9 G2 C8 G3 D7 G4 E6"
BLUE_WINS = "B1 B3 C1 C3 D1 D3 E1 H8 A2 I8 A3 H6 A4 I6 A5"
FOUR = Settings(players=4, names=("Ann", "Bo", "Cy", "Di"), dealer=3)


def test_scoring_by_touch_has_the_one_eyed_jack(table, tablet):
    tablet.tap_spaces("D7")
    tablet.tap("Blue")
    tablet.tap_spaces("D7")
    tablet.tap("Green removes it with a one-eyed Jack")
    assert table.view().moves == (Place(Colour.BLUE, Space.parse("D7")), Remove(Colour.GREEN, Space.parse("D7")))
    assert tablet.headline == "Blue to play"


@pytest.mark.parametrize("code", ["C8", "G2"], ids=["locked", "own"])
def test_no_jack_is_offered_for_a_chip_that_it_may_not_take(table, tablet, code):
    play(table, CORNER_SEQUENCE)
    tablet.tap_spaces(code)
    assert tablet.screen.name == "space" and not any("Jack" in offer for offer in tablet.offers)


def test_a_late_red_chip_is_asked_about(table, tablet):
    play(table, "B3 B6 C3 C6 D3 D6 H3 H8 G4 I8 B8 C9 D9 F8 I2")
    for answer, sides in (("Cancel", 2), ("Play with three sides", 3)):
        tablet.tap_spaces("B3")
        tablet.tap_spaces("F5")
        tablet.tap("Red")
        assert len(table.view().sides) == 2
        tablet.tap(answer)
        assert (tablet.screen.name, len(table.view().sides)) == ("game", sides)


def test_late_red_chips_that_the_camera_sees_are_asked_about_too(table, tablet):
    play(table, "B3 B6 C3 C6 D3 D6 H3 H8 G4 I8 B8 C9 D9 F8 I2")
    chips = table.view().chips
    show(table, chips)
    for code in ("F5", "J2"):
        show(table, chips := chips | {Space.parse(code): Colour.RED})
    assert len(table.view().sides) == 2
    tablet.tap("Red is playing", "Play with three sides")
    assert (table.view().chips, table.view().warnings, table.view().target) == (chips, (), 1)


def test_moves_and_announcements_go_by_name_where_the_seat_is_known(table, tablet):
    table.configure(FOUR)
    tablet.tap("Menu", "Settings", "Speak every move", "Voice", "Voice")
    tablet.presenter.back()
    assert tablet.headline == "Ann to play"
    tablet.tap_spaces(CORNER_SEQUENCE)
    assert tablet.said[-2:] == ["Cy put a chip on the 2 of hearts.", "Cy makes a Sequence for blue, through a corner."]
    assert (tablet.headline, tablet.moments) == ("Di to play", ["Sequence for Cy!"])
    assert tablet.all(Item)[0].title == "Cy put a chip on the 2 of hearts"


def test_a_muted_tablet_and_a_phone_show_the_moment_and_say_nothing(table, tablet, phone):
    tablet.tap("Menu", "Settings", "Voice")
    play(table, CORNER_SEQUENCE)
    for device in (tablet, phone):
        assert (device.moments, device.said) == (["Sequence for blue!"], [])


def test_what_happened_during_a_sleep_is_not_cheered(table, tablet):
    play(table, CORNER_SEQUENCE)
    tablet.now += OLD_NEWS
    assert (tablet.moments, tablet.sides[0].score) == ([], 1)


def test_undoing_a_sequence_ends_its_moment(table, tablet):
    play(table, CORNER_SEQUENCE)
    assert not tablet.cues(Hush)
    tablet.tap("Undo")
    assert tablet.cues(Hush)


def test_a_foul_fills_the_screen_and_offers_the_take_back(table, tablet, phone):
    play(table, CORNER_SEQUENCE)
    lift(table, "E6")
    assert "lifted from a Sequence" in tablet.moments[-1]
    assert [button.label for button in phone.notices[0].buttons] == ["The rule"]
    tablet.tap("It was a take-back")
    assert (len(table.view().moves), tablet.sides[0].score, tablet.notices) == (6, 0, [])


@pytest.mark.parametrize(
    ("codes", "stakes"), [("B9 G2", ""), (CORNER_SEQUENCE, "has a Sequence"), (BLUE_WINS, "blue has won")]
)
def test_an_undone_chip_that_stays_in_view_is_marked_and_settled_in_one_tap(table, tablet, codes, stakes):
    play(table, codes)
    before = table.view()
    show(table, before.chips)
    tablet.tap("Undo")
    show(table, before.chips)
    last = before.moves[-1]
    assert tablet.screen.stage.differs == {last.space: last.colour}
    (notice,) = tablet.notices
    assert last.space.name in notice.text and stakes in notice.title and bool(stakes) == bool(notice.title)
    assert sum(said.startswith("Please check") for said in tablet.said) == bool(stakes)
    tablet.tap("The camera is right")
    assert (table.view().moves, tablet.screen.stage.differs) == (before.moves, {})


def test_the_game_can_be_said_to_be_right(table, tablet):
    play(table, "B9 G2")
    chips = table.view().chips
    show(table, chips)
    tablet.tap("Undo")
    show(table, chips)
    tablet.tap("The app is right")
    show(table, chips)
    assert (len(table.view().moves), tablet.notices) == (1, [])


def test_an_unreadable_space_is_shown_with_its_cause_until_it_is_tapped(table, tablet):
    play(table, "B9 G2")
    space = Space.parse("D7")
    show(table, table.view().chips)
    show(table, table.view().chips, unread={space: Cause.GLARE}, advice=(Obstacle.of(Cause.GLARE, "A lamp dazzles."),))
    (notice,) = tablet.notices
    assert tablet.screen.stage.unsure == {space} and f"Glare hides {space.name}" in notice.text and "tap" in notice.text
    show(table, table.view().chips, unread={space: Cause.GLARE})
    tablet.tap("Say what is there", "Blue")
    assert (table.view().chips[space], tablet.notices) == (Colour.BLUE, [])


def test_a_move_that_went_missing_is_spoken_of_once_and_outlasts_the_win(table, tablet):
    play(table, BLUE_WINS.removesuffix(" I6 A5"))
    chips, glare = table.view().chips, {Space.parse("I6"): Cause.GLARE}
    show(table, chips)
    show(table, chips, unread=glare)
    for _ in range(2):
        show(table, chips | {Space.parse("A5"): Colour.BLUE}, unread=glare)
        assert sum("Green's move may have been missed" in said for said in tablet.said) == 1
    assert tablet.headline == "Blue wins!" and "may have been missed" in tablet.notices[0].text
    tablet.tap("Say what is there", "Green")
    assert (len(table.view().moves), tablet.headline, tablet.notices) == (15, "Blue wins!", [])


def test_the_scoreboard_is_one_tap_away_and_remembered(table, tablet, home):
    table.configure(FOUR)
    play(table, CORNER_SEQUENCE)
    tablet.tap("Scores")
    board = Device(table, home).screen.stage
    assert (board.banner.title, board.last.card.name) == ("Di to play", "2 of hearts")
    assert [(side.label, side.score, side.note) for side in board.sides] == [
        ("Ann & Cy", 1, "1 corner used"),
        ("Bo & Di", 0, ""),
    ]


def test_no_name_is_cut(table, tablet):
    table.configure(Settings(players=12, sides=2, names=LONG_NAMES, dealer=11))
    assert tablet.headline == f"{LONG_NAMES[0]} to play"
    assert all(name in tablet.sides[seat % 2].label for seat, name in enumerate(LONG_NAMES))


def test_the_win_gets_a_recap_and_a_picture(table, tablet, home):
    table.configure(FOUR)
    play(table, "I2")
    table.jack(Space.parse("I2"))
    play(table, BLUE_WINS)
    assert tablet.moments[-1] == tablet.headline == "Ann & Cy win!"
    assert [item.detail.split(", ")[::2] for item in tablet.all(Item) if "Ann made" in item.title] == [
        ["Move 9", "with a corner"],
        ["Move 17", "with a corner"],
    ]
    assert tablet.all(Figures)[0].rows == (("Blue", "1", "0"), ("Green", "0", "1"))
    assert "17 moves" in tablet.text
    tablet.tap("Share picture", "Share it")
    (picture,) = tablet.cues(SavePicture)
    assert (picture.poster.title, picture.poster.board.chips) == ("Ann & Cy win!", table.view().chips)

    restarted = Device(Table.resuming(Store(home)))
    assert (restarted.headline, restarted.said, restarted.moments) == ("Ann & Cy win!", [], [])


@pytest.mark.parametrize(
    ("quarter_turns", "label", "first"),
    [(0, "The five at the left", "B3"), (2, "The five at the left", "C3"), (1, "The five at the bottom", "C3")],
)
def test_a_five_is_named_by_where_it_lies_on_the_drawn_board(table, tablet, quarter_turns, label, first):
    play(table, "B3 B6 C3 C6 D3 D6 F3 H8 G3 I8 E3")
    show(table, table.view().chips, quarter_turns=quarter_turns)
    tablet.tap("Pick five", label)
    lit = tablet.screen.stage.lit
    tablet.tap("These five count")
    pick = table.view().moves[-1]
    assert isinstance(pick, Pick) and set(pick.spaces) == lit and str(min(lit)) == first


def test_penalties_change_the_hands(table, tablet):
    table.configure(FOUR)
    tablet.tap("Menu", "Penalties", "Green talked", "Forgot to draw")
    assert [item.detail for item in tablet.all(Item)] == [f"Holds {cards} cards" for cards in (5, 5, 6, 5)]


def test_an_earlier_move_is_edited(table, tablet):
    play(table, "B9 G2 C8")
    tablet.tap("Menu", "Edit moves")
    tablet.presenter.act("move 2")
    drawn = tablet.screen.stage.key
    tablet.tap_spaces("H2")
    assert [str(move) for move in table.view().moves] == ["blue B9", "green H2", "blue C8"]
    assert not tablet.presenter.act(drawn, "I2"), "a tap on a move that has since changed"
    tablet.tap("Delete")
    assert Space.parse("H2") not in table.view().chips
