"""What the screen shows and says when the board is upset, or the camera can't tell."""

from companion.presenter.blocks import Button
from tests.companion.table.stage import BLUE, GREEN, SEATS, Stage, at


def test_a_doubt_is_spoken_lit_and_settled_in_one_tap(table, tablet, phone):
    stage = Stage(table=table)
    stage.play("B D7, G E3")
    stage.hand("O F8", 3, SEATS[BLUE])
    question = f"Is that blue's chip on {at('F8').name}?"
    assert question in tablet.said and tablet.screen.stage.lit == {at("F8")}
    assert [(notice.text, notice.buttons) for notice in phone.notices] == [(question, ())]
    tablet.tap("Yes")
    assert table.view().chips[at("F8")] is BLUE and not tablet.notices


def test_after_a_knock_the_board_lights_where_each_chip_belongs(table, tablet):
    stage = Stage(table=table)
    stage.play("B D7, G E3, B H5, G C4")
    stage.misread(". D7 E3, B D8, G F2", pause=3)
    (notice,) = tablet.notices
    assert f"A green chip belongs on {at('E3').name}" in notice.text and "knocked" in tablet.said[-1]
    assert tablet.screen.stage.lit == {at("D7"), at("E3")}
    stage.hand(". F2 | G E3")
    stage.hand(". D8 | B D7")
    assert tablet.said[-1] == "All the chips are in their places." and not tablet.notices


def test_taking_a_sequence_off_the_score_is_never_the_highlighted_button(table, tablet):
    stage = Stage("B C4 D4 E4 F4 G4, G B7", table=table)
    stage.play("B C9, G H6, . E4", pause=5)
    tablet.tap("Dismiss")
    assert [it.label for it in tablet.all(Button) if it.style == "primary"] == ["The app is right"]


def test_an_earlier_chip_is_moved_by_touch_without_playing_a_turn(table, tablet):
    table.correct(at("D7"), BLUE)
    table.correct(at("E3"), GREEN)
    table.correct(at("H5"), BLUE)
    tablet.tap_spaces("D7")
    tablet.tap("Move it to another space")
    tablet.tap_spaces("D8")
    assert [str(move) for move in table.view().moves] == ["blue D8", "green E3", "blue H5"]
    assert (tablet.screen.name, table.view().turn) == ("game", GREEN)
