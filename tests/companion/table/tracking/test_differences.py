"""The table is never silently wrong: about what differs from the game, nor about what it can't read."""

import pytest

from companion.table import Cause, Difference, Refused, Settings, Store, Table, TableView
from tests.companion.table.stage import BLUE, GREEN, SEATS, Stage, around, at, columns


@pytest.fixture
def undone(home):
    """Green's chip on B8 was undone, and is still in view."""
    stage = Stage("B C5 D5, G B2 B3 B4 B5 B6 C8 D8", store=Store(home))
    stage.play("B H2, G B8")
    stage.table.undo()
    stage.wait(4)
    return stage


def test_a_chip_that_was_undone_and_left_is_marked_with_the_win_that_it_hides(undone):
    assert undone.view.differs == (Difference(at("B8"), game=None, camera=GREEN),)
    undone.play("B H3, G E8, B H4, G F8")
    assert undone.view.differs == (Difference(at("B8"), None, GREEN, sequence=GREEN, wins=True),)
    undone.table.settle(at("B8"), camera=True)
    assert undone.view.winner is GREEN and not undone.view.differs and undone.agrees()


def test_the_move_after_a_chip_that_was_undone_and_left_is_no_foul_but_a_later_one_can_be(undone):
    undone.play("B H3")
    assert not undone.view.warnings
    undone.play("G E8, B H4, B H6")
    assert [(foul.code, foul.space) for foul in undone.view.warnings] == [("out_of_turn", at("H6"))]


def test_a_difference_settled_for_the_game_stays_settled(undone, home):
    undone.table.settle(at("B8"), camera=False)
    undone.wait(1, hand=around("B8"))
    undone.wait(5)
    later = Stage("B C5 D5 H2, G B2 B3 B4 B5 B6 C8 D8 B8", table=Table.resuming(Store(home)))
    later.wait(5)
    assert not undone.view.differs and not later.view.differs and at("B8") not in later.view.chips


def test_a_difference_ends_when_the_chip_is_lifted_and_not_when_a_hand_passes(undone):
    undone.wait(1, hand=around("B8"))
    assert undone.view.differs
    undone.play(". B8")
    assert not undone.view.differs
    with pytest.raises(Refused, match="no longer differ"):
        undone.table.settle(at("B8"), camera=True)


def test_a_stopped_camera_claims_no_difference(undone):
    undone.table.source_ended()
    assert not undone.view.differs


def test_a_move_tapped_in_just_before_its_chip_is_no_difference():
    stage, views = Stage(), []
    stage.table.subscribe(views.append, TableView)
    stage.table.correct(at("D7"), BLUE)
    stage.wait(1)
    stage.play("B D7, G E3", pause=5)
    assert views and not any(view.differs for view in views)


def test_a_foul_left_standing_is_a_difference():
    stage = Stage("B C4 D4 E4 F4 G4, G B7")
    stage.play("B C9, G H6, . E4", pause=5)
    assert stage.view.differs == (Difference(at("E4"), BLUE, None, sequence=BLUE, foul=True),)
    assert not stage.view.warnings[0].can_take_back


def test_chips_that_went_and_that_no_rule_accounts_for_are_differences():
    stage = Stage("B B2 C3 D5 E7 F9, G H2 H3 H5 H7 H9")
    stage.hand(". B2 C3 H2", pause=10)
    assert [str(each.space) for each in stage.view.differs] == ["B2", "H2", "C3"]


def test_lifting_the_chip_that_just_completed_a_sequence_offers_a_take_back():
    stage = Stage("B C4 D4 E4 F4, G B7")
    stage.play("G H6, B G4, . G4")
    (warning,) = stage.view.warnings
    assert warning.can_take_back
    stage.table.take_back(warning.space)
    stage.play("B H2", pause=5)
    assert stage.moves == "green H6, blue H2" and not stage.view.warnings and not stage.view.differs


@pytest.fixture
def glare():
    stage = Stage()
    stage.play("B D7, G E3, B H5")
    stage.glare = {at("F4")}
    stage.wait(1)
    stage.told()
    return stage


def test_a_space_that_stays_unread_is_shown_with_its_cause_until_it_is_answered_for(glare):
    assert not glare.view.camera_status.unreadable
    glare.wait(4)
    glare.wait(1, hand=around("F4"))
    assert glare.view.camera_status.unreadable == {at("F4"): Cause.GLARE}
    glare.table.correct(at("F4"), None)
    glare.wait(5)
    assert not glare.view.camera_status.unreadable


@pytest.mark.parametrize(("steps", "told"), [("G F4, B B2", "B B2"), ("G F4, . E3", ". E3")])
def test_no_foul_is_called_where_a_move_may_lie_under_glare_and_a_tap_is_asked_for(glare, steps, told):
    glare.table.correct(at("F4"), None)
    glare.play("G J8, B J2")
    glare.told()
    for step, side in zip(steps.split(","), (GREEN, BLUE), strict=True):
        glare.hand(step, 5, SEATS[side])
    assert (glare.told(), glare.view.missed, set(glare.view.camera_status.unreadable)) == (told, GREEN, {at("F4")})
    glare.table.correct(at("F4"), GREEN)
    assert [move.colour for move in glare.view.moves] == [BLUE, GREEN] * 3 + [BLUE] and glare.view.missed is None


def test_the_start_waits_until_the_board_has_been_read():
    stage = Stage("B D7", covered=columns("ABCDEFGH"))
    assert not stage.events and not stage.view.started
    for letters in ("ABCD", "AB", ""):
        stage.covered = columns(letters)
        stage.wait(0.5)
    stage.play("G A5")
    assert stage.events[0].board[6] == "...B......" and stage.told() == "G A5"


def test_the_start_waits_longer_while_part_of_the_board_is_outside_the_picture():
    stage = Stage(table=Table(Settings()), covered=columns("A"), whole=False)
    assert not stage.view.started and not stage.view.camera_status.whole
    stage.wait(2)
    assert stage.view.started
