"""The web app in WebKitGTK, the nearest thing to Safari here. It needs Debian's webkit2gtk-driver."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

import cv2
import pytest

from companion.benchmark.hosting import StaticHost
from tests.companion.site.conftest import PATIENCE
from vision.drawn.film import Film
from vision.drawn.steps import Put

START = ["*........*", ".BG.......", *["." * 10] * 4, "...B..G...", "." * 10, "." * 10, "*........*"]

#: WebKitGTK has no camera that plays a file, so the page's video never plays, and a canvas stands in for it.
CAMERA = """
MediaDevices.prototype.getUserMedia = async () => ((video.play = () => new Promise(() => {})), new MediaStream());
door.style.display = "none"; // With no GPU, its progress bar would cost more than the start.
const canvas = document.createElement("canvas");
window.shown = new Image();
shown.onload = () => {
  const { width, height } = shown;
  Object.assign(canvas, { width, height, videoWidth: width, videoHeight: height });
  canvas.getContext("2d").drawImage(shown, 0, 0);
};
import(`${location.href}page/link.js`).then(async ({ sendFrame }) => {
  for (;;) {
    if (door.hidden) await sendFrame(canvas, "canvas").catch(() => {});
    await new Promise((go) => setTimeout(go, 100));
  }
});
"""
CHIPS = """return [...document.querySelectorAll("#screen [data-chips] .disc")]
    .map((disc) => `${disc.classList[1]} ${disc.closest("[data-chips]").dataset.chips}`).sort()"""


class WebDriver:
    def __init__(self, port, program):
        self._port, self._session = port, ""
        options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
        until(lambda: self.send("/status", method="GET"), str, "The driver didn't start.")
        self._session = "/session/" + self.send("/session", {"capabilities": {"alwaysMatch": options}})["sessionId"]

    def send(self, route, body=None, method="POST"):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        connection.request(method, f"{self._session}{route}", body and json.dumps(body))
        return json.load(connection.getresponse())["value"]

    def run(self, script, *arguments):
        return self.send("/execute/sync", {"script": script, "args": arguments})

    def show(self, picture):
        jpeg = base64.b64encode(cv2.imencode(".jpg", picture)[1].tobytes()).decode()
        self.run("shown.src = arguments[0]", f"data:image/jpeg;base64,{jpeg}")

    def expect_chips(self, chips):
        until(lambda: self.run(CHIPS) == sorted(chips), self.run, "return document.body.innerText")


def until(condition, explain, *given):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            if condition():
                return
        time.sleep(0.2)
    pytest.fail(explain(*given))


@pytest.fixture
def webkit():
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (program and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("webkit2gtk-driver or xvfb is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(
        command, start_new_session=True, env=os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    ) as process:
        try:
            yield WebDriver(port, program)
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def test_a_board_is_read_and_a_move_followed(webkit, site):
    first, *_, last = Film([Put("B", "E5")], seed=4, start=START, size=(960, 540), fps=3).frames()
    chips = ["blue B2", "blue D7", "green C2", "green G7"]
    with StaticHost(site) as host:
        webkit.send("/url", {"url": host.url})
        webkit.run(CAMERA)
        webkit.show(first.pixels)
        webkit.expect_chips(chips)
        webkit.show(last.pixels)
        webkit.expect_chips([*chips, "blue E5"])
