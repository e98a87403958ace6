import pytest

from companion.game import Place, Remove
from companion.table import Refused, Settings, Table, ThirdSide
from companion.table.match.apply import apply
from companion.table.match.commands import Play
from companion.table.match.state import Match
from tests.companion.table.stage import BLUE, GREEN, RED, Stage, at, touched

A_SEQUENCE = "blue B1, green B8, blue C1, green D8, blue D1, green F8, blue H5, green H8, blue E1"


def test_a_command_gives_the_next_match_and_leaves_the_last_as_it_was():
    before = Match.new(Settings())
    after, (event,) = apply(before, Play(Place(BLUE, at("D7"))))
    assert (before.game.chips, after.game.chips, event.sentence) == (
        {},
        {at("D7"): BLUE},
        "Blue put a chip on the 8 of hearts.",
    )


def test_a_one_eyed_jack_is_a_move_of_the_side_to_play():
    table = touched(A_SEQUENCE)
    table.jack(at("H5"))
    assert table.view().moves[-2:] == (Place(BLUE, at("E1")), Remove(GREEN, at("H5"))) and table.view().turn is BLUE


@pytest.mark.parametrize(("code", "rule"), [("B1", "locked"), ("B8", "own"), ("J5", "is open"), ("A1", "corner")])
def test_a_jack_that_the_rules_forbid_is_refused_with_the_rule(code, rule):
    with pytest.raises(Refused, match=rule):
        touched(A_SEQUENCE).jack(at(code))


def test_a_refused_correction_leaves_the_warning():
    stage = Stage()
    stage.play("B D7, G E3, R F5", pause=5)
    with pytest.raises(Refused):
        stage.table.correct(at("F5"), RED)
    stage.table.skip()
    assert [foul.code for foul in stage.view.warnings] == ["colour_not_in_play"]


def test_undo_keeps_a_side_that_the_players_have_since_confirmed():
    table = touched("blue D7, green E3, red H5")
    table.configure(Settings(players=3))
    table.undo()
    assert table.view().turn is RED
    table.correct(at("H6"), RED)
    assert table.view().sides == (BLUE, GREEN, RED)


def test_redo_does_not_bring_back_a_side_that_the_players_have_since_ruled_out():
    table = touched("blue D7, green E3, red H5")
    table.undo()
    table.configure(Settings(players=2))
    assert not table.view().can_redo


@pytest.mark.parametrize(
    "tap",
    [
        lambda table, **yes: table.correct(at("J5"), RED, **yes),
        lambda table, **yes: table.play(Place(RED, at("J5")), **yes),
        lambda table, **yes: table.edit(3, Place(RED, at("J5")), **yes),
    ],
)
def test_a_late_chip_of_a_third_colour_is_asked_about(tap):
    table = touched("blue D7, green E3, blue H5, green H8, blue B2")
    with pytest.raises(Refused, match="Is red a third side") as refusal:
        tap(table)
    assert isinstance(refusal.value, ThirdSide) and table.view().target == 2
    tap(table, third_side=True)
    assert table.view().target == 1


def test_the_game_that_questions_are_asked_of_agrees_with_the_banner_on_the_first_turn():
    view = Table(Settings(players=4, names=("Ann", "Bo", "Cy", "Di"), dealer=0)).view()
    assert (view.game.turn, view.turn, view.player.name) == (GREEN, GREEN, "Bo")


@pytest.mark.parametrize(("dealer", "names"), [(3, ["Ann", "Bo", "Cy", "Di", "Ann"]), (None, [None] * 5)])
def test_teammates_moves_are_told_apart_only_by_the_dealer(dealer, names):
    table, events = Table(Settings(players=4, names=("Ann", "Bo", "Cy", "Di"), dealer=dealer)), []
    table.subscribe(events.append)
    for colour, code in zip([BLUE, GREEN] * 3, ["D7", "E3", "H5", "H8", "B2"], strict=False):
        table.correct(at(code), colour)
    for players in (table.view().movers, [event.player for event in events]):
        assert [player and player.name for player in players] == names


def test_the_recap_tells_who_completed_what(monkeypatch):
    table = Table(Settings(players=4, names=("Ann", "Bo", "Cy", "Di"), dealer=3))
    monkeypatch.setattr("time.time", lambda: 10.0 * len(table.view().moves))
    for code in ["B1", "C1", "D1", "E1", "J5", "A2", "A3", "A4", "A5"]:
        table.correct(at(code), BLUE)
        if code == "J5":
            table.jack(at(code))
        elif code != "A5":
            table.skip()
    recap = table.view().recap
    assert [(made.move, made.player.name) for made in recap.sequences] == [(7, "Cy"), (17, "Ann")]
    assert (recap.winner, recap.corners, recap.jacks) == (BLUE, {at("A1"): (BLUE,)}, {BLUE: 0, GREEN: 1})
    assert (recap.moves, recap.seconds) == (17, 160) and table.snapshot().recap == recap
