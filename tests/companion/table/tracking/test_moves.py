"""Moves, misreads and catching up."""

import re

import pytest

from companion.table import CameraState, TableView
from companion.table.tracking.search import EXPLANATIONS
from tests.companion.table.stage import BLUE, GREEN, RED, Stage, around, at, columns
from tests.conftest import ROOT

NEARLY_WON = "B B1 C1 D1 E1 C5 D5 E5 F5, G B8 D8 F8 H8"


def begun(steps="B D7, G E3", **options):
    stage = Stage(**options)
    stage.play(steps)
    stage.told()
    return stage


def test_moves_sequences_and_the_win_are_announced_once_in_order():
    stage = Stage("B B1 C1 D1 E1 C5 D5 E5, G B8 D8")
    stage.play("B F5, . F5, B F5, G J4, B G5, G J5, . B8")
    assert stage.told() == "sequence, B F5, . F5, B F5, G J4, B G5, sequence, win"
    assert stage.view.winner is BLUE


def test_events_as_json():
    stage = Stage("B B1 C1 D1")
    stage.play("B E1")
    start, place, sequence = (event.to_json() for event in stage.events)
    assert start["board"][0] == "*BBB.....*"
    assert place == {"event": "place", "time": 3.1, "colour": "blue", "space": "E1", "card": "5S"}
    assert (sequence["spaces"], sequence["corner"]) == (["A1", "B1", "C1", "D1", "E1"], "A1")


def test_a_chip_in_turn_is_reported_as_soon_as_it_is_read_and_a_jack_within_a_second():
    stage = begun()
    stage.play("B H5", pause=0.1)
    assert stage.told() == "B H5"
    stage.play(". D7", pause=1.1)
    assert stage.told() == ". D7"


@pytest.mark.parametrize("pause", [0.1, 0])
@pytest.mark.parametrize("steps", ["B H5, G H6", ". E3, G H8", "B H5, . D7"])
def test_quick_pairs(steps, pause):
    stage = begun()
    stage.wait(3)
    for step, seat in zip(steps.split(", "), (0, 180), strict=True):
        stage.hand(step, pause, seat)
    stage.wait(5)
    assert stage.told() == steps


@pytest.mark.parametrize(
    ("sides", "before", "meanwhile", "told"),
    [
        (2, "B D7, G E3", "G B2, B H5", "B H5, G B2"),
        (2, "B D7, G E3", "G E4, . E3", ". E3, G E4"),
        (3, "B D7, G E3", "G B2, B H5, R J4", "R J4, B H5, G B2"),
        (3, "B D7, G E3, R J4", "G J4", ". J4, G J4"),
    ],
)
def test_moves_behind_a_covered_lens_are_caught_up_in_turn_order(sides, before, meanwhile, told):
    stage = begun(before, sides=sides)
    stage.blind(meanwhile)
    assert [event.name for event in stage.events[:2]] == ["lost", "found"]
    assert stage.told() == told and stage.view.camera_status.state is CameraState.SEEING


def test_the_winning_chip_is_caught_up_last():
    stage = begun("G J4", start=NEARLY_WON)
    stage.blind("B B5, G J5, B H9")
    assert stage.told() == "B H9, G J5, B B5, sequence, win"


def test_a_long_absence_is_caught_up():
    stage = begun()
    stage.blind(
        "B "
        + " ".join(f"{c}{r}" for c in "ABCD" for r in "2456")
        + ", G "
        + " ".join(f"{c}{r}" for c in "GHIJ" for r in "3578")
    )
    assert stage.agrees() and [move.colour for move in stage.view.moves] == [BLUE, GREEN] * 17


def test_a_move_under_a_resting_arm_is_put_in_its_place_when_the_arm_lifts():
    stage = begun()
    stage.covered = columns("AB")
    stage.play("B A5, G H6, B H7")
    assert stage.told() == "G H6, B H7"
    stage.covered = set()
    stage.wait(1)
    assert (stage.told(), stage.moves) == ("B A5", "blue D7, green E3, blue A5, green H6, blue H7")


def test_a_chip_hidden_at_the_start_is_a_correction_to_the_start():
    stage = Stage("B A4 D4, G E5", covered=columns("A"))
    assert stage.events[0].board[3] == "?..B......"
    stage.play("G H6")
    stage.covered = set()
    stage.wait(1)
    assert (stage.told(), stage.moves) == ("G H6, A4 ?>B", "green H6") and stage.agrees()
    assert "?" not in "".join(stage.view.board)


