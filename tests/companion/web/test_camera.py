import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import cv2
import numpy as np
import pytest

from companion.table import CameraState, Runner
from companion.web import camera, questions, routes, start_server
from companion.web.camera import LEASE, BrowserCamera
from companion.web.errors import Refusal
from companion.web.limits import MAX_FRAME_BYTES, Rate
from tests.companion.web.client import Client, jpeg, wait_until
from tests.companion.web.games import ENDING_MOVES
from vision.sources import PushSource

NOISE = np.random.default_rng(0).integers(0, 255, (240, 320, 3), np.uint8)
FRAME = jpeg(NOISE)
BAD_FRAMES = [
    (b"", 415),
    (b"not a picture", 415),
    (cv2.imencode(".png", NOISE)[1].tobytes(), 415),
    (FRAME[: len(FRAME) // 2], 400),
    (FRAME[:3] + bytes(500), 400),
    (jpeg(NOISE[:8, :8]), 400),
    (jpeg(np.zeros((2100, 2100), np.uint8)), 400),
    (FRAME + bytes(MAX_FRAME_BYTES), 413),
]


def test_one_device_is_the_camera_until_it_falls_silent_or_lets_go(table):
    now = [0.0]
    with closing(BrowserCamera(Runner(table), lambda: now[0])) as lens:
        lens.take("first", FRAME)
        now[0] += LEASE - 0.1
        lens.release("second")
        with pytest.raises(Refusal, match="Another device"):
            lens.take("second", FRAME)
        now[0] += 0.2
        lens.take("second", FRAME)
        with pytest.raises(Refusal, match="Another device"):
            lens.take("first", FRAME)
        wait_until(lambda: table.view().camera_status.state is CameraState.SEARCHING, "the first look")
        lens.release("second")
        assert table.view().camera_status.state is CameraState.OFF
        lens.take("first", FRAME)
        assert table.view().camera_status.state is not CameraState.OFF


def test_the_app_that_shares_the_runner_can_take_the_camera_back(table):
    runner, own = Runner(table), PushSource("Nothing comes.")
    with closing(BrowserCamera(runner)) as lens:
        lens.take("tablet", FRAME)
        runner.follow(lambda: own)
        wait_until(lambda: runner.source is own, "the app's camera")
        with pytest.raises(Refusal, match="Another device"):
            lens.take("tablet", FRAME)
        lens.release("tablet")
        assert runner.source is own
        lens.take("tablet", FRAME)
        assert runner.source is not own


def test_bad_frames_neither_start_the_tracker_nor_take_the_camera(table, tablet):
    assert [tablet.frame(body, "broken").status for body, _ in BAD_FRAMES] == [status for _, status in BAD_FRAMES]
    assert tablet.frame(FRAME, "").status == 400
    assert (table.view().camera_status.state, tablet.get("picture").status) == (CameraState.OFF, 204)
    assert tablet.frame(FRAME).status == 200


def test_an_oversized_frame_is_refused_before_it_is_sent(tablet):
    headers = {"X-Camera": "tablet", "Content-Length": str(10**10)}
    assert tablet.request("POST", "/api/frame", None, headers).status == 413


def test_an_oversized_frame_of_no_stated_length_is_refused(tablet):
    assert tablet.frame(iter([FRAME, bytes(MAX_FRAME_BYTES)])).status == 413


def test_frames_and_questions_have_rates_of_their_own(table, monkeypatch):
    monkeypatch.setattr(routes, "FRAME_RATE", Rate(per_second=0, burst=1))
    monkeypatch.setattr(questions, "QUESTION_RATE", Rate(per_second=0, burst=1))
    server = start_server(table, host="127.0.0.1", port=0)
    try:
        tablet, phone = Client(server.table_link.url), Client(server.scoreboard_link.url)
        phone.post("act", viewer="phone", key="Ask")
        typed = [phone.post("act", viewer="phone", key="question", value="Who deals?").status for _ in range(2)]
        assert [*typed, phone.post("ask", question="Who deals?").status] == [200, 429, 429]
        assert [tablet.frame(FRAME).status for _ in range(2)] == [200, 429]
        assert [tablet.post("ask", question="Who starts?").status for _ in range(2)] == [200, 429]
        assert tablet.get("state").status == 200
    finally:
        server.stop()


def test_twelve_scoreboards_a_second_camera_and_bad_frames_leave_the_game_alone(
    table, tablet, phone, reels, monkeypatch
):
    monkeypatch.setattr(camera, "LEASE", 1000)  # A loaded machine may pause for longer than the real one.
    events, over = [], threading.Event()
    table.subscribe(lambda event: events.append(event.name))

    def scoreboard():
        state = phone.state
        while not (state["winner"] or over.is_set()):
            state = phone.get(f"state?after={state['version']}").json
        return [side["score"] for side in state["sides"]]

    def send(picture):
        time.sleep(0.1)
        assert tablet.frame(jpeg(picture)).status == 200

    with ThreadPoolExecutor(12) as pool:
        scoreboards = [pool.submit(scoreboard) for _ in range(12)]
        try:
            for count, reel in enumerate(reels):
                for picture in reel:
                    send(picture)
                assert tablet.frame(FRAME, "second").status == 409
                assert all(tablet.frame(body).status == status for body, status in BAD_FRAMES)

                def followed(count=count, picture=picture):
                    send(picture)
                    return table.view().chips and len(table.view().moves) == count

                wait_until(followed, f"move {count}")
            assert [each.result() for each in scoreboards] == [[2, 1]] * 12
        finally:
            over.set()
    assert table.view().moves == ENDING_MOVES
    assert not {"warning", "correction", "remove"} & set(events)
