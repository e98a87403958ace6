"""Opens Kivy's window, or says plainly why this computer can't. Call `open_window` before anything imports Kivy."""

import ctypes
import os
import sys

from companion.device import is_android

TITLE = "Sequence Companion"
DEFAULT_SIZE = 1280, 800
#: Frames a second. The loop wakes this often even when nothing is drawn, and nothing here needs more.
FRAME_RATE = 30
#: Milliseconds, and thousandths of the window. Kivy's own suit a mouse, and miss a slower, shakier finger.
DOUBLE_TAP_TIME, DOUBLE_TAP_DISTANCE = 400, 30

_INSTALL = "On Debian or Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri"


class NoWindow(Exception):
    """The window can't be opened. The message names what is missing."""


def open_window(size: tuple[int, int] | None = None, hidden: bool = False) -> None:
    """`hidden` allows drawing off screen where there is no display, which is enough for a screenshot."""
    check_libraries()
    if _is_linux_desktop():
        _choose_display(hidden)
    # Kivy would otherwise take the command line, take over standard error, and write to the home folder.
    os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_WINDOW="sdl2", KIVY_AUDIO="sdl2")
    os.environ.setdefault("KIVY_LOG_MODE", "PYTHON")
    try:
        _configure(size or DEFAULT_SIZE, maximized=size is None and not hidden)
        from kivy.core.window import Window
    except (ImportError, OSError) as error:
        raise NoWindow(f"Kivy can't be loaded: {error}. {_INSTALL}") from error
    if Window is None:
        raise NoWindow(f"no window could be opened: the app needs a working display and OpenGL 2. {_INSTALL}")


def check_libraries() -> None:
    """Raises `NoWindow` where the system lacks a library that every window needs."""
    _require("libGL.so.1")


def _is_linux_desktop() -> bool:
    return sys.platform == "linux" and not is_android()


def _choose_display(hidden: bool) -> None:
    if not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")):
        if not hidden:
            raise NoWindow(
                "there is no display to open a window on (DISPLAY and WAYLAND_DISPLAY are not set). "
                "--screenshot works without one, and so do read, track and serve."
            )
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
    elif not hidden and not os.environ.get("SDL_VIDEODRIVER"):
        # Left to itself, SDL falls back to a window that nobody can see when the display doesn't answer.
        os.environ["SDL_VIDEODRIVER"] = "x11,wayland"
    if os.environ.get("SDL_VIDEODRIVER") == "offscreen":
        _require("libEGL.so.1")


def _require(library: str) -> None:
    if _is_linux_desktop() and not _loads(library):
        raise NoWindow(f"the window needs the system library {library}, which is missing. {_INSTALL}")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _configure(size: tuple[int, int], *, maximized: bool) -> None:
    from kivy.config import Config
    from kivy.logger import Logger

    if os.environ["KIVY_LOG_MODE"] == "PYTHON":
        # Its complaints about optional helpers, such as a clipboard tool, would read as errors of the app.
        Logger.disabled = True
    Config.setall("graphics", {"width": size[0], "height": size[1], "maxfps": FRAME_RATE, "multisamples": 0})
    Config.set("graphics", "window_state", "maximized" if maximized else "visible")
    Config.setall("postproc", {"double_tap_time": DOUBLE_TAP_TIME, "double_tap_distance": DOUBLE_TAP_DISTANCE})
    Config.set("kivy", "exit_on_escape", 0)
    # Android sends each tap as a click too, so there Kivy has removed the mouse, and it must stay away.
    if not is_android():
        # A right click would leave a red dot, and probing for touch screens would take a laptop's touchpad for one.
        Config.set("input", "mouse", "mouse,disable_multitouch")
        Config.remove_option("input", "%(name)s")
