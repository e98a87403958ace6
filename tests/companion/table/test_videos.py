import json

import cv2
import numpy as np
import pytest

from companion.cli.main import main
from companion.game import Colour, Space, load_record
from companion.table import Settings, Table, VideoKeeper, kept_game
from vision.drawn import steps as do
from vision.drawn.conditions import Conditions
from vision.drawn.film import Film
from vision.frames import Frame


@pytest.fixture(scope="module")
def frames():
    steps = [do.Put("B", "D7"), do.Put("G", "E3")]
    return list(Film(steps, seed=4, size=(640, 400), fps=10, conditions=Conditions(fill=0.8)).frames())


def play(folder, frames, wanted=lambda: True, **options):
    table = Table(Settings(sides=2))
    keeper = VideoKeeper(table, folder, wanted, **options)
    for frame in frames:
        table.step(frame)
    return table, keeper


def test_nothing_is_kept_unless_it_is_wanted(tmp_path, frames):
    play(tmp_path, frames[:20], wanted=lambda: False)[1].close()
    assert not list(tmp_path.iterdir())


def test_a_kept_game_shows_only_the_board_and_is_scored_against_its_corrected_record(tmp_path, frames, capsys):
    table, keeper = play(tmp_path, frames)
    pose = table.latest[1].pose
    table.correct(Space.parse("H8"), Colour.BLUE)
    keeper.close()
    (folder,) = keeper.folder.iterdir()
    record, (video,) = kept_game(folder)
    assert [str(move) for move in load_record(record).game.moves] == ["blue D7", "green E3", "blue H8"]

    picture = cv2.VideoCapture(str(video)).read()[1]
    near = pose.to_pixels([(-2, -2), (11, -2), (11, 11), (-2, 11)]).astype(np.int32)
    beside = cv2.fillPoly(np.ones(picture.shape[:2], np.uint8), [near], 0) > 0
    assert picture[beside].max() < 10 < frames[0].pixels[beside].mean()

    assert main(["benchmark", "--json", "kept", str(video)]) == 0
    row = json.loads(capsys.readouterr().out)
    assert (row["moves"], row["missed"], row["false"], row["wrong_spaces"]) == (3, 1, 0, 1)


def test_a_turned_tablet_starts_a_new_part(tmp_path, frames):
    turned = [Frame(cv2.rotate(frame.pixels, cv2.ROTATE_90_CLOCKWISE), frame.time) for frame in frames[40:50]]
    _, keeper = play(tmp_path, frames[:40] + turned)
    keeper.close()
    (folder,) = keeper.folder.iterdir()
    assert [video.name for video in kept_game(folder)[1]] == ["video-001.avi", "video-002.avi"]


def test_the_oldest_games_make_room_and_a_players_own_files_stay(tmp_path, frames):
    for name in ("2020-a", "2021-b"):
        (tmp_path / "videos" / name).mkdir(parents=True)
        (tmp_path / "videos" / name / "video-001.avi").write_bytes(bytes(3_000_000))
    (tmp_path / "videos/2020-a/notes.txt").write_text("mine")
    _, keeper = play(tmp_path, frames[:15], cap=5_000_000)
    assert keeper.trouble is None
    assert [path.name for path in (keeper.folder / "2020-a").iterdir()] == ["notes.txt"]
    assert (keeper.folder / "2021-b/video-001.avi").exists()


def test_a_game_that_fills_the_cap_alone_stops_and_says_so(tmp_path, frames):
    table, keeper = play(tmp_path, frames, cap=100)
    assert "reached the limit" in keeper.trouble
    assert len(table.view().moves) == 2


def test_a_folder_that_cannot_be_written_is_told_and_the_game_goes_on(tmp_path, frames):
    (tmp_path / "videos").write_text("a file is in the way")
    table, keeper = play(tmp_path, frames[:45])
    assert "can't be kept" in keeper.trouble
    assert len(table.view().moves) == 1


def test_another_folder_is_refused(tmp_path, capsys):
    assert main(["benchmark", "kept", str(tmp_path)]) == 2
    assert "record.txt" in capsys.readouterr().err
