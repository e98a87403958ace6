"""The app's activity, and the small things that it gives: folders, permissions, the battery and the screen."""

from collections.abc import Callable
from pathlib import Path

from android.permissions import check_permission, request_permissions
from android.runnable import run_on_ui_thread
from jnius import autoclass, cast

# Only the main thread can find the app's own classes, so main.py imports this module first.
activity = autoclass("org.kivy.android.PythonActivity").mActivity

_BATTERY_PROPERTY_CAPACITY = 4
_FLAG_KEEP_SCREEN_ON = 0x80


def private_folder() -> Path:
    # Beside the app's code, which is unpacked into "app" and replaced by every update.
    return Path(activity.getFilesDir().getAbsolutePath()) / "games"


def is_allowed(permission: str) -> bool:
    return bool(check_permission(permission))


def ask_for(permission: str, answered: Callable[[bool], None]) -> None:
    """Shows Android's question. Call it on the main thread: pyjnius finds its listener's interface on no other.

    An interrupted question comes back with no results, and counts as refused.
    """
    request_permissions([permission], lambda _permissions, results: answered(any(results)))


def ask_again_for(permission: str, answered: Callable[[bool], None]) -> None:
    """After two refusals Android no longer shows its question, and only the app's page in Settings can help."""
    if activity.shouldShowRequestPermissionRationale(permission):
        ask_for(permission, answered)
    else:
        intent = autoclass("android.content.Intent")("android.settings.APPLICATION_DETAILS_SETTINGS")
        intent.setData(autoclass("android.net.Uri").parse(f"package:{activity.getPackageName()}"))
        activity.startActivity(intent)


def screen_rotation() -> int:
    """Degrees by which the screen's content is turned from the device's natural way up."""
    return 90 * int(activity.getWindowManager().getDefaultDisplay().getRotation())


def battery_state() -> tuple[int, bool]:
    """The level in percent, out of range if there is no battery, and whether it is charging."""
    manager = cast("android.os.BatteryManager", activity.getSystemService("batterymanager"))
    return int(manager.getIntProperty(_BATTERY_PROPERTY_CAPACITY)), bool(manager.isCharging())


@run_on_ui_thread
def keep_screen_on(on: bool) -> None:
    activity.getWindow().setFlags(_FLAG_KEEP_SCREEN_ON if on else 0, _FLAG_KEEP_SCREEN_ON)
