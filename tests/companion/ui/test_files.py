"""What the app opens and saves."""

import wave
from pathlib import Path
from zipfile import ZipFile

import cv2
import numpy as np
from PIL import Image

from companion.game import Colour, chips_of, load_record
from companion.presenter.chimes import GOOD_VIEW_CHIME
from companion.table import Store
from companion.ui.chime import write_chime
from tests.companion.ui.lens import Lens
from tests.companion.ui.tour import TO_THE_WIN, board_with
from vision.drawn.steps import Put, Wait
from vision.drawn.tables import draw_table


def saved(tablet, label):
    tablet.shell.toast("")
    tablet.tap(label)
    tablet.wait(lambda: tablet.says("Saved as") or tablet.says("couldn’t be saved"))


def test_a_photo_is_chosen_from_a_folder_and_scored_without_fanfare(tablet, voice, tmp_path, monkeypatch):
    board = board_with(blue="B1 C1 D1 E1", green="C4 D5 G7")
    (tmp_path / "Zoë's games").mkdir()
    cv2.imencode(".jpg", draw_table(4, board).pixels)[1].tofile(tmp_path / "Zoë's games" / "[b]last.JPG")
    monkeypatch.chdir(tmp_path)
    tablet.tap("Open a file", "Zoë's games", "[b]last.JPG")
    tablet.wait(lambda: tablet.view.chips)
    assert (tablet.stage.block.chips, tablet.says("1 corner used")) == (chips_of(board), True)
    assert not (voice.said or tablet.moment)
    tablet.tap("Menu", "New game", "Start")
    assert (tablet.session.recording, tablet.view.chips) == (None, {})


def test_a_bad_file_gives_its_cause_and_loses_nothing(tablet, tmp_path, monkeypatch):
    (tmp_path / "empty.jpg").touch()
    monkeypatch.chdir(tmp_path)
    tablet.score_by_touch("D7")
    tablet.tap("Menu", "Open a file", "empty.jpg")
    assert tablet.says("empty.jpg: the file is empty")
    assert len(tablet.view.moves) == 1


def test_a_picture_from_the_systems_picker_with_no_board_says_so_and_leads_back(tablet, tmp_path, monkeypatch):
    cv2.imwrite(str(tmp_path / "wall.png"), np.full((480, 640, 3), (60, 90, 130), np.uint8))
    monkeypatch.setattr("companion.device.has_picker", lambda: True)
    monkeypatch.setattr("companion.device.pick_file", lambda _kinds, picked: picked(tmp_path / "wall.png"))
    tablet.tap("Open a file")
    tablet.wait(lambda: tablet.says("No Sequence board found"))
    tablet.tap("Menu", "Back to our game")
    assert tablet.says("Scoring by touch")


def test_a_game_is_exported_as_a_record_and_a_picture_without_overwriting(tablet, home):
    tablet.score_by_touch(TO_THE_WIN)
    tablet.tap("Menu", "History")
    tablet.tap_first_item()
    for label in ("Save moves", "Save moves"):
        saved(tablet, label)
    tablet.tap("Picture")
    saved(tablet, "Share it")
    records, (picture,) = list(home.glob("exports/*.txt")), home.glob("exports/*.png")
    assert [load_record(record).game.winner for record in records] == [Colour.BLUE] * 2
    assert tablet.says(picture.name)
    with Image.open(picture) as image:
        blue = sum(count for count, (red, _, blue) in image.getcolors(1 << 20) if blue > 200 and red < 60)
    assert blue > 9 * 1500, "nine blue chips"


def test_an_export_that_fails_says_why(tablet, home):
    (home / "exports").write_text("in the way")
    tablet.score_by_touch(TO_THE_WIN)
    tablet.tap("Share picture")
    saved(tablet, "Share it")
    assert tablet.says("It couldn’t be saved: File exists.")
    tablet.tap("Back")
    assert not tablet.says("couldn’t be saved"), "a message doesn't cover the next screen"