@pytest.mark.parametrize(
    ("steps", "sides"),
    [
        ("G D7, B E3, G H5", {BLUE, GREEN}),
        ("R D7, B E3, R H5", {BLUE, RED}),
        ("B D7, G E3, R H5, B H6", {BLUE, GREEN, RED}),
        ("B D7, R E3, G H5, B H6, R H7, . D7, B H8", {BLUE, GREEN, RED}),
        ("B D7, . D7, R E3, B H5, G H6", {BLUE, GREEN, RED}),
        ("B D7, G E3, . D7, B H5, G H6, R H7", {BLUE, GREEN, RED}),
        ("B D7, G E3, . E3, B H5, . D7, R H7", {BLUE, GREEN, RED}),
        ("B D7, G E3, . E3, G H5, B H6", {BLUE, GREEN}),
    ],
)
def test_the_colours_in_play_tell_the_sides_and_their_order(steps, sides):
    stage = Stage(sides=None)
    stage.play(steps)
    assert stage.told() == steps and set(stage.view.sides) == sides


@pytest.mark.parametrize(
    ("start", "sides", "steps"),
    [
        ("B I1 H8, G I8 J7, R D4 B3", 3, ". I1, G C6, B G1, R C10, . G1, B E4"),
        ("B G7 G8, G H2 J7, R F4 J3", 3, ". J7, . J3, B E4, R G1, G G4, B J8"),
        ("G G1 B2, R I6 J8", None, ". G1, G C5, R F5, G C3"),
    ],
)
def test_a_joined_game_may_open_with_a_jack(start, sides, steps):
    stage = Stage(start, sides)
    stage.play(steps)
    assert stage.told() == steps


def test_a_third_side_that_was_only_inferred_is_dropped_when_it_takes_no_turn():
    stage = begun("B D7, G E3, . D7, B H5, G H6, B H7, G B2", sides=None)
    assert stage.view.sides == (BLUE, GREEN) and stage.view.target == 2 and stage.agrees()


def test_a_wrong_colour_that_was_taken_off_gives_way_to_the_right_one():
    stage = begun("B C9, R A5, . A5, G A7, B A8, G B2, B H5")
    assert stage.view.sides == (BLUE, GREEN) and stage.agrees() and not stage.view.warnings


def test_a_lone_chip_of_a_third_colour_does_not_make_a_sequence_at_the_start_a_win():
    assert Stage("B B1 C1 D1 E1, G B8 D8 F8, R E10", sides=None).told() == "sequence, colour_not_in_play"


def test_a_misread_third_colour_does_not_change_the_target():
    stage = begun(sides=None)
    stage.misread("R H5")
    stage.misread(". H5")
    assert stage.view.target == 2


def test_red_against_blue_is_mentioned_once():
    stage = Stage()
    stage.play("R D7, B E3, R H5")
    stage.hand(". D7 E3 H5")
    stage.play("R D7, B E3, R H5")
    assert sum("keep red for a third" in event.sentence for event in stage.events) == 1


@pytest.mark.parametrize(
    ("misread", "truth"), [("B H5", ". H5"), ("G H5", ". H5"), (". D7", "B D7"), (". E3", "G E3"), ("G D7", "B D7")]
)
@pytest.mark.parametrize("moves_meanwhile", [0, 1, 2])
def test_one_misread_spoils_nothing_after_it(misread, truth, moves_meanwhile):
    stage, steps = begun(), ["B B9", "G G9", "B I2", "G J7"]
    stage.misread(misread, pause=5)
    for step in steps[:moves_meanwhile]:
        stage.play(step)
    stage.misread(truth)
    for step in steps[moves_meanwhile:]:
        stage.play(step)
    assert not {"warning", "remove"} & {event.name for event in stage.events}
    assert stage.moves == "blue D7, green E3, blue B9, green G9, blue I2, green J7"


def test_a_brief_misread_is_never_reported():
    stage = begun()
    stage.misread("B H5", pause=1)
    stage.misread(". H5")
    assert stage.told() == ""


def test_a_misread_under_a_hand_is_withdrawn_with_the_warning_that_it_caused():
    stage = begun()
    stage.play("B H5, B H8, . H5, G B2")
    assert stage.moves == "blue D7, green E3, blue H8, green B2" and not stage.view.warnings


