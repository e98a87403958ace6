"""The game's story: the welcome, the log, what fills the screen, the recap and the picture to share."""

import pytest

from companion.presenter.blocks import Item, Log, Notice, Scores, Slider, Toggle
from companion.presenter.cues import Flash, SavePicture
from companion.table import Settings, Store, Table
from tests.companion.presenter.device import Device
from tests.companion.table.stage import Stage, at

NAMES = ("Ann", "Tom", "Mia", "Bo")
#: Green needs only F8, blue takes E8 with a Jack, and wins.
CLOSE_GAME = "B1 B10 C1 C10 D1 D10 E1 E10 A2 B8 A3 C8 J2 D8 J3 E8", "H5 A4 H6 A5"


@pytest.fixture
def seated(table, tablet):
    table.configure(Settings(players=4, names=NAMES, dealer=3))
    return tablet


def play_close_game(table, tablet):
    tablet.tap_spaces(CLOSE_GAME[0])
    table.jack(at("E8"))
    tablet.tap_spaces(CLOSE_GAME[1])


def test_the_first_launch_says_what_the_app_is_and_offers_three_ways_in(table, tablet, home):
    assert "keeps the score" in tablet.notices[0].text
    assert {"Use the camera", "Score by touch", "Learn to play"} <= set(tablet.offers)
    tablet.tap("Score by touch")
    assert "keeps the score" not in tablet.text
    table.correct(at("D7"), table.view().sides[0])
    table.rematch()
    assert "keeps the score" not in Device(table, home).text


def test_the_browsers_question_about_the_camera_is_explained(tablet, monkeypatch):
    monkeypatch.setattr(type(tablet.host), "asking_for_camera", True)
    assert tablet.notices[0].title == "May the app use the camera?"


def test_who_dealt_stands_under_the_score(table, tablet):
    table.configure(Settings(players=4, names=NAMES))
    assert [type(block) for block in tablet.screen.body[:2]] == [Scores, Notice]


def test_the_log_names_who_did_what_and_who_must_discard(table, seated):
    seated.tap_spaces("B1 B10 C1 C10 D1 D10 E1")
    table.table_talk(table.view().sides[1])
    seated.tap_spaces("H5")
    table.jack(at("H5"))
    (log,) = seated.all(Log)
    assert [line.text for line in log.lines[:4]] == [
        f"Bo put a chip on {at('H5').name}",
        "Table talk: Tom and Bo each discard a card.",
        "Mia made a Sequence",
        f"Mia put a chip on {at('E1').name}",
    ]
    assert f"Ann took the chip off {at('H5').name} with a one-eyed Jack" in seated.text


def test_a_foul_a_sequence_and_the_win_show_the_spaces_concerned(table, tablet):
    stage = Stage("B B1 C1 D1 A2 A3 A4, G H8", table=table)
    stage.play("B E1")
    sequence = tablet.cues(Flash)[-1]
    stage.play("B H5", pause=4)
    foul = tablet.cues(Flash)[-1]
    stage.play("G J8, B A5")
    win = tablet.cues(Flash)[-1]
    assert (sequence.board.lit, foul.board.lit) == (set(table.view().sequences[0].spaces), {at("H5")})
    assert len(win.board.lit) == 9 and (win.festive, sequence.festive) == (True, False)


def test_the_recap_leads_with_three_moments_that_open_the_replay_there(table, seated):
    play_close_game(table, seated)
    titles = [
        "Green was one chip from the win",
        "Ann broke green's line with a Jack, one chip from the win",
        "Ann made the winning Sequence",
    ]
    assert [item.title for item in seated.all(Item)] == titles
    seated.tap(titles[1])
    (slider,) = seated.all(Slider)
    assert (slider.value, [position for position, _ in slider.marks]) == (17, [7, 8, 16, 17, 21])


def test_before_the_win_only_sequences_are_marked(table, seated):
    seated.tap_spaces(CLOSE_GAME[0])
    table.jack(at("E8"))
    seated.tap("Menu", "Edit moves")
    assert "one chip from" not in seated.text and "made a Sequence" in seated.text


def test_the_evenings_picture_is_shown_before_it_is_shared(table, seated):
    play_close_game(table, seated)
    table.rematch(Settings(players=4, names=NAMES, dealer=3))
    play_close_game(table, seated)
    seated.tap("Share picture")
    poster = seated.screen.stage
    assert (poster.title, poster.lines[0]) == ("2 games in one evening", "Ann & Mia won 2")
    assert not seated.cues(SavePicture)
    seated.tap("Share it")
    assert [cue.poster for cue in seated.cues(SavePicture)] == [poster]


def test_two_long_runs_are_told_apart_when_picking_five(table, tablet):
    for column in "CDFGHE":
        for colour, row in zip(table.view().sides, "38", strict=True):
            table.correct(at(column + row), colour)
    tablet.tap("Pick five")
    assert len({(item.title, item.detail) for item in tablet.all(Item)}) == 4


def test_six_in_a_line_is_explained_in_the_lesson(tablet):
    tablet.presenter.go_on_with_lesson(9)
    tablet.tap_spaces("H5")
    assert "Six in a line is still one Sequence" in tablet.text and tablet.screen.stage.spotlight


def test_on_a_phone_the_lesson_offers_no_switch_that_it_cannot_use(phone):
    phone.presenter.go_on_with_lesson(10)
    assert phone.screen.title == "Table talk" and not phone.all(Toggle)


def test_a_note_on_a_long_run_does_not_come_back_with_a_restart(table, seated, home):
    seated.tap_spaces("B4 B6 C4 C6 D4 D6 F4 A9 G4 H9 E4")
    assert any("More than five" in note for note in table.view().notes)
    assert Table.resuming(Store(home)).view().notes == ()
