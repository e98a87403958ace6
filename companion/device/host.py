"""Which platform this is."""

import os
import platform
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def is_android() -> bool:
    """Whether this is the Android app. python-for-android sets the variable before Python starts."""
    return "ANDROID_ARGUMENT" in os.environ


def facts(store: Path | None) -> Iterator[tuple[str, str]]:
    """The room that is left beside the file of games, and the kind of device, each under a heading."""
    if store:
        with suppress(OSError):  # Its folder is made with the first game.
            yield "Storage", f"{shutil.disk_usage(store.parent).free / 1e9:.1f} GB are free."
    system = f"{platform.system()} {platform.release()} ({platform.machine()})"
    yield "System", f"The app runs on {system}, with Python {platform.python_version()}."