def test_the_history_is_saved_and_loaded_with_no_game_doubled(open_app, home):
    tablet = open_app()
    tablet.score_by_touch(TO_THE_WIN)
    tablet.tap("Menu", "History", "Backup")
    saved(tablet, "Save history")
    (file,) = home.glob("exports/*.json")
    tablet.close()
    (home / "games.sqlite3").unlink()
    tablet = open_app()
    tablet.tap("Menu", "History")
    for _ in range(2):
        tablet.tap("Backup", "Load history", file.name)
        assert [(game.moves, game.winner) for game in Store(home).games()] == [(17, Colour.BLUE)]


def test_a_video_is_kept_once_that_is_switched_on_and_can_be_handed_over_with_its_record(open_app, home):
    lens = Lens(Wait(1), Put("B", "D7"))
    tablet = open_app(lens)
    tablet.tap("Start", "Menu", "Settings", "Keep videos", "Back")
    tablet.watch(lens, lambda: lens.time > 4 and tablet.view.moves)
    tablet = open_app()
    tablet.tap("Menu", "Settings", "Keep videos", "Back", "Menu", "Videos")
    tablet.tap_first_item()
    tablet.wait(lambda: tablet.says("Saved as"))
    with ZipFile(next(home.glob("exports/*.zip"))) as archive:
        record, video = (Path(archive.extract(name, home / "unpacked")) for name in archive.namelist())
    assert [str(move) for move in load_record(record).game.moves] == ["blue D7"]
    assert cv2.VideoCapture(str(video)).read()[1].any()


def test_videos_are_said_to_be_where_the_players_can_reach_them(tablet, home, monkeypatch):
    tablet.tap("Menu", "Settings")
    assert tablet.says(str(home / "videos"))
    monkeypatch.setattr("companion.device.is_android", lambda: True)
    tablet.settle()
    assert tablet.says("Menu › Videos") and not tablet.says(str(home))


def test_a_damaged_store_is_mentioned_and_the_game_goes_on(open_app, home):
    (home / "games.sqlite3").write_bytes(b"not a database at all" * 20)
    tablet = open_app()
    assert tablet.says("damaged")
    tablet.score_by_touch("D7 E3")
    assert [game.moves for game in Store(home).games()] == [2]


def test_the_settings_of_the_first_release_open_whole(open_app, home, voice):
    text = '{"version": 1, "muted": false, "speak_moves": true, "teaching": true, "first_game": true, "camera": 2}'
    (home / "settings.json").write_text(text)
    other, picked = Lens(), Lens(number=2)
    tablet = open_app(other, picked)
    tablet.wait(lambda: picked.opened)
    tablet.tap("No camera")
    tablet.score_by_touch("B1")
    assert (tablet.view.settings.teaching, tablet.view.settings.first_game) == (True, True)
    assert (voice.said, other.opened) == (["Blue put a chip on the 2 of spades."], [])


def test_the_chime_rises(tmp_path):
    write_chime(GOOD_VIEW_CHIME, tmp_path / "chime.wav")
    with wave.open(str(tmp_path / "chime.wav")) as file:
        notes = np.split(np.frombuffer(file.readframes(file.getnframes()), "<i2"), 3)
    first, second, _ = (np.abs(np.fft.rfft(note)).argmax() for note in notes)
    assert 0 < first < second


def test_a_report_is_saved_with_a_picture_of_the_board(open_app, home):
    lens = Lens(Wait(2))
    tablet = open_app(lens)
    tablet.watch(lens, lambda: tablet.view.started)
    tablet.tap("Start", "Menu", "This app")
    saved(tablet, "Report a problem")
    (file,) = home.glob("exports/*.jsonl")
    assert b"data:image/jpeg;base64,/9j/" in file.read_bytes() and bytes(home) not in file.read_bytes()
