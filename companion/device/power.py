"""Lasting the evening: a screen that stays on, and the battery's level."""

from dataclasses import dataclass

from companion.device.host import is_android


@dataclass(frozen=True)
class Battery:
    percent: int
    charging: bool


def battery() -> Battery | None:
    """None where there is no battery, or it can't be read."""
    if is_android():
        from companion.device.android.system import battery_state

        percent, charging = battery_state()
        return Battery(percent, charging) if 0 < percent <= 100 else None
    import psutil

    try:
        state = psutil.sensors_battery()
    except (AttributeError, OSError):  # psutil lacks the function on some systems.
        return None
    return None if state is None else Battery(round(state.percent), bool(state.power_plugged))


def keep_awake(on: bool = True) -> None:
    """Keeps the screen on while the app's window is open. Call it on the window's thread."""
    from kivy.base import EventLoop

    # SDL knows each desktop's way to hold off the screensaver.
    if EventLoop.window is not None:
        EventLoop.window.allow_screensaver = not on
    if is_android():
        from companion.device.android.system import keep_screen_on

        keep_screen_on(on)
