"""The Kivy application: its life cycle, the back key, and the screenshot."""

import time
from collections.abc import Callable
from pathlib import Path

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
from PIL import Image

import assets
from companion import device
from companion.table import Camera
from companion.ui import theme
from companion.ui.screens.home import HomeScreen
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


def window_picture() -> Image.Image:
    Window.dispatch("on_draw")
    pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
    return Image.frombytes("RGBA", Window.size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGB")


class CompanionApp(App):
    """`opening` is what it does first. With `for_picture`, it keeps a `picture` of the window and quits when idle."""

    title = TITLE
    icon = str(assets.FOLDER / "icon.png")
    use_kivy_settings = False

    def __init__(self, opening: Callable[[HomeScreen], object], folder: Path, *, for_picture: bool = False) -> None:
        super().__init__()
        self._opening, self._for_picture = opening, for_picture
        self.shell = Shell(Window.size)
        self.session = Session(self.shell, folder)
        self.picture: Image.Image | None = None
        #: Why the source showed no board, as it stood when the app stopped.
        self.no_board: str | None = None
        self.trouble: str | None = None
        self._battery = Clock.create_trigger(self.session.check_battery, BATTERY_INTERVAL, interval=True)
        self._deadline, self._quiet_frames, self._stopped = time.monotonic() + LIVE_WAIT, 0, False

    def build(self) -> Shell:
        Window.clearcolor, Window.softinput_mode = theme.NIGHT, "below_target"
        self.home = HomeScreen(self.session)
        self.shell.reset(self.home)
        return self.shell

    def on_start(self) -> None:
        Window.bind(on_keyboard=self._on_key)
        device.keep_awake(True)
        self.session.announcer.enabled = not self._for_picture
        self._opening(self.home)
        if self._for_picture:
            Clock.schedule_interval(self._take_picture_when_idle, 0)
        else:
            self.session.check_battery()
            self._battery()

    def on_pause(self) -> bool:
        self.session.pause()
        return True

    def on_resume(self) -> None:
        device.keep_awake(True)
        self.session.resume()
        self.shell.screen.rebuild()

    def on_stop(self) -> None:
        # Kivy says this twice: once from `stop`, and again as `run` returns.
        if self._stopped:
            return
        self._stopped = True
        self.no_board, self.trouble = self.session.feed.no_board, self.session.feed.trouble
        Window.unbind(on_keyboard=self._on_key)
        self._battery.cancel()
        self.session.close()
        device.keep_awake(False)

    def open_settings(self, *_: object) -> None:
        """F1 and Android's menu key would open Kivy's own settings."""

    def _on_key(self, _: object, key: int, *__: object) -> bool:
        return key == BACK_KEY and self.shell.back()

    def _take_picture_when_idle(self, _: float) -> bool:
        session, feed = self.session, self.session.feed
        if feed.live:
            busy = session.view.outlook.camera is not Camera.SEEING and time.monotonic() < self._deadline
        else:
            busy = feed.running or (feed.pipeline is None and session.cameras is None)
        self._quiet_frames = 0 if busy else self._quiet_frames + 1
        if self._quiet_frames == 1:
            session.changed()
        if self._quiet_frames < SETTLING_FRAMES:
            return True
        self.picture = window_picture()
        self.stop()
        return False
