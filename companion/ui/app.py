"""The Kivy application: its life cycle, the back key, and the screenshot."""

import time
from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
from PIL import Image

import assets
from companion import device
from companion.presenter.blocks import Button, Screen, Text
from companion.table import CameraState, CameraStatus, Table
from companion.ui import theme
from companion.ui.background import on_window_thread
from companion.ui.cues import perform
from companion.ui.driver import Driver
from companion.ui.session import Session
from companion.ui.shell import Shell
from companion.ui.window import TITLE

#: Escape on a keyboard, and Android's back key.
BACK_KEY = 27
#: Seconds between looks at the battery.
BATTERY_INTERVAL = 60
#: Seconds that a screenshot gives a live source, which has no end, to show the board.
LIVE_WAIT = 10
#: Frames in which nested layouts and their text come to rest.
SETTLING_FRAMES = 8
#: Seconds that a pause or the end waits for the camera to be released and the game to be stored.
CLOSING_WAIT = 10
#: What shows until the store has answered, which takes seconds if another program is writing to it.
OPENING = Screen("opening", body=(Text("Opening the stored games…", tone="quiet"),))


def window_picture() -> Image.Image:
    Window.dispatch("on_draw")
    pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
    return Image.frombytes("RGBA", Window.size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGB")


def _fail(error: Exception) -> None:
    raise error


class CompanionApp(App):
    """`opening` is what it does first. With `for_picture`, it keeps a `picture` of the window and quits when idle."""

    title = TITLE
    icon = str(assets.FOLDER / "icon.png")
    use_kivy_settings = False
    #: Made on the driver's thread, before its first job.
    session: Session

    def __init__(self, opening: Callable[[Session], object], folder: Path, *, for_picture: bool = False) -> None:
        super().__init__()
        self._opening, self._folder, self._for_picture = opening, folder, for_picture
        self._voice = device.Voice()
        self.driver = Driver(lambda: self.session.presenter, Clock.create_trigger(self._draw))
        self.shell = Shell(self._act, self._press, self._back)
        self.picture: Image.Image | None = None
        self._opened_table: Table | None = None
        #: How the source that the app opened with stood at the end. The players may have opened others since.
        self.camera_status = CameraStatus()
        self._stopped = False
        self._battery = Clock.create_trigger(self._check_battery, BATTERY_INTERVAL, interval=True)
        self._deadline, self._quiet_frames = time.monotonic() + LIVE_WAIT, 0

    def build(self) -> Shell:
        Window.clearcolor, Window.softinput_mode = theme.NIGHT, "below_target"
        self.shell.show(OPENING, None)
        return self.shell

    def on_start(self) -> None:
        Window.bind(on_keyboard=self._on_key)
        device.keep_awake(True)
        self._drawn = self.driver.do(self._open)
        self.driver.start(self._make_session, on_window_thread(_fail))
        if self._for_picture:
            Clock.schedule_interval(self._take_picture_when_idle, 0)
        else:
            self._check_battery()
            self._battery()

    def on_pause(self) -> bool:
        self._voice.stop()
        wait([self.driver.do(lambda: self.session.pause())], CLOSING_WAIT)
        return True

    def on_resume(self) -> None:
        device.keep_awake(True)
        self.driver.do(lambda: self.session.resume())
        # Android may have dropped the graphics context.
        self.shell.redraw()

    def on_stop(self) -> None:
        # Kivy says this twice: once from `stop`, and again as `run` returns.
        if self._stopped:
            return
        self._stopped = True
        if self._opened_table:
            self.camera_status = self._opened_table.view().camera_status
        Window.unbind(on_keyboard=self._on_key)
        self._battery.cancel()
        self._voice.stop()
        self.driver.do(lambda: self.session.close())
        self.driver.stop(CLOSING_WAIT)
        device.keep_awake(False)

    def open_settings(self, *_: object) -> None:
        """F1 and Android's menu key would open Kivy's own settings."""

    def _make_session(self) -> None:
        self.session = Session(self._folder, self.driver.do, self._voice)

    def _open(self) -> None:
        self._opening(self.session)
        self._opened_table = self.session.presenter.table

    def _draw(self, _: float) -> None:
        if update := self.driver.take():
            self.shell.show(update.screen, update.picture)
            for cue in () if self._for_picture else update.cues:
                perform(cue, self.shell, self._voice)

    def _act(self, key: str, value: object = None, then: Callable[[bool], object] | None = None) -> None:
        done = self.driver.do(lambda: self.session.presenter.act(key, value))
        if then:
            done.add_done_callback(lambda _: on_window_thread(then)(bool(done.result())))

    def _press(self, button: Button) -> None:
        if button.device == "open_file":
            self.driver.do(lambda: self.session.open_file_for(button.key))
            return
        if button.device == "copy":
            from kivy.core.clipboard import Clipboard

            Clipboard.copy(button.text)
        self._act(button.key)

    def _back(self) -> None:
        self.driver.do(self.session.back)

    def _on_key(self, _: object, key: int, *__: object) -> bool:
        """At the family's game there is nothing to go back to, and the system may have the key."""
        view = self.shell.view
        if (
            key != BACK_KEY
            or view is None
            or view.screen is OPENING
            or not (view.screen.title or self.session.recording)
        ):
            return False
        view.go_back()
        return True

    def _check_battery(self, *_: object) -> None:
        self.driver.do(lambda: self.session.check_battery())

    def _take_picture_when_idle(self, _: float) -> bool:
        if not self._drawn.done():
            return True
        status = self.session.presenter.table.view().camera_status
        if recording := self.session.recording:
            busy = recording.runner.running
        else:
            seeking = status.state in (CameraState.OPENING, CameraState.SEARCHING, CameraState.LOST)
            busy = seeking and time.monotonic() < self._deadline
        self._quiet_frames = 0 if busy else self._quiet_frames + 1
        if self._quiet_frames == 1:
            wait([self.driver.do(lambda: None)])
        if self._quiet_frames < SETTLING_FRAMES:
            return True
        self.picture = window_picture()
        self.stop()
        return False
