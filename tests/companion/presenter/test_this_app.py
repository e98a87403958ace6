import json
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest

from companion.game import Colour, Place, Space, parse_record
from companion.presenter.cues import SaveFile
from companion.table import Settings, Table, camera_log
from vision.drawn.film import Film
from vision.drawn.steps import Put, Wait
from vision.frames import Frame, Outage
from vision.pictures import as_jpeg, decode_picture
from vision.recording import replay

MOVES = (Place(Colour.BLUE, Space.parse("D7")), Place(Colour.GREEN, Space.parse("C4")))


@pytest.fixture(scope="module")
def frames():
    return list(Film([Wait(1), Put("B", "D7"), Put("G", "C4")], seed=4, size=(960, 540), fps=10).frames())


def film(table, frames):
    for frame in frames:
        table.step(frame)


def report(tablet):
    tablet.host.compress = lambda pixels, done: done(as_jpeg(pixels))
    tablet.presenter.return_to()
    tablet.tap("Menu", "This app", "Report a problem")
    content = tablet.cues(SaveFile)[-1].content
    return json.loads(content.splitlines()[0]), content


def replayed(content):
    table = Table()
    film(table, replay(content.decode().splitlines()))
    return table.view()


def picture_of(head):
    return decode_picture(b64decode(head["picture"].partition(",")[2])).pixels


def test_track_replays_a_report_which_names_nobody(table, tablet, frames, cli, tmp_path):
    table.configure(Settings(players=2, names=("Josephine", "Bartholomew")))
    film(table, frames)
    tablet.tap("Menu", "This app")
    assert "960 × 540 pixels" in tablet.text and "10.0 frames a second" in tablet.text
    table.step(Outage("rtsp://Josephine:secret@camera gives no picture", 99))
    tablet.wait(3)
    assert "No pictures are coming" in tablet.text
    head, content = report(tablet)
    assert b"Josephine" not in content and b"Bartholomew" not in content and bytes(tmp_path) not in content
    assert tuple(parse_record(head["record"]).game.moves) == MOVES
    (tmp_path / "report.jsonl").write_bytes(content)
    events = map(json.loads, cli("track", tmp_path / "report.jsonl", "--json").stdout.splitlines())
    assert [event["space"] for event in events if event["event"] == "place"] == ["D7", "C4"]


def test_the_picture_shows_only_the_board_even_after_the_tablet_is_picked_up(table, tablet, frames):
    film(table, frames)
    head, _ = report(tablet)
    board = picture_of(head)
    assert (head["camera"]["width"], head["camera"]["frames_per_second"]) == (960, 10)
    assert board.shape[1] < 960 and board[[0, 0, -1, -1], [0, -1, 0, -1]].max(axis=1).min() < 8
    room = np.random.default_rng(1).integers(0, 255, frames[0].pixels.shape, np.uint8)
    film(table, (Frame(room, frames[-1].time + tenths / 10) for tenths in range(1, 5)))
    assert np.array_equal(picture_of(report(tablet)[0]), board)


def test_the_last_game_is_reported_until_the_next_has_a_move(table, tablet, frames):
    film(table, frames)
    table.rematch()
    table.step(replace(frames[-1], time=20))
    assert replayed(report(tablet)[1]).moves == MOVES
    table.play(MOVES[0])
    table.step(replace(frames[-1], time=21))
    assert replayed(report(tablet)[1]).moves == ()


def test_a_long_report_keeps_its_end_and_can_still_be_replayed(table, tablet, frames, monkeypatch):
    monkeypatch.setattr(camera_log, "_PART_BYTES", 200)
    film(table, frames)
    content = report(tablet)[1]
    assert json.loads(content.splitlines()[1])["time"] > 2
    assert replayed(content).chips == table.view().chips


def test_a_table_without_a_camera_can_be_reported_too(tablet, phone):
    head, content = report(tablet)
    assert (head["camera"], head["picture"], len(content.splitlines())) == (None, None, 1)
    phone.tap("Menu")
    assert "This app" not in phone.offers
