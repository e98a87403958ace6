import sys

import pytest

from tests.companion.device.android.stand_in import Tablet


@pytest.fixture
def tablet(monkeypatch):
    """Makes this process a freshly started Android app, without the packages that only computers have."""
    tablet = Tablet()
    monkeypatch.setenv("ANDROID_ARGUMENT", "/data/app/files/app")
    monkeypatch.delenv("SEQUENCE_COMPANION_HOME")
    for name, module in {**tablet.modules(), "psutil": None, "platformdirs": None}.items():
        monkeypatch.setitem(sys.modules, name, module)
    yield tablet
    for name in [name for name in sys.modules if name.startswith("companion.device.android")]:
        del sys.modules[name]
