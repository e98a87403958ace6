import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice

import cv2
import numpy as np
import pytest

from vision.frames import Frame, Outage
from vision.sources import MediaError, live, open_source, push

#: Frames and outages after which a test gives up waiting.
PATIENCE = 300


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.file or self.server.refusing or self.path != "/video":
            self.send_response(200 if self.server.file else 404)
            self.send_header("Content-Length", str(len(self.server.file)))
            self.end_headers()
            self.wfile.write(self.server.file)
            return
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while not self.server.ended.wait(self.server.interval) and not self.server.refusing:
                if not self.server.stalled:
                    jpeg = cv2.imencode(".jpg", np.full((*self.server.shape, 3), 90, np.uint8))[1].tobytes()
                    self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg))
                    self.wfile.write(jpeg + b"\r\n")

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    """A phone's webcam app, on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.stalled = server.refusing = False
        server.shape, server.file, server.interval, server.ended = (48, 64), b"", 0.02, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/video"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.ended.set()
        server.shutdown()


def until(frames, kind):
    return next(item for item in islice(frames, PATIENCE) if isinstance(item, kind))


def test_a_stall_is_noticed_and_the_stream_is_picked_up_again(server, capfd):
    assert push.STALL_AFTER < 5
    with open_source(server.url) as source:
        frames = source.frames()
        assert source.live
        assert until(frames, Frame).pixels.shape == (48, 64, 3)
        server.stalled = True
        outage = until(frames, Outage)
        assert "stream has stopped" in outage.reason
        until(frames, Outage)
        until(frames, Outage)
        server.stalled = False
        assert until(frames, Frame).time > outage.time
    assert capfd.readouterr().err == ""


def test_a_stream_that_drops_comes_back_even_at_another_size(server, monkeypatch):
    monkeypatch.setattr(push, "STALL_AFTER", 0.7)
    with open_source(server.url) as source:
        frames = source.frames()
        until(frames, Frame)
        server.refusing = True
        until(frames, Outage)
        server.shape, server.refusing = (96, 128), False
        assert any(item.pixels.shape == (96, 128, 3) for item in islice(frames, PATIENCE) if isinstance(item, Frame))


def test_a_slow_stream_opens(server):
    server.interval = 0.2
    with open_source(server.url) as source:
        assert until(source.frames(), Frame).pixels.shape == (48, 64, 3)


def test_a_video_file_on_a_server_is_followed_to_its_end(server, tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for level in range(20):
        writer.write(np.full((48, 64, 3), (level, 90, 200), np.uint8))
    writer.release()
    server.file = (tmp_path / "a.avi").read_bytes()
    with open_source(server.url) as source:
        assert not source.live
        assert len(list(source.frames())) == 20


def test_a_wrong_address_is_an_error(server):
    with pytest.raises(MediaError, match="stream can't be opened"):
        open_source(server.url + "-typo")


def test_a_port_that_does_not_listen_is_an_error():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(MediaError, match="stream can't be opened"):
            open_source(f"http://127.0.0.1:{reserved.getsockname()[1]}/video")


def test_other_protocols_are_refused():
    with pytest.raises(MediaError, match="not a stream's address"):
        open_source("concat://a.mp4")


class Webcam:
    """Stands in for VideoCapture on a camera that offers only some sizes."""

    def __init__(self, sizes):
        self.sizes, self.size, self.plugged_in, self.released = sizes, sizes[0], True, threading.Event()

    def open(self, *_):
        self.released.clear()
        return self if self.plugged_in else None

    def set(self, setting, value):
        if setting == cv2.CAP_PROP_FRAME_HEIGHT:
            self.size = min(self.sizes, key=lambda size: abs(size[1] - value))

    def get(self, _setting):
        return self.size[1]

    def grab(self):
        return not self.released.wait(0.01) and self.plugged_in

    def retrieve(self):
        return True, np.zeros((self.size[1], self.size[0], 3), np.uint8)

    def release(self):
        self.released.set()


@pytest.mark.parametrize(
    ("sizes", "height"),
    [([(640, 480), (1280, 720), (1920, 1080)], 1080), ([(640, 480), (1280, 720)], 720), ([(640, 480)], 480)],
)
def test_a_camera_is_asked_for_1080p_where_it_has_that(monkeypatch, sizes, height):
    monkeypatch.setattr(live, "open_capture", Webcam(sizes).open)
    with open_source("0") as source:
        assert until(source.frames(), Frame).pixels.shape[0] == height


def test_an_unplugged_camera_comes_back_and_is_released_at_the_end(monkeypatch):
    webcam = Webcam([(64, 48)])
    monkeypatch.setattr(live, "open_capture", webcam.open)
    monkeypatch.setattr(push, "STALL_AFTER", 0.2)
    with open_source("/dev/video2") as source:
        frames = source.frames()
        webcam.plugged_in = False
        assert "camera has stopped" in until(frames, Outage).reason
        webcam.plugged_in = True
        until(frames, Frame)
    assert webcam.released.wait(10)


def test_a_missing_camera_is_an_error(capfd):
    with pytest.raises(MediaError, match="camera 97 can't be opened"):
        open_source("97")
    assert capfd.readouterr().err == ""
