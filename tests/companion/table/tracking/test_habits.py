"""What people do besides moving leaves no move in the record, is said once, and is asked about where it matters."""

import pytest

from companion.benchmark.habits import habits
from companion.game import SPACES, parse_record
from companion.table import Refused, Settings, Store, Table
from tests.companion.table.stage import BLUE, GREEN, SEATS, Stage, at, touched

OPENING = "blue D7, green E3, blue H5, green C4"
BLUES, GREENS = SEATS[BLUE], SEATS[GREEN]


@pytest.fixture
def stage(home):
    stage = Stage(store=Store(home))
    stage.play("B D7, G E3, B H5, G C4", pause=5)
    stage.told()
    return stage


def test_a_chip_taken_back_by_its_player_is_no_jack(stage):
    stage.hand("B F8", 1, BLUES)
    stage.hand(". F8", 4, BLUES)
    stage.play("B G2")
    assert stage.said() == [f"Blue took back the chip on {at('F8').name}."]
    assert stage.moves == f"{OPENING}, blue G2"


def test_a_move_and_a_quick_jack_from_unusual_seats_are_no_knock(stage):
    stage.hand("B F8", 1, GREENS)
    stage.hand(". D7", 3, BLUES)
    stage.play("B G2")
    assert (stage.said(), stage.moves) == ([], f"{OPENING}, blue F8, green removes D7, blue G2")


@pytest.mark.parametrize(("pause", "seat"), [(1, GREENS), (8, None)])
def test_a_jack_may_take_the_chip_just_played(stage, pause, seat):
    stage.hand("B F8", pause, BLUES)
    stage.hand(". F8", 3, seat)
    assert stage.told() == "B F8, . F8"


def test_a_chip_moved_to_the_cards_other_space_is_said_once(stage):
    stage.hand("B J3", 4, BLUES)
    stage.hand(". J3 | B B5", 3, BLUES)
    assert stage.said() == ["Blue moved that chip to the other queen of spades."]
    assert all(event.explained for event in stage.events if event.name == "correction")
    assert (stage.moves, stage.view.turn) == (f"{OPENING}, blue B5", GREEN)


@pytest.mark.parametrize(("slide", "moves"), [(". C4, G C5", "green C5"), (". H5, B H6", "blue H6, green C4")])
def test_a_chip_slid_along_keeps_its_move(stage, slide, moves):
    stage.hand(slide, 5)
    assert stage.moves.endswith(moves) and len(stage.view.moves) == 4 and "place" not in {e.name for e in stage.events}


@pytest.mark.parametrize(("chip", "code"), [("G", "E3"), ("B", "D7"), ("G", "C4")])
def test_a_chip_lifted_and_set_straight_is_nothing(stage, chip, code):
    stage.hand(f". {code} | | {chip} {code}", 5, BLUES)
    assert not stage.events and stage.moves == OPENING


@pytest.mark.parametrize("chip", "BG")
def test_a_dropped_chip_is_neither_move_nor_foul(stage, chip):
    stage.misread(f"{chip} F9", pause=3)
    stage.hand(". F9")
    stage.play("B G2")
    assert stage.told() == "B G2"


def test_after_a_knock_each_chips_place_is_shown_until_all_are_back(stage):
    stage.misread(". D7 E3 H5, B D8 G6, G F2", pause=3)
    assert stage.said() == ["Some chips were knocked out of place. The screen shows where each chip belongs."]
    for left, step in [(3, ". D8 | B D7"), (2, ". F2 | G E3"), (1, ". G6 | B H5")]:
        assert sum(each.misplaced and each.game is not None for each in stage.view.differs) == left
        stage.hand(step, 1)
    assert stage.said()[1:] == ["All the chips are in their places."]
    assert (stage.told(), stage.moves, stage.view.differs) == ("", OPENING, ())


def test_a_disc_played_in_turn_is_asked_about_once_and_then_known(stage):
    stage.hand("O F8", 3, BLUES)
    assert stage.said() == [f"Is that blue's chip on {at('F8').name}?"] and stage.view.doubt.spaces == (at("F8"),)
    stage.table.settle_doubt(yes=True)
    with pytest.raises(Refused, match="settled already"):
        stage.table.settle_doubt(yes=True)
    stage.play("G G2")
    stage.hand("O J8", 1, BLUES)
    assert stage.told() == "doubt, B F8, G G2, B J8"


def test_a_coin_that_is_nobodys_chip_stays_out_of_the_game(stage):
    stage.hand("O F8", 3, BLUES)
    stage.table.settle_doubt(yes=False)
    stage.play("B G2, G J8", pause=5)
    assert stage.told() == "doubt, B G2, G J8" and not stage.view.differs


def test_a_disc_that_is_read_as_blue_but_looks_like_none_of_blues_chips_may_be_greens(stage):
    stage.play("B B2, G B9, B I2, G I9, B E5")
    stage.told()
    stage.actor.tints["B"] = (10, 0, 0)
    stage.hand("B G8", 4, GREENS)
    stage.actor.tints["B"] = (35, 15, -50)
    stage.play("B F9")
    assert stage.moves.endswith("green G8, blue F9") and "warning" not in {event.name for event in stage.events}


@pytest.mark.parametrize("yes", [True, False])
def test_a_win_that_hangs_on_the_unseen_past_is_asked_about(yes):
    stage = Stage("B A5 B5 C5 D5 E5 F5, G B8 D8 F8")
    stage.play("B G5, G J2, B H5, G J4, B I5", pause=4)
    assert stage.view.winner is None and stage.view.doubt.message.endswith("If so, blue has won.")
    stage.table.settle_doubt(yes=yes)
    stage.wait(5)
    assert (stage.view.winner is BLUE, stage.told().endswith("win"), stage.view.doubt) == (yes, yes, None)
    assert parse_record(stage.table.snapshot().record).game.score == stage.view.score


