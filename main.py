"""The Android app's entry point, which buildozer wants under this name. On a computer, use `./run`."""

# First, because only this thread can look up the app's own Java classes.
import companion.device.android.camera
import companion.device.android.documents  # noqa: F401
from companion.ui.launch import launch

launch()
