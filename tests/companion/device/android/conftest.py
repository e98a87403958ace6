import re
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.companion.device.android.stand_in import Tablet

#: What main.py imports on the main thread, before the app starts any other.
FIRST_IMPORTS = re.findall(r"^import (\S+)", (Path(__file__).parents[4] / "main.py").read_text(), re.MULTILINE)


@pytest.fixture
def tablet(monkeypatch, tmp_path):
    """Makes this process a freshly started Android app, without the packages that only computers have."""
    tablet = Tablet(tmp_path)
    monkeypatch.setenv("ANDROID_ARGUMENT", "/data/app/files/app")
    monkeypatch.delenv("SEQUENCE_COMPANION_HOME")
    for name, module in {**tablet.modules(), "psutil": None, "platformdirs": None}.items():
        monkeypatch.setitem(sys.modules, name, module)
    for module in FIRST_IMPORTS:
        import_module(module)
    yield tablet
    for name in [name for name in sys.modules if name.startswith("companion.device.android")]:
        del sys.modules[name]
