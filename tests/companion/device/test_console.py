import ctypes
import sys
from types import SimpleNamespace

import pytest

from companion.cli.serve import _drawn

#: A dark module beside a light one, twice.
CODE = [[True, False], [True, False]]


@pytest.mark.parametrize(("obeys", "line"), [(True, "\x1b[30;107m█ \x1b[0m"), (False, " █")])
def test_a_windows_console_shows_the_qr_code_dark_on_light_and_no_raw_codes(monkeypatch, obeys, line):
    modes = []
    kernel = SimpleNamespace(
        GetStdHandle=lambda _number: 7,
        GetConsoleMode=lambda _handle, _mode: True,
        SetConsoleMode=lambda _handle, mode: modes.append(mode) or obeys,
    )
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(isatty=lambda: True, encoding="utf-8"))
    assert (_drawn(CODE), modes) == ([line], [5])