def test_a_misread_wins_no_game():
    stage = begun("G J4", start=NEARLY_WON)
    stage.misread("B G5", pause=6)
    stage.play("B I9, G J5")
    stage.misread(". G5")
    assert stage.told() == "doubt, B I9, G J5" and stage.view.doubt is None
    assert stage.view.score == {BLUE: 1, GREEN: 0}


def test_an_unsure_space_asks_for_a_tap_and_keeps_its_state():
    stage = begun()
    stage.unsure = {at("D7")}
    stage.wait(3)
    assert set(stage.view.camera_status.unreadable) == {at("D7")} and stage.agrees()
    stage.table.correct(at("D7"), BLUE)
    stage.wait(3)
    assert not stage.view.camera_status.unreadable


def test_a_still_table_keeps_the_same_view():
    stage = begun()
    view, changes = stage.view, []
    stage.table.subscribe(changes.append, TableView)
    stage.wait(20)
    assert stage.view is view and not changes


def test_a_change_that_is_waiting_when_a_video_ends_is_ruled_on():
    stage = begun()
    stage.hand("G H5", pause=0.2)
    stage.table.source_ended(ran_out=True)
    assert stage.told() == "G H5, out_of_turn"


def test_a_chip_that_flickers_under_the_arm_of_a_real_move_is_no_move():
    stage = begun()
    stage.hand("B H5, G H8", pause=0.5)
    stage.misread(". H8")
    assert stage.told() == "B H5"


def test_a_chip_that_goes_with_no_hand_near_is_no_jack_but_a_difference():
    stage = begun()
    stage.misread(". E3", pause=10)
    assert stage.told() == "" and [each.space for each in stage.view.differs] == [at("E3")]


def test_each_event_names_its_explanation():
    stage = Stage()
    stage.play("B D7, . D7, B E3, B J1", pause=6)
    stage.play(". J1, G H5")
    stage.hand(". H5, G H6")
    stage.table.undo()
    rules = ["first_reading", "chip_in_turn", "one_eyed_jack", "chip_in_turn", "against_the_rules", "chip_in_turn"]
    assert [event.rule for event in stage.events] == [*rules, *["moved_chip"] * 3, None, None]


def test_the_manual_lists_every_explanation():
    design = (ROOT / "docs" / "tracking.md").read_text("utf-8").partition("## Events")[0]
    listed = re.findall(r"^\| `(\w+)`", design, re.MULTILINE)
    others = ["put_back", "left_as_it_lay", "unseen_order", "first_reading", "board_cleared"]
    assert sorted(listed) == sorted([*(each.__name__ for each in EXPLANATIONS), *others])


def test_a_first_move_over_a_board_that_is_all_but_read_is_no_part_of_the_start():
    stage = Stage("B C4, G H8", covered=columns("ABCDEFGHIJ"))
    stage.covered = {at("J5")}
    stage.wait(0.5)
    stage.hand("B D5")
    game = stage.table.view().game
    assert ({str(space) for space in game.start}, [str(move) for move in game.moves]) == ({"C4", "H8"}, ["blue D5"])
    assert stage.told() == "B D5"


@pytest.mark.parametrize(("green", "red"), [("B3", "H8"), ("H8", "B3")])
def test_two_quick_moves_after_a_hidden_one_keep_their_turns(green, red):
    stage = Stage(sides=3)
    stage.play("B D7, G E3, R F9")
    stage.blind("B J5")
    stage.told()
    stage.hand(f"G {green}, R {red}", pause=3)
    assert stage.told() == f"G {green}, R {red}"


def test_a_chip_that_shows_late_in_a_skipped_turn_is_that_move():
    stage = Stage(sides=3)
    stage.play("B D7, G E3, R F9")
    stage.blind("B J5")
    stage.told()
    stage.hand("R H8", pause=0.5)
    stage.misread("G B3", pause=4)
    assert stage.told() == "G B3, R H8" and stage.moves.endswith("blue J5, green B3, red H8")


def test_a_chip_that_skips_a_doubtful_turn_waits_for_the_spaces_that_are_being_read():
    stage = Stage(sides=3)
    stage.play("B D7, G E3, R F9")
    stage.blind("B J5")
    stage.told()
    stage.wait(0.7, hand=around("B3"))
    stage.set("G B3")
    stage.unsure = {at("B3")}
    stage.wait(1)
    stage.hand("R H8", pause=0.3)
    stage.unsure = set()
    stage.wait(3)
    assert stage.told() == "G B3, R H8"
