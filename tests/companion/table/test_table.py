"""What players do at the table."""

import threading

import pytest

from companion.game import Pass, Place, Remove
from companion.table import Refused, Settings, Table
from tests.companion.table.stage import BLUE, GREEN, RED, Stage, at, touched


@pytest.fixture
def stage():
    stage = Stage()
    stage.play("B D7, G E3, B H5")
    stage.told()
    return stage


def test_a_whole_game_by_touch():
    table, events = Table(), []
    table.subscribe(events.append)
    for blue, green in zip(
        ["B1", "C1", "D1", "E1", "A2", "A3", "A4"], ["B8", "D8", "F8", "H8", "B6", "D6", "F6"], strict=True
    ):
        table.correct(at(blue), BLUE)
        table.play(Place(GREEN, at(green)))
    table.correct(at("A5"), BLUE)
    assert [event.sentence for event in events[-3:]] == [
        "Blue put a chip on the 9 of clubs.",
        "Sequence for blue, from the 9 of clubs to the corner.",
        "Blue wins!",
    ]
    assert table.view().corners == {at("A1"): (BLUE,)} and table.view().turn is None


@pytest.mark.parametrize(("space", "colour"), [("H5", None), ("H5", GREEN), ("J5", BLUE)])
def test_the_camera_does_not_overrule_a_correction(stage, space, colour):
    stage.table.correct(at(space), colour)
    stage.wait(1, hand={at(space)})
    stage.blind()
    stage.play("G B2, B B9")
    assert stage.view.chips.get(at(space)) is colour and not stage.view.warnings


def test_a_corrected_space_is_followed_again_once_a_hand_changes_it(stage):
    stage.table.correct(at("H5"), None)
    stage.misread("G H5")
    assert at("H5") not in stage.view.chips
    stage.told()
    stage.play(". H5, B H5")
    assert stage.told() == "B H5"


def test_the_answer_for_an_unsure_space_outranks_the_cameras_second_thoughts(stage):
    stage.unsure = {at("J5")}
    stage.wait(3)
    stage.table.correct(at("J5"), GREEN)
    stage.unsure = set()
    stage.misread("B J5", pause=5)
    assert stage.view.chips[at("J5")] is GREEN


def test_a_missed_chip_goes_where_the_turns_lack_one_and_clears_the_warning(stage):
    stage.play("B B2")
    assert stage.view.warnings
    stage.table.correct(at("J5"), GREEN)
    assert stage.moves.endswith("blue H5, green J5, blue B2") and not stage.view.warnings


def test_tapping_a_chip_back_withdraws_a_false_jack(stage):
    stage.play(". D7")
    stage.table.correct(at("D7"), BLUE)
    assert stage.moves == "blue D7, green E3, blue H5"


def test_undo_and_redo(stage):
    before = stage.view
    stage.table.correct(at("D7"), None)
    stage.table.undo()
    assert stage.view.moves == before.moves
    stage.table.undo()
    stage.wait(5)
    assert (stage.moves, stage.view.turn) == ("blue D7, green E3", BLUE)
    stage.table.redo()
    assert stage.view.moves == before.moves
    stage.play("G B2")
    assert not stage.view.can_redo


def test_undoing_a_false_win_catches_up_with_the_play_since():
    stage = Stage("B B1 C1 D1 E1 C5 D5 E5 F5, G B8")
    stage.play("G J4, B G5, B I9, G J5")
    stage.table.undo()
    stage.wait(2)
    assert stage.view.winner is None and stage.moves == "green J4, blue I9, green J5"


def test_a_removal_becomes_a_take_back(stage):
    stage.play(". H5")
    assert stage.view.can_take_back
    stage.table.take_back()
    stage.play("B H6")
    assert stage.moves == "blue D7, green E3, blue H6" and not stage.view.warnings


def test_skip(stage):
    stage.table.skip()
    stage.play("B B2")
    assert stage.view.moves[3] == Pass(GREEN) and not stage.view.warnings


def test_editing_an_earlier_move_rescores_the_rest():
    table = touched("blue B1, green B8, blue C2, green D8, blue D1, green F8, blue E1, green removes D1")
    table.edit(2, Place(BLUE, at("C1")))
    view = table.view()
    assert view.score[BLUE] == 1 and Remove(GREEN, at("D1")) not in view.moves
    table.undo()
    assert table.view().score[BLUE] == 0 and len(table.view().moves) == 8


def test_picking_five():
    table = touched("blue B5, blue C5, blue E5, blue F5, blue G5, blue D5")
    assert "don't say which five" in table.view().notes[0]
    table.pick(table.view().open_runs[0].fives[1])
    assert at("G5") in table.view().locked and not table.view().notes


