import numpy as np

from companion.presenter.blocks import Drawing
from companion.presenter.cues import Chime
from companion.presenter.pages.aiming import ADVICE_WAIT, GOOD_VIEW, LINGER
from companion.presenter.pages.corners import PATIENCE
from companion.table import CameraState
from tests.companion.web.games import look_away, play, show
from vision.frames import Frame

BACK = "Move the tablet further back."


def test_aiming_stays_open_while_part_of_the_board_is_missing(table, tablet):
    tablet.presenter.aim()
    show(table, {}, whole=False, advice=(BACK,))
    play(table, "D7")
    tablet.wait(60)
    assert (tablet.screen.name, tablet.said, tablet.cues(Chime)) == ("aiming", [BACK], [])
    assert "Part of the board is missing" in tablet.text


def test_a_good_view_is_confirmed_by_sound_and_gives_way_to_the_game(table, tablet):
    tablet.presenter.aim()
    look_away(table, BACK)
    tablet.wait(ADVICE_WAIT / 2)
    show(table, {})
    tablet.wait(LINGER - 0.1)
    assert (tablet.screen.name, tablet.said, len(tablet.cues(Chime))) == ("aiming", [GOOD_VIEW], 1)
    tablet.wait(0.2)
    assert tablet.screen.name == "game"


def test_a_stand_picks_its_camera(tablet):
    tablet.tap("Menu", "Camera", "upright")
    assert tablet.host.filming and tablet.presenter.preferences.front_camera
    assert [drawing.selected for drawing in tablet.all(Drawing)] == [False, True]


def test_a_refused_camera_is_as_plain_as_the_turn_in_both_views(tablet):
    for view in ("Scores", "Board"):
        tablet.host.camera_trouble = "It was refused."
        tablet.tap(view)
        assert (tablet.notices[0].title, tablet.notices[0].tone) == ("No camera", "urgent")
        tablet.tap("Try again")
        assert tablet.host.filming


def test_a_lost_board_is_said_and_shown_with_a_way_to_aim(table, tablet):
    show(table, {})
    assert tablet.said == []
    look_away(table, "Point me at the board.")
    assert (tablet.notices[0].title, tablet.said) == ("Can't see the board", ["I can't see the board."])
    tablet.tap("Aim the camera")
    assert "Point me at the board." in tablet.text


def test_any_failure_of_the_source_is_shown(table, tablet):
    table.source_ended(trouble="The cable is out.")
    assert tablet.notices[0].text == "The cable is out."
    tablet.tap("Score by touch")
    assert table.view().camera_status.state is CameraState.OFF


def test_the_whole_picture_is_sharp_only_once_the_cards_are_down(table, tablet, phone):
    play(table, "D7")
    stripes = np.zeros((540, 960, 3), np.uint8)
    stripes[:, np.arange(960) % 12 < 6, 0] = 255
    table.step(Frame(stripes, 0))

    def is_sharp():
        return tablet.presenter.picture()[..., 0].std() > 60

    tablet.tap("Aim the camera", "Corners")
    assert not is_sharp()
    tablet.tap("Show the picture")
    assert is_sharp() and phone.presenter.picture() is None
    tablet.presenter.back()
    assert not is_sharp()
    tablet.tap("Corners", "Show the picture")
    show(table, table.view().chips)
    assert tablet.screen.name == "aiming" and not is_sharp()


def test_corners_that_find_no_board_are_said_to_have_failed(table, tablet):
    def point():
        assert tablet.type("picture", [0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9])

    table.step(Frame(np.full((180, 320, 3), (60, 90, 130), np.uint8), 0.0))
    tablet.tap("Aim the camera", "Corners", "Show the picture")
    point()
    tablet.wait(PATIENCE)
    assert "No board was found there" in tablet.text and "0 of 4" in tablet.text
    point()
    show(table, {})
    assert tablet.screen.name == "aiming"
