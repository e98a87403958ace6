from dataclasses import replace

import pytest

from tests.companion.table.stage import BLUE, GREEN, RED, SEATS, Stage, around, at, columns

START = "B C4 D4 E4 F4 G4 B9, G B7 F7 D8"


def blue_to_move(**options):
    stage = Stage(START, **options)
    stage.play("B C9, G H6")
    stage.told()
    return stage


@pytest.mark.parametrize(
    ("foul", "code", "put_right"),
    [
        (". E4", "locked_chip_removed", "B E4"),
        (". B9", "own_chip_removed", "B B9"),
        ("B J10", "chip_on_corner", ". J10"),
        ("B F7", "chip_replaced", "G F7"),
        ("R J5", "colour_not_in_play", ". J5"),
    ],
)
@pytest.mark.parametrize("sides", [2, None])
def test_a_foul_is_called_once_and_putting_it_right_is_no_move(foul, code, put_right, sides):
    stage = blue_to_move(sides=sides)
    before = stage.view
    stage.hand(foul, pause=10)
    (warning,) = stage.view.warnings
    assert stage.told() == code and warning.rule in warning.message and warning.remedy in warning.message
    assert stage.view.score == {BLUE: 1, GREEN: 0}
    stage.hand(put_right)
    assert stage.told() == "" and replace(stage.view, fouls=()) == before
    stage.hand(foul, pause=6)
    assert stage.told() == code


@pytest.mark.parametrize("foul", [". E4", ". B9", "B J10", "B F7", "R J5"])
@pytest.mark.parametrize("steps", ["B I2, G I9, B A3", "G I9, B I2, G A3"])
def test_a_warning_never_blocks_tracking(foul, steps):
    stage = blue_to_move()
    stage.hand(foul, pause=6)
    stage.told()
    stage.play(steps)
    assert ", ".join(word for word in stage.told().split(", ") if word[:2] in ("B ", "G ")) == steps


@pytest.mark.parametrize(("foul", "code"), [(". E4", "locked_chip_removed"), (". F7", "own_chip_removed")])
def test_a_chip_lifted_just_after_a_jack_is_called_like_any_other(foul, code):
    stage = blue_to_move()
    stage.play(f". B7, {foul}")
    assert stage.told() == f". B7, {code}"


@pytest.mark.parametrize(("steps", "told"), [("G F5", "chip_replaced"), (". F5, G F5", ". F5, G F5")])
def test_with_three_sides_a_swap_in_one_go_is_no_jack_and_reply(steps, told):
    stage = Stage(sides=3)
    stage.play("B E2, G E3, R F5")
    stage.told()
    stage.play(steps, pause=6)
    assert stage.told() == told


def test_a_chip_slid_onto_a_corner_is_no_jack():
    stage = blue_to_move()
    stage.hand("B B10")
    stage.hand(". B10, B A10")
    assert "knocked out of place" in stage.said()[0] and stage.told() == "B B10"


def test_out_of_turn_counts_and_the_turn_goes_on_from_there():
    stage = blue_to_move()
    stage.play("G E2")
    assert "blue's turn" in stage.view.warnings[0].message
    stage.play("B I9, G I2")
    assert stage.told() == "G E2, out_of_turn, B I9, G I2" and not stage.view.warnings


def test_taking_back_a_move_out_of_turn_is_no_jack():
    stage = blue_to_move()
    stage.play("G E2")
    stage.hand(". E2", seat=SEATS[GREEN])
    stage.play("B I9")
    assert stage.told() == "G E2, out_of_turn, E2 G>., B I9"


def test_a_skipped_side_of_three_may_take_its_turn_late():
    stage = Stage(sides=3)
    stage.play("B B2, G C7, R D3, B E8, R F2, G G7, B H2")
    assert stage.told().count("out_of_turn") == 1
    assert [move.colour for move in stage.view.moves] == [BLUE, GREEN, RED] * 2 + [BLUE]


def test_out_of_turn_is_called_once_a_resting_arm_proves_to_hide_no_move():
    stage = blue_to_move()
    stage.covered = columns("A")
    stage.play("G H2")
    assert stage.told() == "G H2"
    stage.covered = set()
    stage.wait(1)
    assert stage.told() == "out_of_turn"


@pytest.mark.parametrize(
    ("glare", "touched", "excused"),
    [
        ("B9", True, False),  # Blue's own chip.
        ("E4", True, False),  # A locked one.
        ("F7", True, True),  # Green's, which a Jack may have taken.
        ("F9", True, True),
        ("F9", False, False),
        ("F9 F8 E9", False, False),
    ],
)
@pytest.mark.parametrize(("foul", "code"), [("G I2", "out_of_turn"), (". I3", "own_chip_removed")])
def test_an_unreadable_space_excuses_only_a_foul_that_it_could_explain(glare, touched, excused, foul, code):
    stage = blue_to_move()
    stage.glare = set(map(at, glare.split()))
    stage.play("B I3, G H2", pause=5)
    stage.told()
    if touched:
        stage.wait(1, hand=around(glare))
        stage.wait(2)
    stage.hand(foul, 5, SEATS[GREEN])
    assert (stage.told().endswith(code), stage.view.missed) == (not excused, BLUE if excused else None)


def test_a_pause_between_frames_may_have_hidden_a_hand():
    stage = blue_to_move()
    stage.glare = {at("F9")}
    stage.play("B I3, G H2", pause=5)
    stage.actor.time += 1
    stage.wait(2)
    stage.play("G I2")
    assert (stage.view.warnings, stage.view.missed) == ((), BLUE)


def test_two_chips_of_a_third_colour_make_a_side_only_in_the_first_rounds_and_that_is_said():
    stage = Stage(sides=None)
    stage.play("B B2, G C7, B E8, G F2, R G7, B H2, G I5, R J7")
    assert stage.view.sides == (BLUE, GREEN, RED) and stage.agrees()
    assert stage.view.notes == ("Red now counts as a third side, so one Sequence wins.",)


def test_later_a_third_side_needs_the_players_word():
    stage = Stage("B C4 D4 E4 F4 B9 C9, G B7 F7 D8 H6 I2 J5", sides=None)
    stage.play("G A3, R E9, R I8, B G4")
    assert stage.told() == "G A3, colour_not_in_play, colour_not_in_play, B G4, sequence"
    assert (stage.view.target, stage.view.winner) == (2, None)


def test_no_sequence_is_scored_through_a_chip_that_was_lifted():
    stage = Stage("B C4 D4 E4 F4, G B7")
    stage.play("G H6, . C4, B G4")
    assert stage.view.score[BLUE] == 0 and stage.agrees()


@pytest.mark.parametrize("foul", [". B9", "B F7"])
def test_after_a_round_the_game_follows_a_foul_that_was_left(foul):
    stage = blue_to_move()
    stage.play(f"{foul}, G I9, B I2, G A3")
    assert stage.agrees() and not stage.view.warnings


def test_a_replaced_chip_taken_off_leaves_a_jack():
    stage = blue_to_move()
    stage.play("B F7, . F7", pause=6)
    assert stage.told() == "chip_replaced, . F7" and stage.view.turn is GREEN and not stage.view.warnings


def test_a_dismissed_warning_stays_away():
    stage = blue_to_move()
    stage.play(". E4")
    stage.table.dismiss(stage.view.warnings[0])
    stage.play("B I2")
    assert not stage.view.warnings and at("E4") in stage.view.locked
