import sys
from unittest import mock

import pytest

from companion.ui import window

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux may lack the window's libraries")


@pytest.mark.parametrize("library", ["libGL.so.1", "libEGL.so.1"])
def test_a_missing_library_is_named_with_its_package(monkeypatch, library):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    monkeypatch.setattr(window, "_loads", lambda name: name != library)
    with pytest.raises(window.NoWindow, match=f"{library}.*apt install libgl1 libegl1"):
        window.open_window()


def test_android_gets_no_mouse_since_each_tap_would_come_twice(monkeypatch):
    config = mock.Mock()
    monkeypatch.setitem(sys.modules, "kivy.config", mock.Mock(Config=config))
    monkeypatch.setenv("KIVY_LOG_MODE", "KIVY")

    def inputs():
        config.reset_mock()
        window._configure(window.DEFAULT_SIZE, maximized=True)
        return [call.args[1] for call in config.set.call_args_list if call.args[0] == "input"]

    assert inputs() == ["mouse"]
    monkeypatch.setenv("ANDROID_ARGUMENT", "/data/app/files/app")
    assert inputs() == []
