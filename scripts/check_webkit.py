"""Checks that the web app reads a drawn board in WebKit, follows a move, and has the game again with no server.

Run `xvfb-run -a python -m scripts.check_webkit`, with Debian's webkit2gtk-driver.
"""

import base64
import json
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2

from calibration.pose import Pixels
from companion.benchmark.hosting import StaticHost
from companion.site.build import build_site
from vision.drawn.film import Film
from vision.drawn.steps import Put

PATIENCE = 240  # seconds
START = ["*........*", ".BG.......", *["." * 10] * 4, "...B..G...", "." * 10, "." * 10, "*........*"]

#: WebKitGTK has no camera that plays a file, so the page waits for one for ever, and a canvas stands in for its video.
CAMERA = """
MediaDevices.prototype.getUserMedia = () => new Promise(() => {});
const size = { width: 1280, height: 720, videoWidth: 1280, videoHeight: 720 };
const canvas = Object.assign(document.createElement("canvas"), size);
window.shown = new Image();
shown.onload = () => canvas.getContext("2d").drawImage(shown, 0, 0);
import(`${location.href}page/link.js`).then(async ({ sendFrame }) => {
  for (;;) await sendFrame(canvas, "canvas").catch(() => {}).then(() => new Promise((go) => setTimeout(go, 100)));
});
"""
CHIPS = """return [...document.querySelectorAll("[data-chips] .disc")]
    .map((disc) => `${disc.classList[1]} ${disc.closest("[data-chips]").dataset.chips}`).sort()"""


class Driver:
    def __init__(self, port: int) -> None:
        self._port, self._session = port, ""
        program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
        options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
        session = self.send("", {"capabilities": {"alwaysMatch": options}})
        self._session = f"/{session['sessionId']}"
        print("WebKitGTK", session["capabilities"]["browserVersion"])

    def send(self, route: str, body: object = None, method: str = "POST") -> Any:
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        connection.request(method, f"/session{self._session}{route}", json.dumps(body or {}))
        return json.load(connection.getresponse())["value"]

    def run(self, script: str, *arguments: object) -> Any:
        return self.send("/execute/sync", {"script": script, "args": arguments})

    def show(self, picture: Pixels) -> None:
        jpeg = base64.b64encode(cv2.imencode(".jpg", picture)[1].tobytes()).decode()
        self.run("shown.src = arguments[0]", f"data:image/jpeg;base64,{jpeg}")

    def expect(self, what: str, script: str, wanted: object) -> None:
        deadline = time.monotonic() + PATIENCE
        while (found := self.run(script)) != wanted:
            if time.monotonic() > deadline:
                sys.exit(f"Not {what}: {found}. The page says: {self.run('return document.body.innerText')}")
            time.sleep(0.5)
        print(f"{what}: yes", flush=True)


def check(driver: Driver, site: Path) -> None:
    pictures = [frame.pixels for frame in Film([Put("B", "E5")], seed=4, start=START).frames()]
    chips = ["blue B2", "blue D7", "green C2", "green G7"]
    with StaticHost(site) as host:
        driver.send("/url", {"url": host.url})
        driver.run(CAMERA)
        driver.show(pictures[0])
        driver.expect("read exactly", CHIPS, chips)
        driver.show(pictures[-1])
        chips = sorted([*chips, "blue E5"])
        driver.expect("a move followed", CHIPS, chips)
        driver.expect("question models loaded", "return performance.getEntriesByName('questions ready').length", 1)
    driver.send("/url", {"url": "about:blank"})
    driver.send("/url", {"url": host.url})
    driver.expect("the game kept, with the server stopped", CHIPS, chips)


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as scratch, subprocess.Popen(["WebKitWebDriver", f"--port={port}"]) as process:
        try:
            build_site(Path(scratch, "site"))
            driver = Driver(port)
            try:
                check(driver, Path(scratch, "site"))
            finally:
                driver.send("", method="DELETE")
        finally:
            process.terminate()


if __name__ == "__main__":
    main()
