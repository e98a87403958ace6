"""A static host on loopback and a Chromium to visit it, as the web app's benchmark and tests need them."""

import os
import shutil
import threading
import time
import wave
from collections.abc import Iterable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import cv2
import numpy as np

from calibration.pose import Pixels
from companion.hearing import RATE

#: Chromium then asks nothing of the internet.
OFFLINE = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def fake_camera(file: Path) -> tuple[str, ...]:
    """Chromium's arguments for a camera that shows whatever was last put into the file."""
    return "--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={file}"


def allowed_camera(file: Path) -> tuple[str, ...]:
    """The same, with the page's requests for the camera and the microphone granted unasked."""
    return *fake_camera(file), "--use-fake-ui-for-media-stream"


def show(file: Path, picture: Pixels) -> None:
    show_film(file, [picture])


def show_film(file: Path, pictures: Iterable[Pixels]) -> float:
    """Chromium loops over the film, and reads it anew each time. Returns its length in seconds."""
    file.touch()
    frames = 0
    with file.open("r+b") as film:
        for picture in pictures:
            header = "" if frames else "YUV4MPEG2 W{1} H{0} F10:1 Ip A1:1 C420jpeg\n".format(*picture.shape)
            film.write(f"{header}FRAME\n".encode() + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
            frames += 1
    return frames / 10


def fake_microphone(file: Path) -> str:
    """Chromium's argument, beside those of `fake_camera`, for a microphone that repeats what `play` put in the file."""
    return f"--use-file-for-fake-audio-capture={file}"


def play(file: Path, recordings: Iterable[Path], pause: float = 0) -> None:
    """After `pause` seconds of silence. Chromium reads the file each time the microphone is opened."""
    from companion.hearing.recordings import read_recording

    blocks = [block for path in recordings for block in read_recording(path)]
    blocks.insert(0, np.zeros(round(RATE * pause) + 1, np.float32))
    with wave.open(str(file), "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes((32767 * np.clip(np.concatenate(blocks), -1, 1)).astype("<i2").tobytes())


def find_chromium() -> str | None:
    return os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")


class StaticHost:
    """Serves a folder's parent, so that the site is in a sub-folder, and notes what it sends."""

    def __init__(self, folder: Path) -> None:
        self.sent: list[Path] = []
        #: When each began to go out.
        self.times: list[float] = []
        sent, times = self.sent, self.times

        class Handler(SimpleHTTPRequestHandler):
            def copyfile(self, source: Any, outputfile: Any) -> None:
                sent.append(Path(getattr(source, "name", "")))
                times.append(time.time())
                super().copyfile(source, outputfile)

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder.parent)))
        self.url = f"http://127.0.0.1:{self._server.server_port}/{quote(folder.name)}/"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
