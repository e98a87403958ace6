import sys

import pytest

from companion.ui import window

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux may lack the window's libraries")


@pytest.mark.parametrize("library", ["libGL.so.1", "libEGL.so.1"])
def test_a_missing_library_is_named_with_its_package(monkeypatch, library):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    monkeypatch.setattr(window, "_loads", lambda name: name != library)
    with pytest.raises(window.NoWindow, match=f"{library}.*apt install libgl1 libegl1"):
        window.open_window()
