import gc
import os
from functools import partial
from unittest import mock

import pytest

from companion import web
from companion.hearing import HearingError
from companion.ui.window import NoWindow, open_window

# Kivy takes its settings at its first import, which comes with the first test module. A window drawn off screen
# can't be resized, so it is made large enough for both ways round.
try:
    with mock.patch.dict(os.environ, SDL_VIDEODRIVER="offscreen"):
        open_window((1280, 1280))
    NO_WINDOW = None
except NoWindow as error:
    NO_WINDOW = str(error)
    collect_ignore_glob = ["test_[!w]*.py"]


class Speaker:
    """Stands in for the platform's voice, and keeps what was said."""

    available, speaking = True, False

    def __init__(self):
        self.said, self.chimes = [], []

    def chime(self, notes):
        self.chimes.append(notes)

    def say(self, text):
        self.said.append(text)

    def stop(self):
        pass


@pytest.fixture
def voice(monkeypatch):
    speaker = Speaker()
    monkeypatch.setattr("companion.device.Voice", lambda: speaker)
    return speaker


@pytest.fixture
def open_app(home, voice, monkeypatch):
    """Starts the real app on the test's data folder, with these cameras. Opening it again ends the last one."""
    if NO_WINDOW:
        pytest.skip(NO_WINDOW)
    from tests.companion.ui.tablet import Tablet

    opened = []
    monkeypatch.setattr("companion.device.record", mock.Mock(side_effect=HearingError("There is no microphone.")))
    monkeypatch.setattr("companion.device.battery", lambda: None)
    monkeypatch.setattr("companion.ui.cues.chime", voice.chime)
    monkeypatch.setattr(web, "start_server", partial(web.start_server, host="127.0.0.1", port=0))

    def start(*cameras, **options):
        if opened:
            opened.pop().close()
        monkeypatch.setattr("companion.device.list_cameras", lambda: list(cameras))
        monkeypatch.setattr("companion.device.working_cameras", lambda _in_use: list(cameras))
        opened.append(Tablet(home, **options))
        return opened[0]

    # Kivy's widgets set off many collections, each of which would go through all that the other tests have loaded.
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)
    yield start
    gc.set_threshold(*thresholds)
    if opened:
        opened.pop().close()


@pytest.fixture
def tablet(open_app):
    """The app on a device with no camera."""
    return open_app()
