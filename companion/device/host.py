"""Which platform this is."""

import os


def is_android() -> bool:
    """Whether this is the Android app. python-for-android sets the variable before Python starts."""
    return "ANDROID_ARGUMENT" in os.environ