@pytest.mark.parametrize(
    "action",
    [
        lambda table: table.play(Place(BLUE, at("D7"))),
        lambda table: table.play(Place(RED, at("D8"))),
        lambda table: table.correct(at("A1"), BLUE),
        lambda table: table.edit(2, None),
        lambda table: table.edit(0, Place(BLUE, at("E3"))),
        lambda table: table.edit(1, Place(GREEN, at("D7"))),
        lambda table: table.pick([at("D7")]),
        lambda table: table.take_back(),
        lambda table: table.redo(),
        lambda table: table.forgot_draw(2),
        lambda table: table.table_talk(BLUE),
        lambda table: table.configure(Settings(players=3)),
    ],
)
def test_what_cannot_be_done_is_refused_and_changes_nothing(action):
    table = touched("blue D7, green E3", Settings(players=2))
    before = table.view()
    with pytest.raises(Refused, match=r"^[A-Z].*\.$"):
        action(table)
    assert table.view() is before


@pytest.mark.parametrize(
    "choice",
    [
        {"players": 5},
        {"players": 4, "sides": 3},
        {"sides": 4},
        {"colours": (BLUE, BLUE)},
        {"names": ("x" * 41,)},
        {"names": ("a\nb",)},
        {"names": ("Tom", "tom")},
        {"names": ("Tom",), "sitting_out": (" TOM",)},
        {"players": 2, "dealer": 2},
    ],
)
def test_impossible_settings(choice):
    with pytest.raises(Refused):
        Settings(**choice)


def test_penalties_shrink_hands_and_can_be_undone():
    table = Table(Settings(players=6, sides=3))
    table.table_talk(GREEN)
    table.forgot_draw(1)
    assert [player.cards for player in table.view().players] == [5, 3, 5, 5, 4, 5]
    table.undo()
    assert [player.cards for player in table.view().players] == [5, 4, 5, 5, 4, 5]


def test_a_first_game_has_no_table_talk_penalty():
    with pytest.raises(Refused, match="first game"):
        Table(Settings(players=4, first_game=True)).table_talk(BLUE)


def test_the_dealer_tells_which_teammate_is_next():
    table, turns = Table(Settings(players=4, names=("A", "B", "C", "D"), dealer=2)), ""
    for _ in range(5):
        turns += table.view().player.name
        table.skip()
    assert turns == "DABCD"


def test_names_follow_the_colour_that_is_really_played():
    view = touched("red D7, blue E3", Settings(players=2, names=("Ann", "Bo"))).view()
    assert [(player.name, player.colour) for player in view.players] == [("Ann", BLUE), ("Bo", RED)]


def test_hints_exist_only_in_teaching_mode():
    table = touched("blue B1, blue C1, blue D1")
    assert not table.view().threats
    table.configure(Settings(teaching=True))
    assert [threat.space for threat in table.view().threats] == [at("E1")]


def test_a_camera_that_joins_a_game_scored_by_touch_catches_up():
    stage = Stage("B D7 H5, G E3", table=touched("blue D7, green E3"))
    assert stage.told() == "B H5"


def test_a_command_returns_its_events():
    table = touched("blue B1, blue C1, blue D1")
    assert [event.name for event in table.play(Place(BLUE, at("E1")))] == ["place", "sequence"]


def test_a_command_made_on_a_game_that_has_since_changed_is_refused():
    table = touched("blue D7, green E3")
    seen = table.view().revision
    with table.as_of(seen):
        table.undo()
    with table.as_of(seen), pytest.raises(Refused, match="just changed"):
        table.undo()
    assert len(table.view().moves) == 1


def test_a_listener_can_leave():
    table, events = Table(), []
    leave = table.subscribe(events.append)
    table.correct(at("D7"), BLUE)
    leave()
    table.correct(at("D8"), GREEN)
    assert len(events) == 1


def test_players_and_camera_at_once(stage):
    players = [threading.Thread(target=lambda: [stage.table.skip() for _ in range(30)]) for _ in range(4)]
    for player in players:
        player.start()
    stage.wait(20)
    for player in players:
        player.join()
    assert [move.colour for move in stage.view.moves[3:]] == [GREEN, BLUE] * 60


def test_settings_changed_before_the_first_move_keep_the_chips():
    stage = Stage("B D7 D8, G E3 E4, R J5")
    stage.table.source_ended(ran_out=True)
    stage.table.configure(Settings(players=3, teaching=True))
    assert stage.agrees() and stage.view.target == 1 and not stage.view.warnings
