import cv2
import numpy as np

from companion.game import chips_of
from companion.table import Store
from tests.companion.ui.tour import board_with
from vision.drawn.tables import draw_table


def test_a_photo_is_chosen_from_a_folder_and_scored_without_fanfare(tablet, voice, tmp_path, monkeypatch):
    board = board_with(blue="B1 C1 D1 E1", green="C4 D5 G7")
    (tmp_path / "Zoë's games").mkdir()
    cv2.imencode(".jpg", draw_table(4, board).pixels)[1].tofile(tmp_path / "Zoë's games" / "[b]last.JPG")
    monkeypatch.chdir(tmp_path)
    tablet.tap("Open a file", "Zoë's games", "[b]last.JPG")
    tablet.wait(lambda: tablet.view.chips)
    assert tablet.screen.board.scene.chips == chips_of(board)
    assert {"1 of 2", "Uses 1 corner"} <= set(tablet.words())
    assert not (voice.said or tablet.says("Sequence!"))
    tablet.tap("Menu", "New game", "Start")
    assert tablet.says("Scoring by touch")
    assert tablet.view.chips == {}


def test_a_bad_file_gives_its_cause_and_loses_nothing(tablet, tmp_path, monkeypatch):
    (tmp_path / "empty.jpg").touch()
    monkeypatch.chdir(tmp_path)
    tablet.score_by_touch("D7")
    tablet.tap("Menu", "Home", "Open a file", "empty.jpg")
    tablet.wait(lambda: tablet.says("empty.jpg: "))
    assert tablet.says("empty.jpg: the file is empty")
    tablet.tap("Back to the game")
    assert len(tablet.view.moves) == 1


def test_a_game_that_is_not_resumed_is_kept_and_not_offered_again(open_app, home):
    open_app().score_by_touch("D7")
    open_app().tap("Not now")
    assert not open_app().says("Carry on")
    assert len(Store(home).games()) == 1


def test_a_picture_with_no_board_says_so_and_leads_back(tablet, tmp_path, monkeypatch):
    cv2.imwrite(str(tmp_path / "wall.png"), np.full((480, 640, 3), (60, 90, 130), np.uint8))
    monkeypatch.chdir(tmp_path)
    tablet.tap("Open a file", "wall.png")
    tablet.wait(lambda: tablet.says("No Sequence board found"))
    assert not tablet.says("Read from the picture")
    tablet.tap("Go back")
    assert tablet.says("Open a file")


def test_no_single_tap_on_the_first_screen_starts_a_new_game_by_touch_over_this_one(tablet):
    tablet.score_by_touch("D7")
    tablet.tap("Menu", "Home")
    assert not tablet.says("Score by touch")