def test_play_that_goes_on_settles_that_nine_in_a_line_were_no_win():
    stage = Stage("B A5 B5 C5 D5 E5 F5 G5 H5 I5, G B8 D8 F8")
    stage.wait(3)
    assert stage.view.doubt
    stage.play("G J2, B B2, G J4")
    assert "win" not in stage.told() and stage.view.score[BLUE] == 1 and stage.view.doubt is None
    assert parse_record(stage.table.snapshot().record).game.chips == stage.view.chips


def test_an_unseen_order_is_asked_about_only_once_the_score_hangs_on_it():
    stage = Stage()
    stage.play("B B5, G J2, B C5, G J4, B D5, G B8, B E5, G D8")
    stage.blind("B A5 F5, G F8", seconds=12)
    stage.play("G H2, B G5, G H9, B H5, G C2")
    assert "doubt" not in stage.told()
    stage.play("B I5", pause=4)
    assert stage.view.winner is None and stage.view.doubt
    stage.table.settle_doubt(yes=True)
    assert stage.view.score[BLUE] == 2


def restarted(stage):
    later = Stage(table=Table.resuming(Store(stage.table.store.path.parent)), covered=SPACES)
    later.actor.board, later.covered = stage.board, set()
    later.wait(6)
    return later


@pytest.mark.parametrize("undo", [False, True])
def test_an_unseen_order_is_still_asked_about_after_a_restart(home, undo):
    stage = Stage(store=Store(home))
    stage.play("B B5, G J2, B C5, G J4, B D5, G B8, B E5, G D8")
    stage.blind("B A5 F5, G F8", seconds=12)
    stage.play("G H2, B G5, G H9, B H5, G C2")
    if undo:
        stage.table.skip()
    stage = restarted(stage)
    if undo:
        stage.table.undo()
    stage.play("B I5", pause=4)
    assert stage.view.winner is None and stage.view.doubt
    stage = restarted(stage)
    assert stage.view.winner is None and stage.view.doubt
    stage.table.settle_doubt(yes=False)
    stage = restarted(stage)
    assert (stage.view.score[BLUE], stage.view.doubt) == (1, None)


def test_a_coin_that_is_nobodys_chip_is_still_that_after_a_restart(home):
    stage = Stage(store=Store(home))
    stage.play("B D7, G E3")
    stage.hand("O F8", 3, BLUES)
    stage.table.settle_doubt(yes=False)
    assert Store(home).load(1).seen[7] == ".....O...."
    stage = restarted(stage)
    stage.play("B G2, G J8", pause=5)
    assert stage.told() == "B G2, G J8" and not stage.view.differs


def test_a_chip_tapped_on_the_wrong_space_is_moved_when_the_camera_sees_it(stage):
    stage.glare = {at("F8"), at("F9")}
    stage.hand("B F8", seat=BLUES)
    stage.table.correct(at("F9"), BLUE)
    stage.play("G G2")
    stage.glare = set()
    stage.wait(6)
    assert stage.moves == f"{OPENING}, blue F8, green G2" and "remove" not in {event.name for event in stage.events}


def test_by_touch_an_earlier_chip_is_moved_without_a_turn():
    table = touched("blue D7, green E3, blue H5")
    table.move_chip(at("D7"), at("D8"))
    assert (", ".join(map(str, table.view().moves)), table.view().turn) == ("blue D8, green E3, blue H5", GREEN)
    with pytest.raises(Refused, match="open space"):
        table.move_chip(at("D8"), at("E3"))


def test_a_correction_that_brings_the_win_forward_says_so_and_can_be_taken_back():
    blue = ["B1", "C1", "D1", "E1", "B5", "C5", "D5", "E5", "J2", "J4", "F5"]
    green = [f"{column}{row}" for row in "389" for column in "BDFH"][:10]
    table = Table(Settings(sides=2))
    for index, code in enumerate(blue):
        table.correct(at(code), BLUE)
        if index < len(green):
            table.correct(at(green[index]), GREEN)
    moves = table.view().moves
    events = table.correct(at("A5"), BLUE)
    assert len(table.view().moves) < len(moves) and "later move" in events[-1].sentence
    table.correct(at("A5"), None)
    assert table.view().moves == moves


def test_a_win_that_was_undone_is_kept_when_the_board_is_cleared_as_it_lies(home):
    stage = Stage("B B1 C1 D1 E1 C5 D5 E5 F5, G B8 D8", store=Store(home))
    stage.play("B G5")
    stage.table.undo()
    stage.hand(". B1 C1 D1 E1 C5 D5 E5 F5 G5 B8 D8", 5)
    assert stage.table.store.games()[0].winner is BLUE
    assert any("win is kept" in event.sentence for event in stage.events)


def test_resume_on_a_bare_board_shows_where_the_chips_go_and_waits(stage):
    saved = stage.table.snapshot()
    stage.hand(". D7 E3 H5 C4", 5)
    stage.table.resume(saved)
    stage.told()
    stage.wait(10)
    assert [(each.misplaced, each.camera) for each in stage.view.differs] == [(True, None)] * 4
    stage.play("G C4, G E3, B D7, B H5, B G2")
    assert (stage.told(), stage.moves) == ("B G2", f"{OPENING}, blue G2")


def test_simulated_games_end_right():
    (figures,) = habits(25, seed=2000)
    assert figures["result_right"] == 25 and figures["record_right"] >= 22
    assert figures["doubts"] <= 5 and not figures["false_fouls"]
