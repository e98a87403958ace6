"""Calling the game: its sounds, whose turn it is, and what a first game teaches."""

from dataclasses import replace

from companion.game import SPACES
from companion.presenter import chimes
from companion.presenter.commentary import CORNERS, JACKS, STEPS
from companion.presenter.cues import Chime
from companion.table import Settings
from tests.companion.presenter.device import Device
from tests.companion.table.stage import Stage

PAIR = Settings(players=2, names=("Ann", "Bo"), dealer=1)


def play(tablet, stage, steps):
    """Gives what was said meanwhile."""
    before = len(tablet.said)
    for step in steps.split(","):
        stage.play(step)
        tablet.wait(3)
    return tablet.said[before:]


def test_each_move_that_it_sees_ticks_and_a_sequence_a_foul_and_the_win_have_their_own_sounds(table, tablet):
    stage = Stage("B B9 C8 D7 C2 D2 E2 F2, G H3 H4 H5 I8 B4 G9 J5", table=table)
    play(tablet, stage, "B E6, G B7, G A1, . A1, B G2")
    tick = chimes.TICK
    assert tablet.cues(Chime) == [tick, chimes.SEQUENCE, tick, chimes.FOUL, tick, chimes.WIN]


def test_a_move_that_is_tapped_in_makes_no_sound_and_nor_does_any_with_sounds_off(table, tablet):
    tablet.tap_spaces("D7")
    tablet.tap("Blue", "Menu", "Settings", "Sounds")
    play(tablet, Stage("B D7", table=table), "G E3")
    assert (len(table.view().moves), tablet.cues(Chime)) == (2, [])


def test_turns_are_called_by_name_only_if_that_is_chosen_and_after_what_matters(table, tablet):
    table.configure(PAIR)
    stage = Stage("B B9 C8, G H3 H4", table=table)
    assert play(tablet, stage, "B D7") == []
    tablet.tap("Menu", "Settings", "Call the turns")
    said = play(tablet, stage, "G H5, B E6")
    assert said == ["Ann's turn.", "Ann makes a Sequence for blue, through a corner.", "Bo's turn."]


def test_a_foul_that_nobody_dismisses_does_not_end_the_calls(table, tablet):
    table.configure(PAIR)
    tablet.presenter.prefer(call_turns=True)
    stage = Stage("B B9, G H3", table=table)
    assert play(tablet, stage, "B C8, G A1")[-1].endswith("Please take it off.")
    assert (play(tablet, stage, "G H4"), len(table.view().warnings)) == (["Ann's turn."], 1)


def test_a_first_game_teaches_the_turn_then_the_corners_then_the_jacks_each_once(table, tablet, home):
    table.configure(replace(PAIR, first_game=True))
    stage = Stage(table=table)
    tablet.wait(3)
    assert (tablet.said, STEPS in tablet.text) == ([STEPS, "Ann's turn."], True)
    assert play(tablet, stage, "B B9") == ["Remember to draw. Bo: play a card, place a chip, and draw."]
    assert play(tablet, stage, "G H3, B C8, G H4, B D7, G H5") == [CORNERS]
    assert play(tablet, stage, "B E6")[1:] == [JACKS]
    restarted = Device(table, home)
    assert (play(restarted, stage, "G I8"), JACKS in tablet.text) == ([], True)
    assert (play(tablet, stage, "B C2"), JACKS in tablet.text) == ([], False)
    assert not [space for space in SPACES if space.card and space.card.name in STEPS + CORNERS + JACKS]
